#pragma once

#include <gmock/gmock.h>

#include "tests/support/fixtures.h"

namespace tilescope {

inline void PrintTo(const Shape& shape, std::ostream* out) {  // NOLINT(readability-identifier-naming)
    *out << shape.text();
}

namespace test {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr double kInf = std::numeric_limits<double>::infinity();
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

/// Matches a text that holds all of the words.
template <class... Words>
auto mentions(const Words&... words) {
    return testing::AllOf(HasSubstr(words)...);
}

}  // namespace test
}  // namespace tilescope
