#include "core/compare/kernel_tiles.h"

#include <atomic>
#include <numeric>

#include "core/base/error.h"
#include "core/base/text.h"

namespace tilescope {
namespace {

constexpr int64_t kMostKernelTiles = int64_t{1} << 22;

}  // namespace

void KernelTiling::set(std::string_view name, std::string_view text) {
    const std::string word = lowerCase(trimmed(text));
    if (name == "tiling") {
        const std::optional<Shape> given = word.empty() ? std::nullopt : std::optional(Shape::parse(word));
        if (given && (given->rank() == 0 || given->count() == 0))
            throw Error("expected the size of a tile, such as 128x256, found {}", excerpt(text));
        tile = given;
    } else if (name == "cores") {
        const std::optional<int64_t> given = word.empty() ? std::nullopt : std::optional(requireCount(word));
        if (given && (*given == 0 || *given > kMostKernelTiles))
            throw Error("expected 1 to {} cores, found {}", grouped(kMostKernelTiles), excerpt(text));
        cores = given;
    } else {
        if (!word.empty() && word != "rounds" && word != "blocks")
            throw Error("expected rounds or blocks, found {}", excerpt(text));
        deal = word == "blocks" ? Deal::Blocks : Deal::Rounds;
    }
}

std::vector<std::pair<std::string, std::string>> KernelTiling::texts() const {
    std::vector<std::pair<std::string, std::string>> all;
    if (!tile) return all;
    all.emplace_back("tiling", joined(tile->extents(), "x"));
    if (cores) all.emplace_back("cores", std::to_string(*cores));
    if (cores && deal == Deal::Blocks) all.emplace_back("deal", "blocks");
    return all;
}

KernelTiles::KernelTiles(const KernelTiling& tiling, const Shape& shape, std::vector<int64_t> mismatches,
                         double allowedShare)
    : tiling_(tiling), shape_(shape), mismatches_(std::move(mismatches)), allowedShare_(allowedShare) {
    const Shape given = tiling.tile.value_or(Shape{1});
    if (given.rank() > shape.rank())
        throw Error("a tile of {} has more axes than the tensor, which is {}", given.text(), shape.text());
    std::vector<int64_t> extents = given.extents();
    extents.insert(extents.begin(), shape.rank() - given.rank(), 1);
    tile_ = Shape(extents);
    std::ranges::transform(shape.extents(), extents, extents.begin(), ceilDiv);
    grid_ = Shape(extents);
    if (count() > kMostKernelTiles)
        throw Error("tiles of {} cut {} into {}, and the limit is {}", given.text(), shape.text(), grouped(count()),
                    grouped(kMostKernelTiles));
    mismatches_.resize(count());
}

std::shared_ptr<const KernelTiles> KernelTiles::judge(const KernelTiling& tiling, const Pair& pair,
                                                      const Tolerance& tolerance, const Task& task) {
    if (!tiling.tile) return nullptr;
    const auto tiles =
        std::make_shared<KernelTiles>(tiling, pair.a->shape(), std::vector<int64_t>(), tolerance.allowedShare);
    const Pieces pieces = pair.pieces();
    parallelFor(tiles->count() > 0 ? pieces.count() : 0, task, [&](int64_t number) {
        const PairedCells cells(pair, pieces[number]);
        std::vector<uint8_t> mismatched(cells.count());
        cells.forEachBatch(false, [&](int64_t cell, auto a, auto b) {
            for (size_t i = 0; i < a.size(); ++i, ++cell)
                mismatched[cell] = !cells.widened(tolerance, cell).matches(a[i], b[i]);
        });
        tiles->add(pieces[number], mismatched);
    });
    return tiles;
}

void KernelTiles::add(const Box& box, const std::vector<uint8_t>& mismatched) {
    const int64_t width = tile_.extents().back();
    Index at = cornerOf(box);
    const uint8_t* marks = mismatched.data();
    do {
        int64_t tile = tileOf(at);
        for (int64_t column = box.back().begin; column < box.back().end; ++tile) {
            const int64_t length = std::min(width - column % width, box.back().end - column);
            if (const int count = std::accumulate(marks, marks + length, 0); count > 0)
                std::atomic_ref(mismatches_[tile]) += count;
            marks += length;
            column += length;
        }
    } while (advance(at, box, box.size() - 1));
}

int64_t KernelTiles::tileOf(const Index& element) const {
    int64_t tile = 0;
    for (size_t axis = 0; axis < element.size(); ++axis) tile = tile * grid_[axis] + element[axis] / tile_[axis];
    return tile;
}

Box KernelTiles::boxOf(int64_t tile) const {
    Box box;
    for (size_t axis = 0; const int64_t place : grid_.indexAt(tile)) {
        box.push_back({place * tile_[axis], std::min((place + 1) * tile_[axis], shape_[axis])});
        ++axis;
    }
    return box;
}

std::string KernelTiles::nameOf(int64_t tile) const {
    return tiling_.cores ? phrase("tile {} on core {}", tile, coreOf(tile)) : phrase("tile {}", tile);
}

}  // namespace tilescope
