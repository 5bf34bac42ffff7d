#pragma once

#include "core/base/language.h"
#include "core/base/text.h"
#include "core/evidence/finding.h"
#include "core/evidence/words.h"

namespace tilescope {

// Each rule has a file of its own, and causes.cpp lists them in order.

std::optional<Finding> findInversion(const Evidence& evidence);
std::optional<Finding> findPart(const Evidence& evidence);
std::optional<Finding> findSwap(const Evidence& evidence);
std::optional<Finding> findLayout(const Evidence& evidence);
std::optional<Finding> findType(const Evidence& evidence);
std::optional<Finding> findRearrangement(const Evidence& evidence);
/// By up to half of an axis, and by more.
std::optional<Finding> findNearShift(const Evidence& evidence);
std::optional<Finding> findFarShift(const Evidence& evidence);
std::optional<Finding> findPermutation(const Evidence& evidence);
std::optional<Finding> findWrongStride(const Evidence& evidence);
std::optional<Finding> findClamp(const Evidence& evidence);
std::optional<Finding> findConstant(const Evidence& evidence);
std::optional<Finding> findRepetition(const Evidence& evidence);
std::optional<Finding> findOneLine(const Evidence& evidence);
std::optional<Finding> findLinePerIndex(const Evidence& evidence);
std::optional<Finding> findRotation(const Evidence& evidence);
std::optional<Finding> findSteps(const Evidence& evidence);
std::optional<Finding> findSameMembers(const Evidence& evidence);
std::optional<Finding> findNoise(const Evidence& evidence);
std::optional<Finding> findUnrelated(const Evidence& evidence);

/// Whether actual is of whole numbers, and never off by more than 1.
bool isWithinOneStep(const Evidence& evidence);

/// ":, :, ", for a subscript of the third axis.
inline std::string wholeAxesText(size_t count) {
    std::string text;
    while (count-- > 0) text += ":, ";
    return text;
}

/// A finding whose view is for the side that `held` is.
inline Finding mendedBy(const Expression& view, const Evidence& evidence, Finding finding) {
    finding.views[evidence.holdsExpected ? 1 : 0] = view;
    return finding;
}

}  // namespace tilescope
