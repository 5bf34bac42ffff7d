#pragma once

#include <QHash>
#include <QPainter>
#include <QStaticText>

#include "ui/heatmap/renderer.h"
#include "ui/state/view_state.h"

namespace tilescope::ui {

/// The brush of padding.
QBrush hatching();

/// Draws the cells of a plane: colours, hatching, borders, values, and rings around what is rare.
class CellPainter {
public:
    using Labeller = std::function<QString(const Index& element)>;
    void setLabeller(Labeller labeller) { labeller_ = std::move(labeller); }

    void draw(QPainter& painter, const Viewport& viewport, const ViewState& view, const Renderer& renderer,
              DType dtype);

private:
    void drawValues(QPainter& painter, const Viewport& viewport, const Rendering& rendering, DType dtype);

    void drawLabels(QPainter& painter, const Viewport& viewport, const ViewState& view,
                    const Rendering& rendering) const;

    Labeller labeller_;
    /// By the bits of the value. Laying text out is most of the cost of drawing it.
    QHash<quint64, QStaticText> labels_;
    std::tuple<int, DType, QFont> labelsAreFor_;
};

}  // namespace tilescope::ui
