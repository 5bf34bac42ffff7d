#include "core/view/search.h"

#include <atomic>
#include <cmath>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/number/cast.h"

namespace tilescope {
namespace {

template <class Value, class Visit>
void scanAs(const Cells& cells, int64_t count, const Query& query, const Visit& visit) {
    constexpr int64_t kBatch = 1024;
    const bool wantsNaN = query.kind == Query::Kind::NaN;
    const bool wantsInfinity = query.kind == Query::Kind::Infinite;
    const auto low = static_cast<Value>(query.low);
    const auto high = static_cast<Value>(query.high);
    std::array<Value, kBatch> batch;
    for (int64_t first = 0; first < count; first += kBatch) {
        const std::span values(batch.data(), std::min(kBatch, count - first));
        decode(cells.dtype, cells.values.data() + first * cellBytes(cells.dtype), values);
        for (size_t i = 0; i < values.size(); ++i) {
            const Value value = values[i];
            if (wantsNaN ? isNaN(value) : (wantsInfinity ? std::isinf(realOf(value)) : value >= low && value <= high))
                visit(first + i);
        }
    }
}

/// Calls `visit` with the number of each hit in the box, in order.
template <class Visit>
void scan(const Array& field, const Box& box, const Query& query, const Visit& visit) {
    const Cells cells = field.read(box);
    const int64_t count = volumeOf(box);
    if (query.kind != Query::Kind::Mismatch) {
        return isWideInteger(cells.dtype) ? scanAs<Wide>(cells, count, query, visit)
                                          : scanAs<double>(cells, count, query, visit);
    }
    for (int64_t cell = 0; cell < count; ++cell) {
        if ((cells.markAt(cell) & kMismatch) != 0) visit(cell);
    }
}

/// The offset of the first or the last hit in some boxes.
std::optional<int64_t> nearestIn(const Array& field, const Query& query, const std::vector<Box>& within, bool forward,
                                 const Task& task) {
    std::vector<Box> boxes;
    for (const Box& box : within) {
        const Pieces pieces = field.piecesOf(box);
        for (int64_t number = 0; number < pieces.count(); ++number) boxes.push_back(pieces[number]);
    }
    std::vector<int64_t> hits(boxes.size(), -1);
    parallelFor(std::ssize(boxes), task, [&](int64_t number) {
        int64_t nearest = -1;
        scan(field, boxes[number], query, [&](int64_t cell) { nearest = nearest < 0 || !forward ? cell : nearest; });
        if (nearest >= 0) hits[number] = field.shape().offsetOf(indexInBox(boxes[number], nearest));
    });
    std::erase(hits, -1);
    if (hits.empty()) return std::nullopt;
    return forward ? std::ranges::min(hits) : std::ranges::max(hits);
}

Wide boundIn(std::string_view text, std::string_view whole) {
    const auto value = parseWide(text);
    if (!value || isNaN(*value))
        throw Error("'{}' is nothing to find; type a value, a range such as 1..2 or >3, nan or inf", whole);
    return *value;
}

/// The nearest value beyond `bound` that the search can tell from it.
Wide justBeyond(Wide bound, double toward, DType dtype) {
    const double near = realOf(bound);
    return isWideInteger(dtype) && near == std::trunc(near) ? bound + std::copysign(1.0, toward)
                                                            : std::nextafter(near, toward);
}

}  // namespace

Query Query::parse(std::string_view text, DType dtype) {
    const std::string lower = lowerCase(trimmed(text));
    const std::string_view typed = lower;
    if (typed == "nan") return {Kind::NaN};
    if (typed == "inf" || typed == "infinity") return {Kind::Infinite};
    if (const size_t dots = typed.find(".."); dots != std::string_view::npos) {
        const auto [low, high] =
            std::minmax({boundIn(typed.substr(0, dots), text), boundIn(typed.substr(dots + 2), text)});
        return {Kind::Between, low, high};
    }
    if (typed.starts_with('>') || typed.starts_with('<')) {
        const bool inclusive = typed.substr(1).starts_with('=');
        const double toward = typed.starts_with('>') ? HUGE_VAL : -HUGE_VAL;
        const Wide bound = boundIn(typed.substr(inclusive ? 2 : 1), text);
        const auto [low, high] = std::minmax<Wide>({inclusive ? bound : justBeyond(bound, toward, dtype), toward});
        return {Kind::Between, low, high};
    }
    Wide value = boundIn(typed, text);
    if (!isInteger(dtype)) {
        // A value that the type cannot come near must not turn into a search for zero or infinity.
        const double rounded = roundedTo(dtype, static_cast<double>(value));
        if (magnitudeOf(rounded - value) <= magnitudeOf(value) / 16) value = rounded;
    }
    return {Kind::Between, value, value};
}

std::optional<Index> findNext(const Array& field, const Query& query, const std::optional<Index>& from,
                              Direction direction, const Task& task) {
    const int64_t count = field.shape().count();
    const bool forward = direction == Direction::Forward;
    const int64_t start = from ? field.shape().offsetOf(*from) + (forward ? 1 : 0) : 0;
    std::array<Range, 2> halves{Range{start, count}, Range{0, start}};
    if (!forward) std::swap(halves[0], halves[1]);
    // Hits tend to be near each other, so the first looks are short.
    int64_t reach = int64_t{1} << 14;
    int64_t searched = 0;
    for (Range rest : halves) {
        while (rest.size() > 0) {
            const Range near =
                rest.within(forward ? Range{rest.begin, rest.begin + reach} : Range{rest.end - reach, rest.end});
            if (const auto hit =
                    nearestIn(field, query, boxesOfRange(field.shape(), near), forward, {task.cancelled, {}}))
                return field.shape().indexAt(*hit);
            rest = forward ? Range{near.end, rest.end} : Range{rest.begin, near.begin};
            reach = std::min(4 * reach, int64_t{1} << 26);
            searched += near.size();
            task.report(static_cast<double>(searched) / static_cast<double>(count));
        }
    }
    return std::nullopt;
}

std::optional<Index> findIn(const Array& field, const Query& query, const Box& box, const Task& task) {
    const auto hit = nearestIn(field, query, {box}, true, task);
    return hit ? std::optional(field.shape().indexAt(*hit)) : std::nullopt;
}

int64_t countHits(const Array& field, const Query& query, const Task& task) {
    const Pieces pieces = field.piecesOf(wholeBox(field.shape()));
    std::atomic<int64_t> total = 0;
    parallelFor(pieces.count(), task, [&](int64_t number) {
        int64_t hits = 0;
        scan(field, pieces[number], query, [&](int64_t) { ++hits; });
        total += hits;
    });
    return total;
}

}  // namespace tilescope
