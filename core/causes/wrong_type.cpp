// Actual's bits are those of another type.

#include "core/causes/rereading.h"
#include "core/causes/rules.h"

namespace tilescope {
namespace {

/// A default tolerance follows the type. One that the user has given stays.
Tolerance toleranceAfter(const Evidence& evidence, const ArrayPtr& retyped) {
    const Tolerance usual = Tolerance::resolve({}, evidence.pair, evidence.survey);
    const auto ifGiven = [](double value, double byDefault) {
        return value == byDefault ? std::nullopt : std::optional(value);
    };
    return Tolerance::resolve(
        {ifGiven(evidence.tolerance.rtol, usual.rtol), ifGiven(evidence.tolerance.atol, usual.atol)},
        {retyped, evidence.pair.b}, evidence.survey);
}

/// Small values read as another type are about zero, so only the expected values that are not zero can tell.
bool matchesBesideZeros(const Evidence& evidence, Peek& cells) {
    constexpr int64_t kFewest = 8;
    constexpr int64_t kMost = 96;
    int64_t tried = 0;
    int64_t misses = 0;
    for (const Specimen& each : evidence.all.specimens) {
        if (evidence.isNear(0, each.b.real())) continue;
        misses += !evidence.isNear(cells.at(evidence.shape().offsetOf(each.index)), each.b.real());
        if (++tried == kMost || 10 * misses > kMost) break;
    }
    return tried >= kFewest && 10 * misses <= tried;
}

}  // namespace

std::optional<Finding> findType(const Evidence& evidence) {
    constexpr double kChoices = 3;
    const Tensor* actual = Rereading::actualOf(evidence);
    if (actual == nullptr || isComputed(*actual) || evidence.isComplex()) return std::nullopt;
    for (const DTypeTraits& other : allDTypes()) {
        // Between two integer types it would be a value that has wrapped around, which is no fault of the reading.
        if (other.bits != bitsOf(actual->dtype) || other.dtype == actual->dtype || isComplex(other.dtype) ||
            (isInteger(other.dtype) && isInteger(actual->dtype)))
            continue;
        const ArrayPtr retyped = elementsOf({other.dtype, actual->layout, actual->bytes});
        const Comparison comparison{.tolerance = toleranceAfter(evidence, retyped),
                                    .samples = evidence.comparison.samples};
        const Evidence underOther(evidence.pair, evidence.survey, comparison, evidence.task);
        Peek cells(retyped);
        const Move stay = [&](const Index& at) { return evidence.shape().offsetOf(at); };
        if (!supportOf(underOther, cells, stay, kChoices) || !matchesBesideZeros(underOther, cells)) continue;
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
