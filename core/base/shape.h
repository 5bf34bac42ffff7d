#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace tilescope {

constexpr size_t kMaxRank = 16;
constexpr int64_t kMaxElements = int64_t{1} << 40;

constexpr int64_t ceilDiv(int64_t value, int64_t divisor) {
    return (value + divisor - 1) / divisor;
}

/// One coordinate per axis.
using Index = std::vector<int64_t>;

/// The extents of a row-major array. Its product, and that product in bits of any type, fit in 64 bits.
class Shape {
public:
    Shape() = default;
    explicit Shape(std::vector<int64_t> extents);
    Shape(std::initializer_list<int64_t> extents) : Shape(std::vector<int64_t>(extents)) {}

    /// Reads "1,3,8,8", "1x3x8x8", "(1, 3, 8, 8)" and "torch.Size([1, 3, 8, 8])". "()" is a scalar.
    static Shape parse(std::string_view text);

    size_t rank() const { return extents_.size(); }
    int64_t count() const { return count_; }
    int64_t operator[](size_t axis) const { return extents_[axis]; }
    const std::vector<int64_t>& extents() const { return extents_; }

    std::vector<int64_t> strides() const;
    bool contains(const Index& index) const;
    int64_t offsetOf(const Index& index) const;
    Index indexAt(int64_t offset) const;
    /// Without its axes of size 1.
    Shape squeezed() const;
    /// Throws if a tensor may not have this shape.
    void checkLimits() const;

    /// "1×3×8×8", or "scalar".
    std::string text() const;

    bool operator==(const Shape&) const = default;

private:
    std::vector<int64_t> extents_;
    int64_t count_ = 1;
};

/// Reads a list of coordinates, typed as a shape is or as "[n0 c17 h1 w2]".
Index parseIndex(std::string_view text);
/// "[0,17,1,2]".
std::string indexText(const Index& index);

}  // namespace tilescope
