#include "tests/support/planted_faults.h"

#include <algorithm>

#include "core/convert/convert.h"

namespace tilescope::test {
namespace {

using FaultKind = Finding::Kind;

class Planter {
public:
    Planter(std::optional<FaultKind> kind, std::mt19937& random) : kind_(kind), random_(random) {
        dtype_ = kind == FaultKind::Saturated
                     ? oneOf({DType::Float16, DType::Int8})
                     : oneOf({DType::Float16, DType::Float16, DType::BFloat16, DType::Float32});
        do {
            chooseLayout();
        } while (!suits());
        const double scale =
            kind == FaultKind::Saturated ? (dtype_ == DType::Int8 ? 90 : 40000) : oneOf({0.01, 1.0, 1.0, 30.0});
        const bool relu = between(0, 1) == 0;
        for (int64_t i = 0; i < shape().count(); ++i) {
            const double value = scale * (relu ? std::max(normal(), 0.0) : normal());
            expected_.push_back(dtype_ == DType::Int8 ? std::round(value) : static_cast<float>(value));
        }
        other_ = [this, scale, relu, zeroes = between(0, 1) == 0 && kind != FaultKind::Unrelated] {
            return zeroes ? 0 : scale * (relu ? std::max(normal(), 0.0) : normal());
        };
        scale_ = scale;
    }

    Pair make() {
        actual_ = expected_;
        // As from another order of summing, and within the default tolerance.
        for (double& value : actual_) value *= 1 + 0.05 * traitsOf(dtype_).defaultRtol * normal();
        if (kind_) plant(*kind_);
        Tensor a = tensorFrom(dtype_, written_.value_or(layout_), actual_);
        a.layout = layout_;
        if (kind_ == FaultKind::DirtyPadding) soil(a);
        return {a, tensorFrom(DType::Float32, Layout::plain(shape(), layout_.axes()), expected_)};
    }

private:
    const Shape& shape() const { return layout_.shape(); }
    int64_t between(int64_t low, int64_t high) { return std::uniform_int_distribution<int64_t>(low, high)(random_); }
    double normal() { return std::normal_distribution<double>()(random_); }
    template <class Value>
    Value oneOf(std::initializer_list<Value> values) {
        return values.begin()[between(0, std::ssize(values) - 1)];
    }

    void chooseLayout() {
        const std::string_view format =
            oneOf({"ND", "FRACTAL_NZ", "FRACTAL_NZ", "FRACTAL_ZZ", "NC1HWC0", "NC1HWC0", "NHWC", "FRACTAL_Z"});
        const auto size = [&](int64_t low, int64_t high) {
            return kind_ == FaultKind::WrongLayout ? 16 * between(2, 5) : between(low, high);
        };
        std::vector<int64_t> extents{size(24, 110), size(24, 110)};
        if (format == "NC1HWC0" || format == "NHWC")
            extents = {between(1, 2), size(18, 70), between(6, 14), between(6, 14)};
        if (format == "FRACTAL_Z") extents = {size(20, 60), size(20, 60), 3, 3};
        if (extents.size() == 2 && between(0, 3) == 0) extents.insert(extents.begin(), between(2, 3));
        if (kind_ == FaultKind::Transposed) extents.back() = extents[extents.size() - 2];
        const bool named = format == "NC1HWC0" || format == "NHWC" || format == "FRACTAL_Z";
        layout_ = layoutOf(format, Shape(extents), named ? "NCHW" : "ND", {.c0 = 16});
    }

    std::vector<size_t> raggedAxes() const {
        std::vector<size_t> axes;
        for (size_t axis = 0; axis < shape().rank(); ++axis) {
            if (const int64_t tile = layout_.mapping().tileAlong(axis); tile > 0 && shape()[axis] % tile != 0)
                axes.push_back(axis);
        }
        return axes;
    }

    bool suits() const {
        if (kind_ == FaultKind::TailBlock || kind_ == FaultKind::DirtyPadding) return !raggedAxes().empty();
        return kind_ != FaultKind::Tile || !layout_.format().plain();
    }

    void spoil(const std::function<bool(const Index&)>& isInside) {
        for (int64_t i = 0; i < shape().count(); ++i) {
            if (isInside(shape().indexAt(i))) actual_[i] = other_();
        }
    }

    size_t longAxis() {
        size_t axis = 0;
        do {
            axis = between(0, std::ssize(shape().extents()) - 1);
        } while (shape()[axis] < 18);
        return axis;
    }

    void spoilTiles() {
        constexpr int64_t kTileCells = 256;
        const Mapping& mapping = layout_.mapping();
        const int64_t plane = layout_.format().name() == "NC1HWC0" ? shape()[2] * shape()[3] * 16 : kTileCells;
        const auto tileOf = [&](const Index& at) {
            return std::pair(mapping.offsetOf(at) / plane, mapping.offsetOf(at) % plane / kTileCells);
        };
        const auto any = [&] { return tileOf(shape().indexAt(between(0, shape().count() - 1))); };
        const auto first = any();
        const auto second = mapping.partShape().count() >= 12 * kTileCells && between(0, 1) == 0 ? any() : first;
        spoil([&](const Index& at) { return tileOf(at) == first || tileOf(at) == second; });
    }

