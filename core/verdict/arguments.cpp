#include "core/verdict/arguments.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace tilescope {
namespace {

/// These say where and how a value is kept, and not what it is.
bool isHousekeeping(const Call& call, const Argument& argument) {
    const auto names = [&](std::string_view word) { return argument.port.name.find(word) != std::string::npos; };
    constexpr std::array kWords{"device",        "dtype",     "inplace",     "non_blocking", "async_op",
                                "requires_grad", "use_cache", "return_dict", "output_"};
    // A shape can be said in several ways, and the output's is compared anyway.
    constexpr std::array kFunctions{"to", "type", "reshape", "view", "expand"};
    return argument.mayDiffer || std::ranges::any_of(kWords, names) ||
           std::ranges::count(kFunctions, call.function()) > 0;
}

bool agree(const Call& call, const Argument& own, const Argument& golden, bool isSharded) {
    constexpr double kMaskFill = -1e4;
    constexpr double kFloat32Rounding = 1e-6;
    const std::optional<double> a = own.number();
    const std::optional<double> b = golden.number();
    if (!a || !b) return own.value == golden.value;
    if (*a == *b || (std::isnan(*a) && std::isnan(*b)) || (*a <= kMaskFill && *b <= kMaskFill)) return true;
    if (!std::holds_alternative<int64_t>(own.value) || !std::holds_alternative<int64_t>(golden.value))
        return std::isfinite(*b) && std::abs(*a - *b) <= kFloat32Rounding * std::abs(*b);
    // An axis may be counted from either end.
    const bool hasShape = !call.operands.empty() && call.operands.front().shape;
    return isSharded || (hasShape && (*a < 0) != (*b < 0) &&
                         std::abs(*a - *b) == static_cast<double>(call.operands.front().shape->rank()));
}

}  // namespace

std::optional<std::pair<const Argument*, const Argument*>> findDifferingArgument(const Call& own, const Call& golden,
                                                                                 bool isSharded) {
    for (size_t place = 0; place < own.arguments.size(); ++place) {
        const Argument& argument = own.arguments[place];
        const bool isAtSamePlace = place < golden.arguments.size() && golden.arguments[place].port == argument.port;
        const auto twin = isAtSamePlace ? golden.arguments.begin() + static_cast<ptrdiff_t>(place)
                                        : std::ranges::find(golden.arguments, argument.port, &Argument::port);
        if (twin == golden.arguments.end() || twin->mayDiffer || agree(own, argument, *twin, isSharded)) continue;
        if (!isHousekeeping(own, argument)) return std::pair(&argument, &*twin);
    }
    return std::nullopt;
}

}  // namespace tilescope
