#include "core/layout/onednn_tag.h"

#include <algorithm>
#include <charconv>

#include "core/base/text.h"
#include "core/layout/mapping_builder.h"

namespace tilescope {
namespace {

constexpr int64_t kMaxTileCells = int64_t{1} << 20;

struct Tile {
    char letter;
    int64_t extent;
};

char axisLetter(char tagLetter) {
    const char upper = upperCase({&tagLetter, 1})[0];
    if (upper == 'O') return 'N';
    return upper == 'I' ? 'C' : upper;
}

std::optional<std::vector<Tile>> parseTiles(std::string_view text) {
    std::vector<Tile> tiles;
    int64_t cells = 1;
    for (const char *at = text.data(), *end = at + text.size(); at != end;) {
        int64_t extent = 0;
        const auto [letter, error] = std::from_chars(at, end, extent);
        if (error != std::errc() || letter == end || extent < 1 || extent > kMaxTileCells / cells) return std::nullopt;
        cells *= extent;
        tiles.push_back({axisLetter(*letter), extent});
        at = letter + 1;
    }
    return tiles;
}

int64_t cellsAlong(std::span<const Tile> tiles, char letter) {
    int64_t cells = 1;
    for (const Tile& tile : tiles) cells *= tile.letter == letter ? tile.extent : 1;
    return cells;
}

}  // namespace

std::optional<Format::Definition> parseOneDnnTag(std::string_view tag) {
    const std::string_view outer = tag.substr(0, tag.find_first_of("0123456789"));
    const auto tiles = parseTiles(tag.substr(outer.size()));
    if (!tiles) return std::nullopt;

    std::string order;
    std::string tiled;
    for (const char letter : outer) {
        order += axisLetter(letter);
        if (letter >= 'A' && letter <= 'Z') tiled += order.back();
    }
    const Origin origin = order.size() == 5 ? Origin::NCDHW : Origin::NCHW;
    const auto hasTile = [&](char letter) { return std::ranges::count(*tiles, letter, &Tile::letter) > 0; };
    const auto isMarked = [&](const Tile& tile) { return tiled.find(tile.letter) != std::string::npos; };
    if (!std::ranges::is_permutation(order, nameOf(origin)) || !std::ranges::all_of(tiled, hasTile) ||
        !std::ranges::all_of(*tiles, isMarked)) {
        return std::nullopt;
    }

    const auto build = [order, tiled, tiles = *tiles](MappingBuilder& b, const Tiling&) {
        for (const char letter : order) {
            if (tiled.find(letter) == std::string::npos) {
                b.whole(letter);
            } else {
                b.tiles(b.axis(letter), cellsAlong(tiles, letter));
            }
        }
        for (size_t i = 0; i < tiles.size(); ++i) {
            b.inTile(b.axis(tiles[i].letter), tiles[i].extent,
                     cellsAlong(std::span(tiles).subspan(i + 1), tiles[i].letter));
        }
    };
    return Format::Definition{std::string(tag), "", tiles->empty() ? Format::Family::Plain : Format::Family::Channels,
                              origin, build};
}

}  // namespace tilescope
