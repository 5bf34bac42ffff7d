#pragma once

#include <algorithm>
#include <vector>

namespace tilescope {

/// The upper of the two middle values if their number is even, and 0 if there are none. They must not be NaN.
template <class Value>
Value median(std::vector<Value> values) {
    if (values.empty()) return 0;
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

}  // namespace tilescope
