// One side is the other after a reshape and a transposition, perhaps with padding.

#include "core/causes/digit_search.h"
#include "core/causes/rules.h"

namespace tilescope {
namespace {

std::string rearrangementText(const Evidence& evidence, const Digits& digits, const std::string& gain) {
    const Shape& stored = evidence.held->shape();
    const bool isFlat = digits.shape != evidence.shape();
    const Axes axes = isFlat ? Axes() : evidence.pair.b->axes();
    const std::string pattern = "'" + digits.patternOf(axes, stored) + "'" + digits.paddingText(axes);
    if (digits.keepsOrder() && digits.cells == digits.shape.count())
        return phrase("Actual has expected's values in their order, but in another shape; a reshape {}.", gain);
    if (const std::optional<Shape> padded = isFlat ? std::nullopt : digits.paddedShape()) {
        return evidence.holdsExpected
                   ? phrase("Expected is actual padded to {}; undoing that {}.", padded->text(), gain)
                   : phrase("Actual is expected padded to {}; undoing that {}.", padded->text(), gain);
    }
    if (evidence.holdsExpected) return phrase("Expected is actual rearranged as {}; undoing that {}.", pattern, gain);
    return isFlat ? phrase("Actual is expected, flattened and rearranged as {}; undoing that {}.", pattern, gain)
                  : phrase("Actual is expected rearranged as {}; undoing that {}.", pattern, gain);
}

}  // namespace

std::optional<Finding> findRearrangement(const Evidence& evidence) {
    // Even the smallest exchange of digits moves half of the elements.
    if (evidence.wrongShare() < 0.2) return std::nullopt;
    Peek stored(evidence.held);
    Peek plain(evidence.pair.b);
    const Shape& wanted = evidence.shape();
    std::optional<Remainder> left;
    int passesLeft = 2;
    const auto accepts = [&](const Digits& digits) {
        const Move move = [&](const Index& at) { return digits.offsetOf(digits.shape.indexAt(wanted.offsetOf(at))); };
        if (!supportOf(evidence, stored, move, 2 * static_cast<double>(digits.digits.size()))) return false;
        if (passesLeft-- == 0) throw SearchTooLong();
        left = remainderOf(evidence, digits.viewOf(stored.shape(), wanted));
        return left.has_value();
    };
    // A reshape may have cut across the axes. In smooth values, only the strict tolerance tells neighbours apart.
    for (const Tolerance& tolerance : {evidence.tolerance, evidence.loose()}) {
        for (const Shape& shape : {wanted, Shape{wanted.count()}}) {
            const std::optional<Digits> digits = searchDigits(stored, plain, shape, tolerance, accepts);
            if (!digits || !left) continue;
            return mendedBy(
                digits->viewOf(stored.shape(), wanted), evidence,
                {Finding::Kind::Rearranged, rearrangementText(evidence, *digits, gainText(evidence, *left))});
        }
    }
    return std::nullopt;
}

}  // namespace tilescope
