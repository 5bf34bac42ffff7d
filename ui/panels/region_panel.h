#pragma once

#include "ui/heatmap/heatmap.h"
#include "ui/panels/fact_table.h"

namespace tilescope::ui {

/// The statistics of the region that is selected in a heatmap.
class RegionPanel : public FactTable {
    Q_OBJECT

public:
    RegionPanel();

    /// Hides itself if the heatmap has no region.
    void measure(Heatmap& heatmap);

private:
    JobSlot measuring_;
};

}  // namespace tilescope::ui
