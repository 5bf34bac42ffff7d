#pragma once

#include <QCoreApplication>
#include <QPainter>

#include "ui/heatmap/renderer.h"

namespace tilescope::ui {

/// The colour scale of a picture, and a key to each mark that is in it.
class Legend {
    Q_DECLARE_TR_FUNCTIONS(Legend)

public:
    static int height();
    static void draw(QPainter& painter, const QRect& area, const Rendering& rendering);
    static QString nameOf(Special special);
};

}  // namespace tilescope::ui
