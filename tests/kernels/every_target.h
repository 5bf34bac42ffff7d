#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace tilescope::test {

/// Runs a test once for each instruction set that both the build and the machine have.
class EveryTarget : public testing::TestWithParam<int64_t> {
protected:
    void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
    void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

}  // namespace tilescope::test

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name
#define ON_EVERY_TARGET(Suite)                                                                  \
    class Suite : public EveryTarget {};                                                        \
    INSTANTIATE_TEST_SUITE_P(On, Suite, testing::ValuesIn(hwy::SupportedAndGeneratedTargets()), \
                             [](const auto& target) { return hwy::TargetName(target.param); })
// NOLINTEND(bugprone-macro-parentheses)
