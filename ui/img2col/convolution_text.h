#pragma once

#include <QCoreApplication>

#include "core/view/convolution.h"

namespace tilescope::ui {

/// The words beside the pictures of a convolution. All but `position` take time, so they run off the interface thread.
class ConvolutionText {
    Q_DECLARE_TR_FUNCTIONS(ConvolutionText)

public:
    /// The output size, the growth in memory, and what is never read.
    static QString summary(const Convolution& convolution);
    /// What one cell of the matrix copies.
    static QStringList cell(const Convolution& convolution, Point point);
    static QString dotProduct(const Convolution& convolution, int64_t row, int64_t filter);
    /// "h1 w2", with a prefix before each letter.
    static QString position(const Geometry& geometry, const Spatial<int64_t>& at, const char* prefix = "");
};

}  // namespace tilescope::ui
