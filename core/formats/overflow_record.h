#pragma once

#include "core/formats/tensor_file.h"

namespace tilescope {

/// An overflow that a device noticed.
struct Overflow {
    std::string unit;  ///< "AIV", "SDMA", or in the older form "AI Core" and "L2 atomic add".
    uint64_t model = 0;
    uint64_t stream = 0;
    uint64_t task = 0;
    std::optional<uint64_t> status;
    std::optional<uint64_t> context;
    std::optional<uint64_t> thread;
};

/// Decodes the float status that an `Opdebug` dump has as an output. Throws if it has neither known form.
std::vector<Overflow> decodeFloatStatus(std::string_view bytes);

/// Those of all the outputs of such a dump.
std::vector<Overflow> readOverflows(const TensorFile& file);

}  // namespace tilescope
