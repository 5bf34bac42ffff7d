#pragma once

#include "core/session/convolutions.h"

#include <QCoreApplication>

namespace tilescope::ui {

/// The words beside the pictures of a convolution.
class ConvolutionText {
    Q_DECLARE_TR_FUNCTIONS(ConvolutionText)

public:
    /// The output size, the growth in memory, and what is never read.
    static QString summary(const Convolved& convolution);
    /// What one cell of the matrix copies.
    static QStringList cell(const Geometry& geometry, Point point, const Scalar& value);
    static QString dotProduct(const Geometry& geometry, int64_t row, int64_t filter, const ProbedProduct& product);
    /// "h1 w2", with a prefix before each letter.
    static QString position(const Geometry& geometry, const Spatial<int64_t>& at, const char* prefix = "");
};

}  // namespace tilescope::ui
