#include "ui/panels/region_panel.h"

#include "core/view/region.h"
#include "ui/support/text.h"

namespace tilescope::ui {

RegionPanel::RegionPanel() : FactTable("region", {}), measuring_(tr("Measuring the region")) {}

void RegionPanel::measure(Heatmap& heatmap) {
    const FieldPtr field = heatmap.field();
    const std::optional<Rect> region = heatmap.view().region();
    if (!field || !region) {
        measuring_.drop();
        return setRows({});
    }
    const QString heading =
        tr("%1: %2 × %3 cells").arg(heatmap.title()).arg(region->rows.size()).arg(region->columns.size());
    measuring_.ask(
        heatmap.renderer().session(), requests::MeasureRegion{*field, heatmap.view().plane(), *region},
        [this, heading, dtype = field->content.dtype](const RegionSummary& summary) {
            Rows rows = rowsOf(summary.statistics, dtype);
            if (summary.mismatches > 0) rows.push_back({tr("mismatches"), countText(summary.mismatches), true});
            setHeading(heading);
            setRows(rows);
        },
        [this](const QString& /*reason*/) { setRows({}); });
}

}  // namespace tilescope::ui
