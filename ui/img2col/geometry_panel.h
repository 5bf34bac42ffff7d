#pragma once

#include <QGridLayout>
#include <QSpinBox>

#include "core/img2col/geometry.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {

/// Kernel, stride, dilation, padding and column order. Each control stops where the next value would not fit.
class GeometryPanel : public QWidget {
    Q_OBJECT

public:
    GeometryPanel();

    void present(const Geometry& geometry, DType dtype, bool kernelIsFixed);

signals:
    void edited(const tilescope::Img2colOptions& options);

private:
    void typePadValue(const QString& text);

    Img2colOptions options_;
    DType dtype_ = DType::Float16;
    /// By setting, then by axis.
    std::array<Spatial<QSpinBox*>, 5> spins_{};
    QLabel* depthCaption_ = nullptr;
    QComboBox* padMode_;
    QLineEdit* padValue_;
    QComboBox* columns_;
};

}  // namespace tilescope::ui
