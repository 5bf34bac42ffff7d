#pragma once

#include "core/check/check_dump.h"
#include "tests/support/fixtures.h"

namespace tilescope::test {

/// One run of an operator, as PyTorch has computed it.
struct TorchCase {
    std::string name;  ///< "Conv2D.padded".
    CheckOptions options;
    std::vector<Tensor> inputs;
    std::vector<Tensor> outputs;

    Path dump(const Scratch& scratch) const { return scratch.dump(name + ".1.5.1700000000000001", inputs, outputs); }
    std::string label() const { return name.substr(name.find('.') + 1); }
};

/// Returns what a script prints. It has `torch`, `F`, `r(shape…)` for noise in
/// float64, `h(shape…)` for noise that float16 holds, and `attend(q, k, v, hidden, scale)` by heads.
std::string runTorch(const Scratch& scratch, std::string_view script);
/// Runs such a script, which calls `case(name, attributes, inputs, outputs…)`.
std::vector<TorchCase> torchCases(const Scratch& scratch, std::string_view script);

}  // namespace tilescope::test
