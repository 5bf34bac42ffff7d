#pragma once

#include <array>

#include "core/layout/layout.h"

namespace tilescope {

enum class PadMode : uint8_t { Explicit, Valid, SameUpper, SameLower };
enum class ColumnOrder : uint8_t {
    Ascend,      ///< kd, c1, kh, kw, c0
    Torch,       ///< c, kd, kh, kw
    TensorFlow,  ///< kd, kh, kw, c
};

PadMode parsePadMode(std::string_view text);
ColumnOrder parseColumnOrder(std::string_view text);
std::string_view nameOf(ColumnOrder order);

/// How the kernel slides along one axis.
struct Slide {
    int64_t kernel = 1;
    int64_t stride = 1;
    int64_t dilation = 1;
    int64_t before = 0;
    int64_t after = 0;

    /// From the first tap to the last.
    int64_t span() const { return dilation * (kernel - 1) + 1; }
    /// The input position of a tap. Outside the image it is in the border.
    int64_t reach(int64_t out, int64_t tap) const { return out * stride - before + tap * dilation; }
    /// The output positions at which a tap reads within a range of the input.
    Range outputsMeeting(int64_t tap, Range input) const {
        const auto firstReaching = [&](int64_t position) {
            return ceilDiv(std::max<int64_t>(position - reach(0, tap), 0), stride);
        };
        return {firstReaching(input.begin), firstReaching(input.end)};
    }
    bool operator==(const Slide&) const = default;
};

/// Depth, height and width. An image has a depth of 1, along which nothing slides.
template <class Value>
using Spatial = std::array<Value, 3>;
constexpr std::string_view kSpatialLetters = "DHW";

struct Img2colOptions {
    Spatial<Slide> slides;
    PadMode padMode = PadMode::Explicit;
    ColumnOrder columns = ColumnOrder::Ascend;
    double padValue = 0;
    int64_t c0 = 16;

    bool operator==(const Img2colOptions&) const = default;
};

/// The C0 of the ascend order: that of a source which tiles its channels, else the one stated, else the type's.
int64_t columnC0(const Layout& input, DType dtype, std::optional<int64_t> stated);

/// What one cell of the matrix copies.
struct Tap {
    enum class Kind : uint8_t { Element, Border, ChannelPadding };

    int64_t n = 0;
    int64_t c = 0;
    Spatial<int64_t> out{};
    Spatial<int64_t> k{};
    Spatial<int64_t> in{};
    Kind kind = Kind::Element;
};

/// The matrix of a convolution's input: a row for each output position, and a column for each tap.
class Geometry {
public:
    /// Throws, with the cause, if the options do not fit the input.
    Geometry(Layout input, const Img2colOptions& options);
    /// 2 or 3. Throws if the tensor has no spatial axes.
    static size_t spatialRankOf(const Layout& input);
    /// The nearest options that fit: a kernel that is too large shrinks.
    static Img2colOptions fitted(const Layout& input, Img2colOptions options);

    const Layout& input() const { return input_; }
    /// With the pads of a pad mode worked out.
    const Img2colOptions& options() const { return options_; }
    /// 0 for a volume, 1 for an image.
    size_t firstAxis() const { return 3 - spatialRankOf(input_); }
    int64_t batch() const { return rowShape_[0]; }
    int64_t channels() const { return channels_; }
    const Spatial<int64_t>& size() const { return size_; }
    int64_t outputSize(size_t axis) const { return rowShape_[axis + 1]; }

    /// N, C, D, H, W, with the border around the image.
    Shape paddedShape() const;
    /// N, filters, Do, Ho, Wo.
    Shape outputShape(int64_t filters) const { return {batch(), filters, outputSize(0), outputSize(1), outputSize(2)}; }
    /// N, Do, Ho, Wo.
    const Shape& rowShape() const { return rowShape_; }
    /// Every order as five digits: kd and c1 one way round or the other, then kh, kw and c0.
    const Shape& columnShape() const { return columnShape_; }
    size_t kernelDigit(size_t axis) const { return axis > 0 ? axis + 1 : 1 - blockDigit(); }
    size_t blockDigit() const { return options_.columns == ColumnOrder::Torch ? 0 : 1; }
    /// The matrix, with its axes called M and K. The target's C0 is that of the columns unless it is stated.
    Layout matrixLayout(const Format& format, DType dtype, const TileChoice& tiles = {}) const;
    Shape shape() const { return {rowShape_.count(), columnShape_.count()}; }

    Tap tapAt(int64_t row, int64_t column) const;
    int64_t columnOf(int64_t c, const Spatial<int64_t>& k) const;
    /// The input's own index of a position.
    Index elementAt(int64_t n, int64_t c, const Spatial<int64_t>& in) const;
    /// The cells, as row and column, that copy a position of the input or of its border.
    std::vector<Index> copiesOf(int64_t n, int64_t c, const Spatial<int64_t>& in) const;
    /// The positions along an axis that no tap ever reads.
    std::vector<int64_t> unread(size_t axis) const;

    /// "Ho = (7 + 2 − 3)/1 + 1 = 7".
    std::string outputArithmetic(size_t axis) const;

private:
    /// The output positions whose taps meet an input position, with those taps.
    std::vector<std::pair<int64_t, int64_t>> readersOf(size_t axis, int64_t in) const;

    Layout input_;
    Img2colOptions options_;
    int64_t channels_ = 1;
    Spatial<int64_t> size_{};
    Shape rowShape_;
    Shape columnShape_;
};

}  // namespace tilescope
