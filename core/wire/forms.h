#pragma once

#include "core/session/requests.h"

namespace tilescope::wire {

// A type that is no plain aggregate travels as one that is. The way back builds it anew, and so checks it, or throws.

struct WideReal {
    double high;
    double low;
    int exponent;
};
struct LayoutRecipe {
    Format format;
    Shape shape;
    Axes axes;
    Tiling tiling;
    std::optional<Layout::Basis> basis;
};
/// Doubles as their first bytes, then their second ones, and so on, which compresses far better.
struct BytePlanes {
    std::string bytes;
};
struct RasterPlanes {
    Grid grid;
    BytePlanes lows;
    BytePlanes highs;
    std::vector<uint16_t> marks;
};
struct DistributionPlanes {
    BytePlanes values;
    BytePlanes weights;
    bool sampled;
};

template <class Value>
using As = std::type_identity<Value>;

WideReal formOf(const Wide& value, As<Wide> /*type*/);
Wide fromForm(const WideReal& plain, As<Wide> /*type*/);
std::string formOf(const Path& value, As<Path> /*type*/);
Path fromForm(const std::string& plain, As<Path> /*type*/);
Index formOf(const Shape& value, As<Shape> /*type*/);
Shape fromForm(const Index& plain, As<Shape> /*type*/);
std::string formOf(const Format& value, As<Format> /*type*/);
Format fromForm(const std::string& plain, As<Format> /*type*/);
std::string formOf(const Expression& value, As<Expression> /*type*/);
Expression fromForm(const std::string& plain, As<Expression> /*type*/);
std::tuple<std::string, std::string, std::optional<Remedy>> formOf(const Problem& value, As<Problem> /*type*/);
Problem fromForm(const std::tuple<std::string, std::string, std::optional<Remedy>>& plain, As<Problem> /*type*/);
LayoutRecipe formOf(const Layout& value, As<Layout> /*type*/);
Layout fromForm(const LayoutRecipe& plain, As<Layout> /*type*/);
std::tuple<Layout, SpaceKind, double> formOf(const Space& value, As<Space> /*type*/);
Space fromForm(const std::tuple<Layout, SpaceKind, double>& plain, As<Space> /*type*/);
std::tuple<Shape, Arrangement, Index> formOf(const Plane& value, As<Plane> /*type*/);
Plane fromForm(const std::tuple<Shape, Arrangement, Index>& plain, As<Plane> /*type*/);
RasterPlanes formOf(const Raster& value, As<Raster> /*type*/);
Raster fromForm(const RasterPlanes& plain, As<Raster> /*type*/);
DistributionPlanes formOf(const Distribution& value, As<Distribution> /*type*/);
Distribution fromForm(const DistributionPlanes& plain, As<Distribution> /*type*/);
std::tuple<Layout, Img2colOptions> formOf(const Geometry& value, As<Geometry> /*type*/);
Geometry fromForm(const std::tuple<Layout, Img2colOptions>& plain, As<Geometry> /*type*/);
std::tuple<KernelTiling, Shape, std::vector<int64_t>, double> formOf(const KernelTiles& value,
                                                                     As<KernelTiles> /*type*/);
KernelTiles fromForm(const std::tuple<KernelTiling, Shape, std::vector<int64_t>, double>& plain,
                     As<KernelTiles> /*type*/);

/// Fields of these types are left empty. They are for the handlers, and far too large.
template <class Value>
constexpr bool kStaysHome =
    std::is_same_v<Value, ArrayPtr> || std::is_same_v<Value, std::shared_ptr<const TensorFile>> ||
    std::is_same_v<Value, std::shared_ptr<const Graph>> || std::is_same_v<Value, std::shared_ptr<const Samples>> ||
    std::is_same_v<Value, std::optional<Diagnosis>>;

}  // namespace tilescope::wire
