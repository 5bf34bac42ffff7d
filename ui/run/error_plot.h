#pragma once

#include <QWidget>

#include "core/report/error_bars.h"
#include "ui/run/run_model.h"

namespace tilescope::ui {

/// The error of each call of one step and rank in execution order, as bars on a logarithmic axis.
class ErrorPlot : public QWidget {
    Q_OBJECT

public:
    explicit ErrorPlot(const RunModel& model);

    /// Shows its step and rank too.
    void mark(std::optional<uint32_t> call);
    /// The middle of a call's bar.
    int xOf(uint32_t call) const;

signals:
    void chosen(uint32_t call);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void refresh();
    const Track* track() const;
    QRectF area() const;
    double pitch() const;
    std::optional<uint32_t> callAt(double x) const;

    const RunModel& model_;
    ErrorBars bars_;
    std::optional<uint32_t> marked_;
};

}  // namespace tilescope::ui
