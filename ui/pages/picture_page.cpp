#include "ui/pages/picture_page.h"

#include "ui/heatmap/picture_export.h"
#include "ui/support/text.h"

namespace tilescope::ui {

PicturePage::PicturePage() : notice_(new MessageBar("notice")), exporting_(tr("Exporting")) {}

std::vector<Heatmap*> PicturePage::shownHeatmaps() const {
    std::vector<Heatmap*> shown;
    for (Heatmap* heatmap : findChildren<Heatmap*>()) {
        if (heatmap->isVisibleTo(this)) shown.push_back(heatmap);
    }
    std::ranges::stable_sort(shown, {}, [this](const Heatmap* heatmap) { return heatmap->mapTo(this, QPoint()).x(); });
    return shown;
}

Heatmap& PicturePage::activeHeatmap() const {
    const std::vector<Heatmap*> shown = shownHeatmaps();
    // Between two stages none is shown, and hiding the first already moves the pointer and the focus.
    return shown.empty() ? *findChild<Heatmap*>() : *std::ranges::max(shown, {}, &Heatmap::lastActivation);
}

QString PicturePage::problem() const {
    for (const Heatmap* heatmap : shownHeatmaps()) {
        if (!heatmap->renderer().error().isEmpty()) return heatmap->renderer().error();
    }
    return {};
}

std::function<void()> PicturePage::picture(const Path& path) {
    return exportPicture(shownHeatmaps(), path);
}

void PicturePage::setReadout(const QStringList& lines) {
    if (std::exchange(readout_, lines) != lines) Q_EMIT readoutChanged();
}

void PicturePage::runExport(const Path& path, std::function<Warnings(const Task&)> work) {
    if (exporting_.busy())
        return say(tr("An export is still running. Wait for it, or cancel it."), MessageBar::Tone::Bad);
    exporting_.run(
        std::move(work),
        [this, path](const Warnings& warnings) {
            QStringList lines{tr("Wrote %1.").arg(pathText(path))};
            lines << warningLines(warnings);
            say(lines.join('\n'), warnings.empty() ? MessageBar::Tone::Good : MessageBar::Tone::Caution);
        },
        [this](const QString& problem) { say(tr("Nothing was written. %1").arg(problem), MessageBar::Tone::Bad); });
}

}  // namespace tilescope::ui