    void spoilPlace(FaultKind kind) {
        if (kind == FaultKind::Tile) return spoilTiles();
        const size_t axis =
            kind == FaultKind::TailBlock ? raggedAxes()[between(0, std::ssize(raggedAxes()) - 1)] : longAxis();
        const int64_t first = between(0, shape()[axis] - 1);
        const int64_t second = between(0, 1) == 0 ? first : between(0, shape()[axis] - 1);
        const int64_t period = between(3, std::min<int64_t>(12, shape()[axis] / 5));
        const int64_t sound = between(1, period - 1);
        spoil([&](const Index& at) {
            if (kind == FaultKind::TailBlock) return at[axis] >= shape()[axis] / 16 * 16;
            return kind == FaultKind::Slice ? at[axis] == first || at[axis] == second : at[axis] % period >= sound;
        });
    }

    void plant(FaultKind kind) {
        const double factor = oneOf({2.0, 0.5, -1.0, 0.125, 1.1, 8.0, 1 / std::sqrt(96.0)});
        const double shift = scale_ * oneOf({-1.0, 0.2, 0.5, 3.0});
        const double noise = traitsOf(dtype_).defaultRtol * oneOf({2.0, 4.0, 8.0});
        const auto change = [&](const std::function<double(double)>& make) {
            std::ranges::transform(actual_, actual_.begin(), make);
        };
        switch (kind) {
            case FaultKind::NonFinite:
                for (int64_t left = between(1, 20); left > 0; --left)
                    actual_[between(0, shape().count() - 1)] = oneOf({HUGE_VAL, -HUGE_VAL, std::nan("")});
                break;
            case FaultKind::Saturated: change([](double value) { return std::clamp(value, -65504.0, 65504.0); }); break;
            case FaultKind::Scale: change([&](double value) { return value * factor; }); break;
            case FaultKind::Bias: change([&](double value) { return value + shift; }); break;
            case FaultKind::Noise:
                change([&](double value) { return value == 0 ? 0 : value + scale_ * noise * normal(); });
                break;
            case FaultKind::Unrelated: change([&](double) { return other_(); }); break;
            case FaultKind::Transposed: transpose(); break;
            case FaultKind::WrongLayout: written_ = otherLayout(); break;
            case FaultKind::DirtyPadding: break;
            default: spoilPlace(kind);
        }
    }

    void transpose() {
        const std::vector<double> sound = actual_;
        for (int64_t i = 0; i < shape().count(); ++i) {
            Index at = shape().indexAt(i);
            std::swap(at.back(), at[at.size() - 2]);
            actual_[i] = sound[shape().offsetOf(at)];
        }
    }

    Layout otherLayout() {
        for (;;) {
            const Format format = Format::parse(layout_.axes().named() ? oneOf({"NCHW", "NHWC", "NC1HWC0", "FRACTAL_Z"})
                                                                       : oneOf({"ND", "FRACTAL_NZ", "FRACTAL_ZZ"}));
            Layout other(format, shape(), layout_.axes(), {.c0 = oneOf({16, 16, 8})});
            if (other.storageShape().count() == layout_.storageShape().count() &&
                !other.mapping().placesLike(layout_.mapping()))
                return other;
        }
    }

    void soil(Tensor& tensor) {
        const Mapping& mapping = tensor.mapping();
        int64_t offset = between(0, mapping.partShape().count() - 1);
        while (mapping.indexAt(offset)) offset = (offset + 1) % mapping.partShape().count();
        std::string bytes = storageOf(tensor);
        bytes[offset * cellBytes(dtype_)] = 1;
        tensor.bytes = std::make_shared<MemoryBytes>(std::as_bytes(std::span(bytes)));
    }

    std::optional<FaultKind> kind_;
    std::mt19937& random_;
    DType dtype_;
    Layout layout_;
    std::optional<Layout> written_;
    double scale_ = 1;
    std::vector<double> expected_;
    std::vector<double> actual_;
    std::function<double()> other_;  ///< A wrong value: a zero, or stale data.
};

}  // namespace

Pair plantFault(std::optional<Finding::Kind> kind, std::mt19937& random) {
    return Planter(kind, random).make();
}

Tensor tensorFrom(DType dtype, const Layout& layout, const std::vector<double>& values) {
    const auto bytes = std::make_shared<MemoryBytes>(std::as_bytes(std::span(values)));
    return converted({DType::Float64, Layout::plain(layout.shape(), layout.axes()), bytes}, layout, dtype);
}

}  // namespace tilescope::test
