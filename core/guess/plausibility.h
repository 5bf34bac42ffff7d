#pragma once

#include "core/tensor/tensor.h"

namespace tilescope {

/// From 0 to 1: how much shorter a flat tensor's values can be written than its bytes, by a code that expects
/// magnitudes to cluster as measured ones do. Under the right type they cluster; under a wrong one they scatter.
double plausibilityOf(const Tensor& flat);

/// Whether 16-bit cells are float16 or bfloat16, if their codes show it. Either can make plausible values of the other.
/// But where an exponent begins, steps double, and with them the values to each code: every 128 codes in bfloat16, and
/// only every 1,024 in float16.
std::optional<DType> halfTypeOf(const Tensor& flat);

/// How many bytes at the start of a flat tensor do not look like its values. `lead` more lie before it, and count.
int64_t headerBytesOf(const Tensor& flat, int64_t lead);

}  // namespace tilescope
