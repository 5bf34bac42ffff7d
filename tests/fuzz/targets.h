#pragma once

#include <span>
#include <string_view>

namespace tilescope::test {

/// A parser under test. On any bytes it returns, or throws an Error, which `run` catches.
struct FuzzTarget {
    std::string_view name;
    void (*parse)(std::string_view bytes);

    void run(std::string_view bytes) const;
};

std::span<const FuzzTarget> fuzzTargets();

}  // namespace tilescope::test
