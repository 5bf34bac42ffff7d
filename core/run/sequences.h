#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace tilescope {

/// The places at which two sequences hold the same things in the same order, as `diff` finds them among lines. Its time
/// grows with their length. Past a few hundred differences in a row it may miss some matches.
std::vector<std::pair<size_t, size_t>> alignSequences(std::span<const uint64_t> left, std::span<const uint64_t> right);

}  // namespace tilescope
