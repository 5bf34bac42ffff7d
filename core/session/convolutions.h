#pragma once

#include "core/session/pictures.h"
#include "core/view/convolution.h"

namespace tilescope {

/// As far as opening got.
struct ConvolutionOperands {
    FileStamps files;
    std::vector<SourceFacts> sources;  ///< The input's first, if it has one.
    std::optional<TensorFacts> input;
    std::optional<TensorFacts> filter;
    std::optional<Colouring> colouring;
    Warnings warnings;  ///< Each about its source.
    Problem problem;
};

struct Convolved {
    /// The positions along an axis that no tap reads.
    struct Unread {
        Index first;
        int64_t count = 0;
    };

    Held<Convolution> held;
    std::shared_ptr<const Geometry> geometry;
    int64_t filterCount = 0;
    Content paddedInput;
    Content matrix;
    Content weights;  ///< These two need a filter.
    Content output;
    Spatial<Unread> unread;
    int64_t groups = 1;
};

struct ProbedProduct {
    static constexpr size_t kMostTerms = 10;

    std::optional<Scalar> cell;
    double sum = 0;
    int64_t products = 0;
    std::vector<std::pair<double, double>> terms;  ///< The first that are not zero.
};

namespace requests {

struct OpenOperands {
    using Reply = ConvolutionOperands;
    std::optional<Shape> sample;  ///< Of made-up values, in place of the input.
    Wanted input;
    std::optional<Wanted> filter;
    bool isForPictures = false;
};

struct Convolve {
    using Reply = Convolved;
    Held<Array> input;
    Img2colOptions options;
    Held<Array> filter;
    std::optional<int64_t> madeUpGroups;  ///< Asks for a made-up filter with so many.
};

/// One cell of the matrix, and one row of it times one filter. Either may be left out.
struct ProbeProduct {
    using Reply = ProbedProduct;
    Held<Convolution> convolution;
    std::optional<Point> cell;
    std::optional<Point> rowAndFilter;
};

}  // namespace requests

}  // namespace tilescope
