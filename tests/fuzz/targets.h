#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tilescope::test {

/// A parser under test. On any bytes it returns, or throws an Error, which `run` catches.
struct FuzzTarget {
    std::string_view name;
    void (*parse)(std::string_view bytes);
    /// Sound inputs, for a target whose format only the program itself can write.
    std::vector<std::string> (*seeds)() = nullptr;

    void run(std::string_view bytes) const;
};

std::span<const FuzzTarget> fuzzTargets();

}  // namespace tilescope::test
