#include "core/layout/catalogue.h"

#include <numeric>

#include "core/base/error.h"
#include "core/layout/mapping_builder.h"

namespace tilescope {
namespace {

using Axis = MappingBuilder::Axis;
using Family = Format::Family;

/// The Cube unit's fixed side.
constexpr int64_t kCube = 16;

Axis ownAxis(MappingBuilder& b, size_t position) {
    return b.axisAt(position, b.axes().nameAt(position));
}

void leadingAxes(MappingBuilder& b, size_t without) {
    for (size_t position = 0; position + without < b.shape().rank(); ++position) b.whole(ownAxis(b, position));
}

void plain(MappingBuilder& b, Origin order) {
    if (order == Origin::ND || order == b.axes().origin()) return leadingAxes(b, 0);
    for (const char letter : nameOf(order)) b.whole(letter);
}

void ndAlign(MappingBuilder& b, const Tiling& tiling) {
    leadingAxes(b, 1);
    const size_t rank = b.shape().rank();
    b.padded(rank == 0 ? b.axisAt(std::nullopt, "d0") : ownAxis(b, rank - 1), tiling.c0);
}

void nc1hwc0(MappingBuilder& b, const Tiling& tiling) {
    b.whole('N').tiles(b.axis('C'), tiling.c0).whole('H').whole('W').inTile(b.axis('C'), tiling.c0);
}

void ndc1hwc0(MappingBuilder& b, const Tiling& tiling) {
    b.whole('N').whole('D').tiles(b.axis('C'), tiling.c0).whole('H').whole('W').inTile(b.axis('C'), tiling.c0);
}

void c1hwncoc0(MappingBuilder& b, const Tiling& tiling) {
    const Axis c = b.axis('C');
    b.tiles(c, tiling.c0).whole('H').whole('W').whole('N').echo(c, tiling.c0).called("Co").inTile(c, tiling.c0);
}

/// Adds the batch axes, and returns the rows and the columns.
std::pair<Axis, Axis> matrixAxes(MappingBuilder& b, const Tiling& tiling, const char* rowName, const char* columnName) {
    leadingAxes(b, 2);
    const size_t rank = b.shape().rank();
    std::optional<size_t> rows = rank >= 2 ? std::optional(rank - 2) : std::nullopt;
    std::optional<size_t> columns = rank >= 1 ? std::optional(rank - 1) : std::nullopt;
    if (rank == 1 && tiling.vectorAsColumn) std::swap(rows, columns);
    const bool lettered = !b.axes().named() && b.axes().names().size() >= 2;
    return {b.axisAt(rows, lettered ? b.axes().nameAt(rank - 2) : rowName),
            b.axisAt(columns, lettered ? b.axes().nameAt(rank - 1) : columnName)};
}

void fractalNz(MappingBuilder& b, const Tiling& tiling) {
    const auto [m, n] = matrixAxes(b, tiling, "M", "N");
    b.tiles(n, tiling.c0).tiles(m, tiling.m0).inTile(m, tiling.m0).inTile(n, tiling.c0);
}

void fractalZz(MappingBuilder& b, const Tiling& tiling) {
    const auto [m, k] = matrixAxes(b, tiling, "M", "K");
    b.tiles(m, tiling.m0).tiles(k, tiling.c0).inTile(m, tiling.m0).inTile(k, tiling.c0);
}

void fractalZn(MappingBuilder& b, const Tiling& tiling) {
    const auto [k, n] = matrixAxes(b, tiling, "K", "N");
    b.tiles(k, tiling.c0).tiles(n, kCube).inTile(n, kCube).inTile(k, tiling.c0);
}

void groupedFilter(MappingBuilder& b, const Tiling& tiling, bool withDepth) {
    const int64_t groups = tiling.groups;
    if (b.extent('N') % groups != 0) throw Error("{} groups do not divide N = {}", groups, b.extent('N'));
    Axis ci{};
    Axis co{};
    if (groups == 1) {
        ci = b.axis('C');
        co = b.axis('N');
    } else {
        // `packed` groups share one block diagonal: the fewest that fill whole tiles on both sides.
        const int64_t channels = b.extent('C');
        const int64_t filters = b.extent('N') / groups;
        const int64_t packed =
            std::min(std::lcm(tiling.c0 / std::gcd(channels, tiling.c0), kCube / std::gcd(filters, kCube)), groups);
        const int64_t diagonals = ceilDiv(groups, packed);
        const auto group = b.digit('N', filters, packed);
        b.whole(b.sum("G", diagonals, {{b.digit('N', filters * packed, diagonals), 1}}));
        ci = b.sum("Ci", packed * channels, {{group, channels}, {b.digit('C', 1, channels), 1}});
        co = b.sum("Co", packed * filters, {{group, filters}, {b.digit('N', 1, filters), 1}});
    }
    if (withDepth) b.whole('D');
    b.tiles(ci, tiling.c0).called("C1").whole('H').whole('W').joinAll();
    b.tiles(co, kCube).called("N1").inTile(co, kCube).called("N0").inTile(ci, tiling.c0).called("C0");
}

void fractalZ(MappingBuilder& b, const Tiling& tiling) {
    if (b.axes().named()) return groupedFilter(b, tiling, false);
    if (tiling.groups != 1) throw Error("a matrix has no groups, but {} were asked for", tiling.groups);
    fractalZn(b, tiling);
}

void fractalZ3d(MappingBuilder& b, const Tiling& tiling) {
    groupedFilter(b, tiling, true);
}

void fractalZC04(MappingBuilder& b, const Tiling& tiling) {
    constexpr int64_t kChannels = 4;
    const int64_t height = b.extent('H');
    const int64_t width = b.extent('W');
    if (b.extent('C') > kChannels) throw Error("FRACTAL_Z_C04 holds at most 4 channels, but C is {}", b.extent('C'));
    const Axis k = b.sum("K", height * width * kChannels,
                         {{b.digit('H', 1, height), width * kChannels},
                          {b.digit('W', 1, width), kChannels},
                          {b.digit('C', 1, b.extent('C')), 1}});
    b.tiles(k, tiling.c0).tiles(b.axis('N'), kCube).inTile(b.axis('N'), kCube).inTile(k, tiling.c0);
}

}  // namespace

std::vector<Format::Definition> catalogue() {
    using enum Origin;
    std::vector<Format::Definition> all;
    for (const Origin order : allOrigins()) {
        all.push_back({std::string(nameOf(order)), order == ND ? "DEFAULTFORMAT" : "", Family::Plain, order,
                       [order](MappingBuilder& b, const Tiling&) { plain(b, order); }});
    }
    const auto add = [&](std::string name, std::string aliases, Family family, Origin home,
                         auto build) -> Format::Definition& {
        return all.emplace_back(Format::Definition{std::move(name), std::move(aliases), family, home, build, true});
    };
    add("NC1HWC0", "5HD", Family::Channels, NCHW, nc1hwc0);
    add("FRACTAL_Z", "FRACZ FZ", Family::Channels, NCHW, fractalZ).usesGroups = true;
    add("FRACTAL_NZ", "NZ FRACNZ", Family::Matrix, ND, fractalNz).usesM0 = true;
    add("FRACTAL_ZZ", "ZZ FRACZZ", Family::Matrix, ND, fractalZz).usesM0 = true;
    add("FRACTAL_ZN", "ZN FRACZN", Family::Matrix, ND, fractalZn);
    add("NDC1HWC0", "6HD", Family::Channels, NCDHW, ndc1hwc0);
    add("FRACTAL_Z_3D", "FRACZ_3D FRACZ3D", Family::Channels, NCDHW, fractalZ3d).usesGroups = true;
    add("NC1HWC0_C04", "", Family::Channels, NCHW, nc1hwc0).fixedC0 = 4;
    add("FRACTAL_Z_C04", "FRACZ_C04", Family::Channels, NCHW, fractalZC04);
    add("C1HWNCoC0", "", Family::Channels, NCHW, c1hwncoc0);
    add("ND_ALIGN", "", Family::Aligned, ND, ndAlign);
    for (const int64_t c0 : {2, 4, 8, 16, 32}) {
        Format::Definition& nz = add(fmt::format("FRACTAL_NZ_C0_{}", c0), "", Family::Matrix, ND, fractalNz);
        nz.usesM0 = true;
        nz.fixedC0 = c0;
    }
    return all;
}

}  // namespace tilescope
