#include "core/formats/hdf5_lzf.h"

#include <hdf5.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace tilescope::h5 {
namespace {

/// The stream is a list of pieces. The top three bits of a piece's first byte are a length. If that is 0, the other
/// bits count the literal bytes that follow. If not, they start a distance back into the result, to repeat from.
/// Empty if the stream is damaged.
std::vector<uint8_t> lzfExpanded(std::span<const uint8_t> packed) {
    constexpr size_t kLongRepeat = 7;
    std::vector<uint8_t> plain;
    for (auto next = packed.begin(); next != packed.end();) {
        size_t length = *next >> 5;
        const size_t low = *next++ & 31;
        const size_t needed = length == 0 ? low + 1 : length == kLongRepeat ? 2 : 1;
        if (std::cmp_less(packed.end() - next, needed)) return {};
        if (length == 0) {
            const auto literals = std::exchange(next, next + static_cast<ptrdiff_t>(needed));
            plain.insert(plain.end(), literals, next);
            continue;
        }
        if (length == kLongRepeat) length += *next++;
        const size_t distance = (low << 8) + *next++ + 1;
        if (distance > plain.size()) return {};
        // Byte by byte, since a repeat may reach into itself.
        for (size_t left = length + 2; left > 0; --left) plain.push_back(plain[plain.size() - distance]);
    }
    return plain;
}

size_t filterLzf(unsigned flags, size_t /*count*/, const unsigned* /*parameters*/, size_t bytes, size_t* capacity,
                 void** buffer) {
    if ((flags & H5Z_FLAG_REVERSE) == 0) return 0;
    const std::vector<uint8_t> plain = lzfExpanded({static_cast<const uint8_t*>(*buffer), bytes});
    auto* kept = static_cast<uint8_t*>(H5allocate_memory(plain.size(), false));
    if (kept == nullptr) return 0;
    std::ranges::copy(plain, kept);
    H5free_memory(std::exchange(*buffer, kept));
    return *capacity = plain.size();
}

}  // namespace

void registerLzf() {
    constexpr H5Z_filter_t kLzf = 32000;
    const H5Z_class2_t filter{H5Z_CLASS_T_VERS, kLzf, 0, 1, "lzf", nullptr, nullptr, filterLzf};
    H5Zregister(&filter);
}

}  // namespace tilescope::h5
