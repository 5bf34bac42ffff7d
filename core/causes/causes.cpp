#include "core/causes/causes.h"

#include "core/causes/rules.h"

namespace tilescope {
namespace {

bool anyShapes(const Evidence& evidence) {
    return evidence.mismatches.population >= 2;
}

bool otherShapes(const Evidence& evidence) {
    return !evidence.linesUp();
}

bool oneShape(const Evidence& evidence) {
    return evidence.linesUp();
}

/// Whole numbers that are off by 1 fit all kinds of arithmetic, and mean rounding.
bool beyondOneStep(const Evidence& evidence) {
    return evidence.linesUp() && !isWithinOneStep(evidence);
}

struct Rule {
    std::optional<Finding> (*find)(const Evidence&);
    bool (*suits)(const Evidence&);
};

constexpr auto kRules = std::to_array<Rule>({
    // An inverted causal mask is nearly its own transpose, so this comes first.
    {findInversion, oneShape},
    // Right values in the wrong place.
    {findPart, otherShapes},
    {findSwap, anyShapes},
    {findLayout, anyShapes},
    {findType, oneShape},
    {findRearrangement, anyShapes},
    {findNearShift, oneShape},
    {findPermutation, oneShape},
    {findWrongStride, oneShape},
    // One wrong step in the arithmetic.
    {findClamp, beyondOneStep},
    {findConstant, beyondOneStep},
    {findRepetition, beyondOneStep},
    // It checks so few slices that another order of them, or a repetition, may look like it.
    {findFarShift, oneShape},
    {findOneLine, beyondOneStep},
    {findLinePerIndex, beyondOneStep},
    {findRotation, oneShape},
    {findSteps, oneShape},
    {findSameMembers, oneShape},
    // No step at all.
    {findNoise, oneShape},
    {findUnrelated, oneShape},
});

}  // namespace

std::optional<Finding> findCause(const Evidence& evidence) {
    const TaskScope scope(evidence.task);
    for (const auto& [find, suits] : kRules) {
        if (!suits(evidence)) continue;
        try {
            std::optional<Finding> finding = find(evidence);
            if (finding && !finding->example) finding->example = evidence.firstMismatch();
            if (finding) return finding;
        } catch (const SearchTooLong&) {
            continue;
        }
    }
    return std::nullopt;
}

}  // namespace tilescope
