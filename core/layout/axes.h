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
    /// Reads "B,S,N,D" or "BSND". Names that spell an origin make it the origin.
    static Axes parse(std::string_view text);
    /// Every choice of `rank` of the origin's axes, the usual one first. None for a long shape.
    static std::vector<Axes> choices(Origin origin, size_t rank);

    Origin origin() const { return origin_; }
    /// The origin's, one per axis. None for ND.
    const std::string& letters() const { return letters_; }
    bool named() const { return origin_ != Origin::ND; }
    bool full() const { return named() && letters_ == nameOf(origin_); }
    std::optional<size_t> find(char letter) const;
    /// "C", or "d1" if unnamed.
    std::string nameAt(size_t axis) const;
    /// The letters or the user's names, one per axis; or none.
    std::vector<std::string> names() const;
    /// Whether the names say which axis of another tensor is which of these.
    bool binds() const { return full() || (!labels_.empty() && !areCaptions_); }
    /// The same names, only to be shown.
    Axes asCaptions() const;
    /// The names of some of the axes, in another order.
    Axes picked(std::span<const size_t> axes) const;
    /// "NHWC", "NC of NCHW" or "B,S,N,D".
    std::string text() const;

    bool operator==(const Axes&) const = default;
    template <class Archive>
    void serialize(Archive& archive) {
        archive(origin_, letters_, labels_, areCaptions_);
    }

private:
    Origin origin_ = Origin::ND;
    std::string letters_;
    std::vector<std::string> labels_;  ///< Names for the axes of ND.
    bool areCaptions_ = false;
};

}  // namespace tilescope
