#pragma once

#include <QWidget>

#include "core/runs/error_axis.h"
#include "ui/run/run_model.h"

namespace tilescope::ui {

/// The error of each pair in execution order, as bars on a logarithmic axis.
class ErrorPlot : public QWidget {
    Q_OBJECT

public:
    explicit ErrorPlot(const RunModel& model);

    void mark(std::optional<int> row);
    /// The middle of a row's bar.
    int xOf(int row) const;

signals:
    void chosen(int row);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    QRectF area() const;
    double pitch() const;
    int64_t mostBars() const;
    std::optional<int> rowAt(double x) const;

    const RunModel& model_;
    std::optional<int> marked_;
};

}  // namespace tilescope::ui
