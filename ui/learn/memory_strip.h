#pragma once

#include <QWidget>

#include "ui/heatmap/heatmap.h"
#include "ui/learn/lesson.h"

namespace tilescope::ui {

/// A tensor's storage as the line that it is, with a mark every 32 bytes. It scrolls to the cursor, and by the wheel.
class MemoryStrip : public QWidget {
    Q_OBJECT

public:
    using Labeller = std::function<QString(const Index& element)>;

    /// `view` is the stored one.
    MemoryStrip(const ViewState& view, Cursor& cursor);

    void present(const Scene& scene, Labeller labeller);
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
    Scene scene_;
    Labeller labeller_;
    int64_t first_ = 0;
};

}  // namespace tilescope::ui
