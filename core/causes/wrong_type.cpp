// Actual's bits are those of another type.

#include "core/causes/rereading.h"
#include "core/causes/rules.h"

namespace tilescope {

std::optional<Finding> findType(const Evidence& evidence) {
    constexpr double kChoices = 3;
    constexpr double kFewestTries = 8;
    const Tensor* actual = Rereading::actualOf(evidence);
    if (actual == nullptr || isComputed(*actual) || evidence.isComplex()) return std::nullopt;
    for (const DTypeTraits& other : allDTypes()) {
        // Between two integer types it would be a value that has wrapped around, which is no fault of the reading.
        if (other.bits != bitsOf(actual->dtype) || other.dtype == actual->dtype || isComplex(other.dtype) ||
            (isInteger(other.dtype) && isInteger(actual->dtype)))
            continue;
        const ArrayPtr retyped = elementsOf({other.dtype, actual->layout, actual->bytes});
        // A default tolerance follows the type.
        const Comparison comparison{
            .tolerance = Tolerance::resolve(evidence.tolerance.given(), {retyped, evidence.pair.b}, evidence.survey),
            .samples = evidence.comparison.samples};
        const Evidence underOther(evidence.pair, evidence.survey, comparison, evidence.task);
        Peek cells(retyped);
        const Move stay = [&](const Index& at) { return evidence.shape().offsetOf(at); };
        // Small values read as another type are about zero, so only the expected values that are not zero can tell.
        const auto isNotZero = [&](const Specimen& each) { return !underOther.isNear(0, each.b.real()); };
        if (!supportOf(underOther, cells, stay, kChoices) || triesOf(underOther, cells, stay, isNotZero) < kFewestTries)
            continue;
        if (const auto left = remainderOf(underOther, retyped)) {
            return Finding{.kind = Finding::Kind::WrongType,
                           .message = phrase("Actual's bits are those of {}, not of {}; reading them so {}.",
                                             other.name, nameOf(actual->dtype), gainText(underOther, *left)),
                           .remedy = ReadOptions{.dtype = other.dtype}};
        }
    }
    return std::nullopt;
}

}  // namespace tilescope
