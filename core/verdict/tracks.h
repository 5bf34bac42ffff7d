#pragma once

#include "core/verdict/run_result.h"

namespace tilescope {

/// A track before it has calls: the places of the two runs that meet in it.
struct PlacePair {
    std::optional<uint32_t> actual;
    std::optional<uint32_t> expected;
    uint16_t sharers = 1;
    uint16_t share = 0;
};

/// Steps and ranks pair by their numbers, and all ranks meet a golden of one rank that holds the whole model. One that
/// is left without a partner gets a note.
std::vector<PlacePair> pairPlaces(const Run& actual, const Run& expected, std::vector<Problem>& notes);

/// The calls of a place of msprobe, which lie side by side.
std::span<const Call> callsAt(const Run& run, uint32_t place);

}  // namespace tilescope
