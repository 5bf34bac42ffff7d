#include "tests/support/oracle.h"

#include <numeric>

#include "core/base/error.h"

namespace tilescope::oracle {
namespace {

using Numbers = std::vector<int64_t>;

int64_t up(int64_t value, int64_t tile) {
    return (value + tile - 1) / tile;
}

Place rowMajor(const Numbers& shape, const Numbers& index) {
    int64_t offset = 0;
    for (size_t i = 0; i < shape.size(); ++i) offset = offset * shape[i] + index[i];
    return {shape, offset};
}

Place matrixPlace(const Layout& layout, Index index) {
    const std::string& name = layout.format().name();
    const int64_t c0 = layout.tiling().c0;
    const int64_t m0 = layout.tiling().m0;
    Numbers shape = layout.shape().extents();
    while (shape.size() < 2) {
        shape.insert(layout.tiling().vectorAsColumn ? shape.end() : shape.begin(), 1);
        index.insert(layout.tiling().vectorAsColumn ? index.end() : index.begin(), 0);
    }
    const int64_t rows = shape[shape.size() - 2];
    const int64_t columns = shape.back();
    const int64_t r = index[index.size() - 2];
    const int64_t c = index.back();
    const auto tiled = [&](const Numbers& extents, const Numbers& at) {
        shape.resize(shape.size() - 2);
        index.resize(index.size() - 2);
        shape.insert(shape.end(), extents.begin(), extents.end());
        index.insert(index.end(), at.begin(), at.end());
        return rowMajor(shape, index);
    };
    if (name.starts_with("FRACTAL_NZ"))
        return tiled({up(columns, c0), up(rows, m0), m0, c0}, {c / c0, r / m0, r % m0, c % c0});
    if (name == "FRACTAL_ZZ") return tiled({up(rows, m0), up(columns, c0), m0, c0}, {r / m0, c / c0, r % m0, c % c0});
    return tiled({up(rows, c0), up(columns, 16), 16, c0}, {r / c0, c / 16, c % 16, r % c0});
}

Place namedPlace(const Layout& layout, const Index& index) {
    const std::string& name = layout.format().name();
    const std::string& letters = layout.axes().letters();
    const auto size = [&](char letter) {
        return letters.find(letter) == std::string::npos ? 1 : layout.shape()[letters.find(letter)];
    };
    const auto at = [&](char letter) {
        return letters.find(letter) == std::string::npos ? 0 : index[letters.find(letter)];
    };
    const auto [batch, channels, depth, height, width] =
        std::array{size('N'), size('C'), size('D'), size('H'), size('W')};
    const auto [n, c, d, h, w] = std::array{at('N'), at('C'), at('D'), at('H'), at('W')};
    const int64_t c0 = layout.tiling().c0;

    if (name.starts_with("NC1HWC0"))
        return rowMajor({batch, up(channels, c0), height, width, c0}, {n, c / c0, h, w, c % c0});
    if (name == "NDC1HWC0")
        return rowMajor({batch, depth, up(channels, c0), height, width, c0}, {n, d, c / c0, h, w, c % c0});
    if (name == "C1HWNCoC0")
        return rowMajor({up(channels, c0), height, width, batch, c0, c0}, {c / c0, h, w, n, c % c0, c % c0});
    if (name == "nChw8c") return rowMajor({batch, up(channels, 8), height, width, 8}, {n, c / 8, h, w, c % 8});
    if (name == "OIhw4i16o4i") {
        return rowMajor({up(batch, 16), up(channels, 16), height, width, 4, 16, 4},
                        {n / 16, c / 16, h, w, c % 16 / 4, n % 16, c % 4});
    }
    if (name == "FRACTAL_Z_C04") {
        const int64_t k = (h * width + w) * 4 + c;
        return rowMajor({up(4 * height * width, c0), up(batch, 16), 16, c0}, {k / c0, n / 16, n % 16, k % c0});
    }
    if (name.starts_with("FRACTAL_Z")) {
        const int64_t groups = layout.tiling().groups;
        const int64_t ng = batch / groups;
        const int64_t e = std::min(std::lcm(c0 / std::gcd(channels, c0), 16 / std::gcd(ng, int64_t{16})), groups);
        const int64_t c1 = up(e * channels, c0);
        const int64_t g = n / ng;
        const int64_t ci = g % e * channels + c;
        const int64_t co = g % e * ng + n % ng;
        return rowMajor({up(groups, e) * depth * c1 * height * width, up(e * ng, 16), 16, c0},
                        {(((g / e * depth + d) * c1 + ci / c0) * height + h) * width + w, co / 16, co % 16, ci % c0});
    }
    Numbers shape;
    Numbers position;
    for (const char letter : name) {
        shape.push_back(size(letter));
        position.push_back(at(letter));
    }
    return rowMajor(shape, position);
}

int64_t pick(std::mt19937& random, const Numbers& choices) {
    return choices[random() % choices.size()];
}

}  // namespace

Place place(const Layout& layout, const Index& index) {
    const std::string& name = layout.format().name();
    Numbers shape = layout.shape().extents();
    if (name == "ND" || name == nameOf(layout.axes().origin())) return rowMajor(shape, index);
    if (name == "ND_ALIGN") {
        if (shape.empty()) return {{layout.tiling().c0}, 0};
        shape.back() = up(shape.back(), layout.tiling().c0) * layout.tiling().c0;
        return rowMajor(shape, index);
    }
    const bool isMatrix =
        name.starts_with("FRACTAL_NZ") || name == "FRACTAL_ZZ" || name == "FRACTAL_ZN" || !layout.axes().named();
    return isMatrix ? matrixPlace(layout, index) : namedPlace(layout, index);
}

std::vector<std::byte> pack(const Layout& layout, const std::vector<std::byte>& cells, int64_t width,
                            std::byte filler) {
    const Shape& shape = layout.shape();
    Index index(shape.rank());
    std::vector<std::byte> storage(Shape(place(layout, index).storageShape).count() * width, filler);
    const Box whole = wholeBox(shape);
    for (int64_t cell = 0; cell < shape.count(); ++cell, advance(index, whole, shape.rank())) {
        std::copy_n(cells.begin() + cell * width, width, storage.begin() + place(layout, index).offset * width);
    }
    return storage;
}

std::vector<std::byte> packNibbles(const std::vector<std::byte>& cells) {
    std::vector<std::byte> packed((cells.size() + 1) / 2);
    for (size_t i = 0; i < cells.size(); ++i) packed[i / 2] |= (cells[i] & std::byte{0xF}) << (i % 2 * 4);
    return packed;
}

Layout randomLayout(std::mt19937& random, const Shape& shape, const Axes& axes) {
    std::vector<Format> formats = Format::all();
    for (const char* more : {"nChw8c", "OIhw4i16o4i", "FRACTAL_Z", "FRACTAL_Z", "FRACTAL_Z_3D"})
        formats.push_back(Format::parse(more));
    while (true) {
        const Format& format = formats[random() % formats.size()];
        const TileChoice tiles{format->fixedC0 != 0 ? format->fixedC0 : pick(random, {1, 3, 4, 8, 12, 16, 16, 32}),
                               pick(random, {5, 16, 16, 32}), pick(random, {1, 2, 3, 4, 6, 18, 20})};
        Tiling tiling = tiles.resolve(format, DType::Float16);
        tiling.vectorAsColumn = shape.rank() == 1 && random() % 2 == 0;
        try {
            return {format, shape, axes, tiling};
        } catch (const Error&) {
            continue;
        }
    }
}

std::pair<Shape, Axes> randomShape(std::mt19937& random) {
    const Origin origin = allOrigins()[random() % allOrigins().size()];
    const size_t full = origin == Origin::ND ? 4 : nameOf(origin).size();
    const size_t rank = random() % 4 == 0 || origin == Origin::ND ? random() % (full + 1) : full;
    const std::vector<Axes> choices = Axes::choices(origin, rank);
    const Axes& axes = choices[random() % choices.size()];
    Numbers extents;
    for (size_t axis = 0; axis < rank; ++axis) {
        const bool isLong = axes.named() ? axes.nameAt(axis) == "N" || axes.nameAt(axis) == "C" : axis + 2 >= rank;
        extents.push_back(isLong ? pick(random, {1, 2, 3, 4, 12, 16, 18, 20, 33, 36, 40}) : pick(random, {1, 1, 2, 3}));
    }
    return {Shape(extents), axes};
}

Box randomBox(std::mt19937& random, const Shape& shape) {
    Box box = wholeBox(shape);
    for (Range& range : box) {
        if (random() % 3 == 0) continue;
        range.begin = static_cast<int64_t>(random() % range.end);
        range.end -= static_cast<int64_t>(random() % range.size());
    }
    return box;
}

}  // namespace tilescope::oracle
