#include "core/findings/by_kernel_tile.h"

#include <set>

#include "core/base/language.h"
#include "core/base/text.h"
#include "core/evidence/words.h"
#include "core/findings/confinement.h"

namespace tilescope {
namespace {

using KeyOfTile = std::function<int64_t(int64_t)>;

/// The fullest tiles, until they hold nearly all the mismatches, and any others that are as full.
Index wrongTilesOf(const KernelTiles& tiles, int64_t total) {
    Index wrong;
    for (int64_t tile = 0; tile < tiles.count(); ++tile) {
        if (tiles.mismatchesIn(tile) > 0) wrong.push_back(tile);
    }
    const auto densityOf = [&](int64_t tile) {
        return static_cast<double>(tiles.mismatchesIn(tile)) / static_cast<double>(volumeOf(tiles.boxOf(tile)));
    };
    std::ranges::stable_sort(wrong, std::greater(), [&](int64_t tile) { return tiles.mismatchesIn(tile); });
    const double usual = densityOf(wrong.front());
    Index kept;
    for (int64_t explained = 0; const int64_t tile : wrong) {
        if (static_cast<double>(explained) >= kNearlyAll * static_cast<double>(total) && 4 * densityOf(tile) < usual)
            continue;
        explained += tiles.mismatchesIn(tile);
        kept.push_back(tile);
    }
    std::ranges::sort(kept);
    return kept;
}

Index keysOf(const Index& tiles, const KeyOfTile& keyOf) {
    std::set<int64_t> keys;
    for (const int64_t tile : tiles) keys.insert(keyOf(tile));
    return {keys.begin(), keys.end()};
}

/// The keys of the wrong tiles, if most tiles with those keys are wrong, some have other keys, and chance would not do
/// it.
std::optional<Index> keysThatTell(const KernelTiles& tiles, const Index& wrong, const KeyOfTile& keyOf) {
    const Index keys = keysOf(wrong, keyOf);
    int64_t alike = 0;
    for (int64_t tile = 0; tile < tiles.count(); ++tile) alike += std::ranges::binary_search(keys, keyOf(tile)) ? 1 : 0;
    const bool tells = alike < tiles.count() && 4 * std::ssize(wrong) >= 3 * alike &&
                       (wrong.size() >= 2 * keys.size() || std::ssize(wrong) == alike);
    return tells ? std::optional(keys) : std::nullopt;
}

std::optional<std::string> tilesText(const KernelTiles& tiles, const Index& wrong) {
    const std::string all = grouped(tiles.count());
    if (tiles.tiling().cores > 1) {
        if (const auto cores = keysThatTell(tiles, wrong, std::bind_front(&KernelTiles::coreOf, &tiles)))
            return phrase("only in the tiles of core {} (tile {} of {})", runsText(*cores), runsText(wrong), all);
        if (const auto turns = keysThatTell(tiles, wrong, std::bind_front(&KernelTiles::turnOf, &tiles));
            turns && wrong.size() > 2)
            return phrase("in the tiles that the cores take in round {}, counting from 0 (tile {} of {})",
                          runsText(*turns), runsText(wrong), all);
    }
    const auto isPartial = [&](int64_t tile) { return volumeOf(tiles.boxOf(tile)) < tiles.tile().count() ? 1 : 0; };
    if (wrong.size() > 1 && keysOf(wrong, isPartial) == Index{1} && 2 * std::ssize(wrong) <= tiles.count())
        return phrase("in partial tiles at the edge (tile {} of {})", runsText(wrong), all);
    if (2 * std::ssize(wrong) > tiles.count() || runCount(wrong) > 8) return std::nullopt;
    const std::string text = phrase("in the kernel's tile {} of {}", runsText(wrong), all);
    return tiles.tiling().cores
               ? phrase("{}, on core {}", text, runsText(keysOf(wrong, std::bind_front(&KernelTiles::coreOf, &tiles))))
               : text;
}

}  // namespace

std::optional<Finding> findKernelTiles(const Evidence& evidence, const KernelTiles& tiles) {
    int64_t total = 0;
    for (int64_t tile = 0; tile < tiles.count(); ++tile) total += tiles.mismatchesIn(tile);
    if (total == 0) return std::nullopt;
    const Index wrong = wrongTilesOf(tiles, total);
    int64_t explained = 0;
    int64_t cells = 0;
    for (const int64_t tile : wrong) {
        explained += tiles.mismatchesIn(tile);
        cells += volumeOf(tiles.boxOf(tile));
    }
    const std::optional<std::string> where = tilesText(tiles, wrong);
    if (!where) return std::nullopt;
    const bool isSpread = static_cast<double>(explained) >= kSpread * static_cast<double>(cells);
    const std::string share = total == 1 ? translated("The one mismatch lies")
                              : explained == total
                                  ? phrase("All {} mismatches lie", grouped(total))
                                  : phrase("{} of the {} mismatches lie", grouped(explained), grouped(total));
    Finding finding{
        isSpread ? Finding::Kind::Tile : Finding::Kind::Clue, phrase("{} {}.", share, *where), {{"tiles", wrong}}};
    if (const int64_t excused = evidence.mismatches.population - total; excused > 0)
        finding.message += phrase(" That leaves aside {} more that the baseline excuses.", grouped(excused));
    if (tiles.tiling().cores) finding.figures["cores"] = keysOf(wrong, std::bind_front(&KernelTiles::coreOf, &tiles));
    finding.example = evidence.mismatches.firstIf(
        [&](const Specimen& each) { return std::ranges::binary_search(wrong, tiles.tileOf(each.index)); });
    return finding;
}

}  // namespace tilescope
