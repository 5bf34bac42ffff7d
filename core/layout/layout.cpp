#include "core/layout/layout.h"

#include "core/base/error.h"
#include "core/base/language.h"
#include "core/base/text.h"
#include "core/layout/mapping_builder.h"

namespace tilescope {
namespace {

constexpr int64_t kMaxTileSide = 4096;
constexpr int kAlignmentBits = 256;

int64_t defaultC0(const Format& format, DType dtype) {
    if (format->fixedC0 != 0) return format->fixedC0;
    const bool fills32Bytes = format->family == Format::Family::Aligned || bitsOf(dtype) < 16;
    return fills32Bytes ? kAlignmentBits / bitsOf(dtype) : 16;
}

void checkTiling(const Format& format, const Tiling& tiling) {
    for (const auto& [name, side] : {std::pair{"C0", tiling.c0}, std::pair{"M0", tiling.m0}}) {
        if (side < 1 || side > kMaxTileSide) throw Error("{} must be from 1 to {}, not {}", name, kMaxTileSide, side);
    }
    if (tiling.groups < 1 || tiling.groups > kMaxElements) throw Error("{} is no number of groups", tiling.groups);
    if (format->fixedC0 != 0 && tiling.c0 != format->fixedC0) {
        throw Error("{} always has C0 {}, not {}", format.name(), format->fixedC0, tiling.c0);
    }
}

void checkAxes(const Format& format, const Shape& shape, const Axes& axes) {
    if (!format.needsNames()) return;
    const bool takesMatrix = format.name() == "FRACTAL_Z" && shape.rank() >= 2;
    if (!axes.named() && !takesMatrix) {
        throw Error("{} needs named axes, and those of ND {} have no names", format.name(), shape.text())
            .advising({{Setting::Layout},
                       translated("say their order with {}, such as {}"),
                       shape.rank() == 5 ? "NCDHW" : "NCHW"});
    }
    const auto depth = axes.find('D');
    if (depth && shape[*depth] != 1 && nameOf(format->home).size() == 4) {
        throw Error("{} has no D axis, but D is {}; a volume needs a layout such as NDC1HWC0 or FRACTAL_Z_3D",
                    format.name(), shape[*depth]);
    }
}

}  // namespace

TileChoice TileChoice::usedBy(const Format& format, const Tiling& tiling) {
    const auto when = [](bool used, int64_t value) { return used ? std::optional(value) : std::nullopt; };
    return {when(format->usesC0, tiling.c0), when(format->usesM0, tiling.m0), when(format->usesGroups, tiling.groups)};
}

TileChoice TileChoice::orElse(const TileChoice& other) const {
    return {c0 ? c0 : other.c0, m0 ? m0 : other.m0, groups ? groups : other.groups};
}

Tiling TileChoice::resolve(const Format& format, DType dtype) const {
    Tiling tiling{.c0 = defaultC0(format, dtype)};
    if (format->usesC0 && c0) tiling.c0 = *c0;
    if (format->usesM0 && m0) tiling.m0 = *m0;
    if (format->usesGroups && groups && *groups != 0) tiling.groups = *groups;
    return tiling;
}

std::vector<std::pair<std::string, int64_t>> TileChoice::named() const {
    std::vector<std::pair<std::string, int64_t>> stated;
    for (const auto& [name, value] : {std::pair{"c0", c0}, {"m0", m0}, {"groups", groups}}) {
        if (value) stated.emplace_back(name, *value);
    }
    return stated;
}

Layout::Layout(Format format, const Shape& shape, Axes axes, Tiling tiling)
    : format_(std::move(format)), axes_(std::move(axes)), tiling_(tiling) {
    shape.checkLimits();
    checkTiling(format_, tiling_);
    checkAxes(format_, shape, axes_);
    MappingBuilder builder(shape, axes_);
    format_->build(builder, tiling_);
    mapping_ = builder.build();
}

Layout Layout::plain(const Shape& shape, const Axes& axes) {
    return {Format(axes.origin()), shape, axes};
}

Layout Layout::seenAs(const Layout& other, const AxisMap& axes) const {
    Layout seen = *this;
    seen.axes_ = other.axes_;
    seen.mapping_ = mapping_.relabelled(other.shape(), axes);
    Basis basis = basis_ ? *basis_ : Basis{shape(), axes_, axes};
    for (std::optional<size_t>& axis : basis.renumbering) {
        if (basis_ && axis) axis = axes[*axis];
    }
    seen.basis_ = std::make_shared<const Basis>(std::move(basis));
    return seen;
}

Layout Layout::withAxes(const Axes& axes) const {
    if (axes.names().size() != shape().rank())
        throw Error("{} names {} axes, but {} has {}", axes.text(), axes.names().size(), shape().text(),
                    shape().rank());
    if (format_ == Format(axes_.origin())) return plain(shape(), axes);
    if (!format_.needsNames() || axes == axes_) return {format_, shape(), axes, tiling_};
    if (!axes.named()) {
        AxisMap same;
        for (size_t axis = 0; axis < shape().rank(); ++axis) same.emplace_back(axis);
        return seenAs(plain(shape(), axes), same);
    }
    throw Error("{} has named its axes {} already", format_.name(), axes_.text())
        .advising({{Setting::Origin}, translated("say their order with {}")});
}

std::string Layout::text() const {
    std::vector<std::string> numbers;
    if (format_->usesC0) numbers.push_back(fmt::format("C0 {}", tiling_.c0));
    if (tiling_.m0 != Tiling().m0) numbers.push_back(fmt::format("M0 {}", tiling_.m0));
    if (tiling_.groups > 1) numbers.push_back(phrase("{} groups", tiling_.groups));
    return numbers.empty() ? format_.name() : fmt::format("{} ({})", format_.name(), joined(numbers, ", "));
}

std::string Layout::elementText(const Index& index) const {
    if (axes_.names().empty()) return indexText(index);
    std::vector<std::string> coordinates;
    for (size_t axis = 0; axis < index.size(); ++axis) {
        const std::string name = axes_.nameAt(axis);
        coordinates.push_back(fmt::format("{}{}{}", lowerCase(name), name.size() > 1 ? "=" : "", index[axis]));
    }
    return "[" + joined(coordinates, " ") + "]";
}

}  // namespace tilescope
