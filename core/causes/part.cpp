// One side is the start, the end or one equal chunk of the other.

#include "core/causes/rules.h"
#include "core/expression/indexing.h"
#include "core/steps/moving.h"

namespace tilescope {
namespace {

constexpr int64_t kMostChunks = 4096;
constexpr int64_t kMostShards = 64;

/// With axes of size 1 dropped in front, or added where the two first differ, so that it has the other's rank.
Shape shapeBeside(const Shape& shape, const Shape& other) {
    std::vector<int64_t> extents = shape.extents();
    while (extents.size() > other.rank() && extents.front() == 1) extents.erase(extents.begin());
    while (extents.size() < other.rank()) extents.insert(std::ranges::mismatch(extents, other.extents()).in1, 1);
    return Shape(extents);
}

std::string partText(const Evidence& evidence, const Box& box, size_t axis, int64_t chunks, const std::string& gain) {
    const Shape& held = evidence.held->shape();
    std::vector<std::string> ranges;
    for (size_t each = 0; each < box.size(); ++each) {
        if (box[each].size() < held[each])
            ranges.push_back(phrase("{} {} of {}", axisName(evidence, each), box[each].text(), grouped(held[each])));
    }
    const std::string where = joined(ranges, translated(", "));
    const bool isStart = box[axis].begin == 0;
    if (!evidence.holdsExpected)
        return isStart ? phrase("Expected is the start of actual ({}), as in a padded buffer; cutting off the rest {}.",
                                where, gain)
                       : phrase("Expected is a part of actual ({}); cutting off the rest {}.", where, gain);
    const bool isShard = chunks > 1 && chunks <= kMostShards && box[axis].size() > 1;
    return isShard ? phrase(
                         "Actual is chunk {} of expected's {}, counting from 0 ({}), as one rank's shard is; "
                         "cutting that out {}.",
                         box[axis].begin / box[axis].size(), chunks, where, gain)
                   : phrase("Actual is only a part of expected ({}); cutting off the rest {}.", where, gain);
}

}  // namespace

std::optional<Finding> findPart(const Evidence& evidence) {
    const Shape& held = evidence.held->shape();
    const Shape& wanted = evidence.shape();
    if (held.count() <= wanted.count()) return std::nullopt;
    // A flat buffer holds the other side's values in their order.
    const Shape part = held.rank() == 1 ? Shape{wanted.count()} : shapeBeside(wanted, held);
    if (part.rank() != held.rank() || !std::ranges::equal(part.extents(), held.extents(), std::less_equal()))
        return std::nullopt;
    const auto axis =
        static_cast<size_t>(std::ranges::mismatch(part.extents(), held.extents()).in1 - part.extents().begin());
    const bool hasChunks = held[axis] % part[axis] == 0 && held.count() / held[axis] == part.count() / part[axis];
    const int64_t chunks = hasChunks ? held[axis] / part[axis] : 1;

    Peek peek(evidence.held);
    Index starts;
    for (int64_t chunk = 0; chunk < std::min(chunks, kMostChunks); ++chunk) starts.push_back(chunk * part[axis]);
    starts.push_back(held[axis] - part[axis]);
    for (const int64_t start : starts) {
        Box box = wholeBox(part);
        box[axis] = {start, start + part[axis]};
        const Move move = [&](const Index& at) { return held.offsetOf(indexInBox(box, wanted.offsetOf(at))); };
        if (!supportOf(evidence, peek, move, start == 0 ? 0 : std::log2(starts.size()))) continue;
        const auto left = remainderOf(evidence, sliceOf(evidence.held, box));
        if (!left) return std::nullopt;
        std::string view = "x" + subscriptOf(box, held);
        if (part.squeezed() != wanted.squeezed()) view += fmt::format(".reshape({})", joined(wanted.extents(), ", "));
        return mendedBy(Expression::parse(view), evidence,
                        {Finding::Kind::Part,
                         partText(evidence, box, axis, chunks, gainText(evidence, *left)),
                         {{"axis", static_cast<int64_t>(axis)}}});
    }
    return std::nullopt;
}

}  // namespace tilescope
