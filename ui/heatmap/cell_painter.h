#pragma once

#include <QHash>
#include <QPainter>
#include <QStaticText>

#include "ui/heatmap/renderer.h"
#include "ui/state/view_state.h"

namespace tilescope::ui {

/// Draws the cells of a plane: colours, hatching, borders, values, and rings around what is rare.
class CellPainter {
public:
    using Labeller = std::function<QString(const Index& element)>;
    static constexpr int64_t kMostVectorCells = 65536;

    /// Else a vector file gets a bitmap.
    static bool fitsVectors(const Viewport& viewport, const Rendering& rendering);
    void setLabeller(Labeller labeller, qsizetype longest);
    /// As large as the longest label allows. None if that is too small to read.
    std::optional<QFont> labelFont(const QSizeF& cell) const;
    /// A label in such a font.
    void drawCentred(QPainter& painter, const QPointF& centre, const QString& text) const;
    /// Where the cells are too small for labels, a few labels on plates. Each lies over its cell, unless the cursor is
    /// in its way. The cursor's own lies beside it.
    void drawTags(QPainter& painter, const Viewport& viewport, const ViewState& view, std::span<const Index> elements,
                  const std::optional<Index>& pointedAt) const;

    void draw(QPainter& painter, const Viewport& viewport, const ViewState& view, const Renderer& renderer,
              DType dtype);

private:
    void drawValues(QPainter& painter, const Viewport& viewport, const Rendering& rendering, DType dtype);

    void drawLabels(QPainter& painter, const Viewport& viewport, const ViewState& view,
                    const Rendering& rendering) const;

    Labeller labeller_;
    qsizetype longestLabel_ = 0;
    mutable QHash<std::pair<int, QString>, QStaticText> texts_;  ///< By their size.
    /// By the bits of the value. Laying text out is most of the cost of drawing it.
    QHash<quint64, QStaticText> labels_;
    std::tuple<int, DType, QFont> labelsAreFor_;
};

}  // namespace tilescope::ui
