// One side has taken rows from the other side's elements at a pitch that is longer than a row.

#include "core/causes/rules.h"
#include "core/steps/moving.h"

namespace tilescope {
namespace {

constexpr int64_t kLongestPitchedRow = 1 << 16;

struct PitchSearch {
    const Evidence& evidence;
    Peek& a;
    Peek& b;
    int64_t length;
    bool isActualPitched;

    int64_t count() const { return evidence.shape().count(); }

    /// A few elements from `first` on rule out most pitches.
    bool mayFit(int64_t pitch, int64_t first) const {
        int misses = 0;
        for (int64_t offset = first; offset < std::min(first + 12, count()); ++offset) {
            const int64_t dense = offset / length * pitch + offset % length;
            if (dense >= count()) break;
            const bool isNear = isActualPitched ? evidence.isNear(a.at(offset), b.at(dense))
                                                : evidence.isNear(a.at(dense), b.at(offset));
            if (!isNear && ++misses > 1) return false;
        }
        return true;
    }

    std::optional<int64_t> placeInActual(int64_t pitch, const Index& at) const {
        const int64_t offset = evidence.shape().offsetOf(at);
        const auto [own, other] = isActualPitched ? std::pair(pitch, length) : std::pair(length, pitch);
        if (offset % own >= length || offset / own >= count() / pitch) return std::nullopt;
        return offset / own * other + offset % own;
    }

    std::optional<Finding> runFrom(int64_t first) const {
        // At least a quarter of the elements must be left to check.
        for (int64_t pitch = length + 1; count() / pitch >= 2 && 4 * (count() / pitch) * length >= count(); ++pitch) {
            if (!mayFit(pitch, first)) continue;
            const auto support = supportOf(
                evidence, a, [&](const Index& at) { return placeInActual(pitch, at); }, std::log2(6 * length));
            if (support) return confirmed(pitch, *support);
        }
        return std::nullopt;
    }

    std::optional<Finding> confirmed(int64_t pitch, const Support& support) const {
        const int64_t rows = count() / pitch;
        const auto rowsOf = [&](const ArrayPtr& side, int64_t step) {
            return sliceOf(reshaped(sliceOf(reshaped(side, {count()}), {{0, rows * step}}), {rows, step}),
                           {{0, rows}, {0, length}});
        };
        const auto [actual, expected] = isActualPitched ? std::pair(pitch, length) : std::pair(length, pitch);
        // The side that has skipped nothing still holds the gaps.
        const auto left = remainderOf(evidence, {rowsOf(evidence.pair.a, expected), rowsOf(evidence.pair.b, actual)},
                                      support.mismatches);
        if (!left) return std::nullopt;
        return Finding{
            Finding::Kind::WrongStride,
            phrase("Actual has read its rows {} elements apart, where expected's lie {} apart.", actual, expected) +
                overlapText(rows * length, *left),
            {{"off_by", actual - expected}}};
    }
};

}  // namespace

std::optional<Finding> findWrongStride(const Evidence& evidence) {
    const Shape& shape = evidence.shape();
    if (evidence.wrongShare() < 0.2) return std::nullopt;
    Peek a(evidence.pair.a);
    Peek b(evidence.pair.b);
    // The first row is the same at any pitch.
    if (!evidence.isNear(a.at(0), b.at(0))) return std::nullopt;
    const int64_t first = shape.offsetOf(evidence.firstMismatch().value_or(Index(shape.rank())));
    int64_t length = 1;
    for (size_t axis = shape.rank(); axis-- > 1;) {
        length *= shape[axis];
        if (shape[axis] == 1 || 3 * length > shape.count() || length > kLongestPitchedRow ||
            first > shape.count() / 8 + 2 * length)
            continue;
        for (const bool isActualPitched : {false, true}) {
            if (auto finding = PitchSearch{evidence, a, b, length, isActualPitched}.runFrom(std::max(first, length)))
                return finding;
        }
    }
    return std::nullopt;
}

}  // namespace tilescope
