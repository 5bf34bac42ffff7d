#pragma once

#include <QWidget>

#include "core/lesson/layout_scene.h"
#include "ui/heatmap/heatmap.h"

namespace tilescope::ui {

/// A tensor's storage as the line that it is, with a mark every 32 bytes. It scrolls to the cursor, and by the wheel.
class MemoryStrip final : public QWidget, public FigurePart {
    Q_OBJECT

public:
    /// `view` is the stored one.
    MemoryStrip(const ViewState& view, Cursor& cursor);

    /// With `longestLabel` 0 it shows no labels.
    void present(std::shared_ptr<const LayoutScene> scene, qsizetype longestLabel);
    void drawInFigure(QPainter& painter) override;
    QRect rectOf(int64_t offset) const;
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    int cellWidth() const;
    int64_t cellsInView() const { return std::max((width() - 20) / cellWidth(), 1); }
    std::optional<Spot> spotAt(const QPointF& pixel) const;
    std::optional<int64_t> cursorOffset() const;
    void scrollTo(int64_t first);

    const ViewState& view_;
    Cursor& cursor_;
    std::shared_ptr<const LayoutScene> scene_;
    qsizetype longestLabel_ = 0;
    int64_t first_ = 0;
};

}  // namespace tilescope::ui
