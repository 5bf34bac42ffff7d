#include "ui/pages/picture_page.h"

#include "core/base/text.h"
#include "ui/support/text.h"

namespace tilescope::ui {

PicturePage::PicturePage(Machine& machine)
    : notice_(new MessageBar("notice")),
      exporter_(this, machine, [this](const QString& text, MessageBar::Tone tone) { say(text, tone); }),
      publisher_(*notice_) {}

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

void PicturePage::exportFigure(const Path& path) {
    if (!publisher_.accepts(path, isAnimated() ? ".png .svg .pdf .gif" : ".png .svg .pdf")) return;
    hasExtension(path.string(), ".gif") ? exportAnimation(path)
                                        : publisher_.writeFigure(Figure(*this, heading()), path);
}

void PicturePage::setReadout(const QStringList& lines) {
    if (std::exchange(readout_, lines) != lines) Q_EMIT readoutChanged();
}

}  // namespace tilescope::ui
