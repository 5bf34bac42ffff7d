#include "ui/figure/stage.h"

namespace tilescope::ui {

bool Stage::isDrawn() const {
    if (isBusy()) return false;
    bool isWhole = true;
    for (Heatmap* heatmap : findChildren<Heatmap*>()) {
        if (!heatmap->isVisibleTo(this)) continue;
        isWhole = heatmap->isDrawn() && isWhole;
        throwIfAny(heatmap->renderer().error().toStdString());
    }
    return isWhole;
}

void Stage::goOffScreen(QWidget& widget, QSize size) {
    widget.setAttribute(Qt::WA_DontShowOnScreen);
    widget.setAttribute(Qt::WA_QuitOnClose, false);
    widget.setFixedSize(size);
    widget.show();
}

}  // namespace tilescope::ui
