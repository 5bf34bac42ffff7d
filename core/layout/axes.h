#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tilescope {

/// The axis order of a logical shape.
enum class Origin : uint8_t { ND, NCHW, NHWC, HWCN, CHWN, NCDHW, NDHWC, DHWCN, DHWNC };

std::span<const Origin> allOrigins();
/// The orders of images (rank 4) or of volumes (rank 5), the usual one first.
std::span<const Origin> originsOfRank(size_t rank);
std::string_view nameOf(Origin origin);
Origin parseOrigin(std::string_view text);

/// What a logical shape's axes are called.
class Axes {
public:
    /// Unnamed.
    Axes() = default;
    /// The usual reading of a shape of this rank: a short shape takes some of the origin's axes. Throws on a long one.
    Axes(Origin origin, size_t rank);
    /// ND, with letters to call the axes by.
    static Axes ofMatrix(std::string letters);
    /// Every choice of `rank` of the origin's axes, the usual one first. None for a long shape.
    static std::vector<Axes> choices(Origin origin, size_t rank);

    Origin origin() const { return origin_; }
    /// One per axis, or none.
    const std::string& letters() const { return letters_; }
    bool named() const { return origin_ != Origin::ND; }
    bool full() const { return named() && letters_ == nameOf(origin_); }
    std::optional<size_t> find(char letter) const;
    /// "C", or "d1" if unnamed.
    std::string nameAt(size_t axis) const;
    /// "NHWC", or "NC of NCHW".
    std::string text() const;

    bool operator==(const Axes&) const = default;

private:
    Origin origin_ = Origin::ND;
    std::string letters_;
};

}  // namespace tilescope
