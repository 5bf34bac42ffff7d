#include "core/findings/clues.h"

#include "core/base/language.h"
#include "core/base/median.h"
#include "core/base/text.h"
#include "core/causes/trends.h"
#include "core/evidence/rows.h"
#include "core/evidence/words.h"
#include "core/findings/extremes.h"
#include "core/number/number_text.h"

namespace tilescope {
namespace {

using ClueKind = Finding::Kind;
using SpecimenTest = std::function<bool(const Specimen&)>;

/// A clue about the mismatches that pass a test, if those are at least a share of them. The text takes their number.
std::optional<Finding> clueOfShare(const Evidence& evidence, double least, const SpecimenTest& test,
                                   const std::function<std::string(const std::string&)>& textOf) {
    constexpr size_t kLeastTelling = 8;
    const Sample& mismatches = evidence.mismatches;
    const size_t count = mismatches.countIf(test);
    if (count < (least > 0 ? kLeastTelling : 1) ||
        static_cast<double>(count) < least * static_cast<double>(mismatches.specimens.size()))
        return std::nullopt;
    return Finding{
        .kind = ClueKind::Clue, .message = textOf(shareText(mismatches, count)), .example = mismatches.firstIf(test)};
}

std::optional<Finding> clueOfNonFinite(const Evidence& evidence) {
    const Comparison& comparison = evidence.comparison;
    if (comparison.nonFiniteMismatches == 0) return std::nullopt;
    return Finding{.kind = ClueKind::Clue,
                   .message = phrase("A NaN or an infinity is at {} of the {} mismatches.",
                                     grouped(comparison.nonFiniteMismatches), grouped(comparison.mismatches)),
                   .example = comparison.worst.front().index};
}

/// A kernel with a wider output may still have worked in float16.
std::optional<Finding> clueOfRange(const Evidence& evidence) {
    const DType own = evidence.pair.a->dtype();
    const DType dtype = bitsOf(own) <= 16 && own != DType::BFloat16 ? own : DType::Float16;
    if (own == DType::Bool || evidence.isComplex() || (isInteger(own) && dtype != own)) return std::nullopt;
    const auto [lowest, highest] = rangeOf(dtype);

    const auto isBeyond = [low = lowest, high = highest](double value) {
        return std::isfinite(value) && (value < low || value > high);
    };
    return clueOfShare(
        evidence, 0, [&](const Specimen& each) { return isBeyond(each.b.real()) && !isBeyond(each.a.real()); },
        [&](const std::string& share) {
            return phrase("{}: expected exceeds {}'s range there.", share, nameOf(dtype));
        });
}

std::optional<Finding> clueOfZeroRows(const Evidence& evidence) {
    if (!hasRows(evidence) || evidence.shape().count() == evidence.shape().extents().back()) return std::nullopt;
    const auto isZero = [](std::span<const double> row) {
        return std::ranges::all_of(row, [](double value) { return value == 0; });
    };
    try {
        const auto hasZero = [](const Specimen& each) { return each.a == 0.0 || each.b == 0.0; };
        if (std::ranges::none_of(wrongRows(evidence, 48, hasZero),
                                 [&](const RowPair& row) { return isZero(row.a) != isZero(row.b); }))
            return std::nullopt;
    } catch (const SearchTooLong&) {
        return std::nullopt;
    }
    std::array<std::atomic<int64_t>, 2> counts{};
    forEachRow(evidence, [&](std::span<double> a, std::span<double> b) {
        if (isZero(a)) ++counts[0];
        if (isZero(b)) ++counts[1];
    });

    if (counts[0] == counts[1]) return std::nullopt;
    const int64_t rows = evidence.shape().count() / evidence.shape().extents().back();
    return Finding{ClueKind::Clue,
                   phrase("Of {} rows, the number that are all zero is {} in actual, and {} in expected.",
                          grouped(rows), grouped(counts[0]), grouped(counts[1]))};
}

std::optional<Finding> clueOfDiagonal(const Evidence& evidence) {
    const size_t rank = evidence.shape().rank();
    if (rank < 2 || evidence.mismatches.population < 16) return std::nullopt;
    // Mismatches in a few rows or columns lie on one side of it by accident.
    for (const size_t axis : {rank - 2, rank - 1}) {
        if (evidence.mismatches.countsAlong(axis).size() < 6) return std::nullopt;
    }
    // With a cache there are more keys than queries, and the diagonal ends in the last corner.
    const int64_t cached = std::max<int64_t>(evidence.shape()[rank - 1] - evidence.shape()[rank - 2], 0);
    for (const int64_t offset : {int64_t{0}, cached}) {
        for (const int64_t side : {1, -1, 0}) {
            const auto lies = [&](const Specimen& each) {
                return std::clamp<int64_t>(each.index[rank - 1] - each.index[rank - 2] - offset, -1, 1) == side;
            };
            // It says nothing if most elements lie there, or if all others are zero.
            const size_t others =
                evidence.all.countIf([&](const Specimen& each) { return each.isLive() && !lies(each); });
            if (5 * others < 2 * evidence.all.countIf(&Specimen::isLive)) continue;
            const std::string where = side == 0  ? translated("on")
                                      : side > 0 ? translated("above")
                                                 : translated("below");
            if (auto clue = clueOfShare(evidence, 0.9, lies, [&](const std::string& share) {
                    return offset == 0 ? phrase("{} lie {} the diagonal.", share, where)
                                       : phrase("{} lie {} the diagonal that ends in the last corner.", share, where);
                }))
                return clue;
        }
    }
    return std::nullopt;
}

/// The usual error in each quarter of an axis, if it rises or falls throughout.
std::optional<std::pair<double, double>> trendAlong(const Evidence& evidence, size_t axis) {
    constexpr size_t kLeastInQuarter = 24;
    std::array<std::vector<double>, 4> errors;
    for (const Specimen& each : evidence.all.specimens) {
        if (each.isFinite() && each.isLive())
            errors[4 * each.index[axis] / evidence.shape()[axis]].push_back(std::abs(each.a - each.b));
    }
    std::array<double, 4> usual{};
    std::ranges::transform(errors, usual.begin(), median<double>);
    const auto rises = [](double one, double next) { return next > 1.1 * one; };
    const bool isSteady = (rises(usual[0], usual[1]) && rises(usual[1], usual[2]) && rises(usual[2], usual[3]) &&
                           usual[3] > 2 * usual[0]) ||
                          (rises(usual[3], usual[2]) && rises(usual[2], usual[1]) && rises(usual[1], usual[0]) &&
                           usual[0] > 2 * usual[3]);
    const bool isSure =
        std::ranges::all_of(errors, [&](const auto& quarter) { return quarter.size() >= kLeastInQuarter; });
    return isSteady && isSure ? std::optional(std::pair(usual[0], usual[3])) : std::nullopt;
}

std::optional<Finding> clueOfGrowth(const Evidence& evidence) {
    for (size_t axis = 0; axis < evidence.shape().rank(); ++axis) {
        const auto trend = trendAlong(evidence, axis);
        if (!trend) continue;
        return Finding{
            ClueKind::Clue,
            phrase("The error {} along the {} axis: its median is about {} in the first quarter, and {} in the last.",
                   trend->second > trend->first ? translated("grows") : translated("shrinks"), axisName(evidence, axis),
                   numberText(trend->first, 2), numberText(trend->second, 2))};
    }
    return std::nullopt;
}

/// By the exact counts along each axis: the one that leaves most of itself clean at its two ends.
std::optional<Finding> clueOfBounds(const Evidence& evidence) {
    std::optional<Finding> best;
    double leastShare = 0.8;
    for (size_t axis = 0; const AxisCounts& counts : evidence.comparison.profile.logical()) {
        const auto isHit = [](int64_t count) { return count > 0; };
        const int64_t first = std::ranges::find_if(counts.counts, isHit) - counts.counts.begin();
        const int64_t end = counts.counts.rend() - std::find_if(counts.counts.rbegin(), counts.counts.rend(), isHit);
        const Range hit = Range{first * counts.binSize, end * counts.binSize}.within({0, counts.extent});
        const double share = static_cast<double>(hit.size()) / static_cast<double>(counts.extent);
        const bool isNoAccident = static_cast<double>(evidence.mismatches.population - 2) * std::log2(share) < -10;
        if (share < leastShare && isNoAccident) {
            leastShare = share;
            best = {.kind = ClueKind::Clue,
                    .message = phrase("No mismatch lies outside {} {} of {}.", axisName(evidence, axis), hit.text(),
                                      grouped(counts.extent)),
                    .example = evidence.firstMismatch()};
        }
        ++axis;
    }
    return best;
}

/// As where a mask has kept its value, or one tile was added twice.
std::optional<Finding> clueOfFactor(const Evidence& evidence) {
    std::vector<double> ratios;
    for (const Specimen& each : evidence.mismatches.specimens) {
        if (const double ratio = each.a.real() / each.b.real(); std::isnormal(ratio)) ratios.push_back(ratio);
    }
    const double factor = median(std::move(ratios));
    const double allowed = std::min(2 * evidence.tolerance.rtol + 1e-6, std::abs(factor - 1) / 16) * std::abs(factor);
    return clueOfShare(
        evidence, 0.6,
        [&](const Specimen& each) { return std::abs(each.a - factor * each.b) < allowed * std::abs(each.b); },
        [&](const std::string& share) {
            return std::abs(factor + 1) < allowed ? phrase("{} differ only in their sign.", share)
                                                  : phrase("{} are {} times expected.", share, numberText(factor));
        });
}

std::optional<Finding> clueOfValue(const Evidence& evidence) {
    if (!followsTheValue(evidence)) return std::nullopt;
    return Finding{ClueKind::Clue, translated("Where expected's values are alike, their errors mostly are too.")};
}

std::optional<Finding> clueOfLikeness(const Evidence& evidence) {
    const Metrics& metrics = evidence.comparison.metrics;
    if (evidence.wrongShare() < 0.5 || evidence.mismatches.population < 16 || !(metrics.cosine > 0.25) ||
        !(metrics.relL2 > 0.1) || !(metrics.stdB > 0))
        return std::nullopt;
    return Finding{
        ClueKind::Clue,
        phrase("The sides still resemble each other (cosine {}), and actual's spread is {} times expected's.",
               numberText(metrics.cosine.value_or(0), 3),
               numberText(metrics.stdA.value_or(0) / metrics.stdB.value_or(1), 3))};
}

std::optional<Finding> clueOfZeros(const Evidence& evidence) {
    if (auto clue = clueOfShare(
            evidence, 0.6, [](const Specimen& each) { return each.a == 0.0; },
            [](const std::string& share) { return phrase("{} are zero in actual.", share); }))
        return clue;
    return clueOfShare(
        evidence, 0.6, [](const Specimen& each) { return each.b == 0.0; },
        [](const std::string& share) { return phrase("{} are zero in expected.", share); });
}

std::optional<Finding> clueOfDirection(const Evidence& evidence) {
    if (evidence.isComplex()) return std::nullopt;
    const std::array<std::pair<SpecimenTest, const char*>, 4> directions{
        {{[](const Specimen& each) { return each.a.real() > each.b.real(); }, translatable("too high")},
         {[](const Specimen& each) { return each.a.real() < each.b.real(); }, translatable("too low")},
         {[](const Specimen& each) { return std::abs(each.a) > std::abs(each.b); }, translatable("too far from zero")},
         {[](const Specimen& each) { return std::abs(each.a) < std::abs(each.b); }, translatable("too near to zero")}}};
    for (const auto& direction : directions) {
        const auto textOf = [&](const std::string& share) {
            return phrase("{} are {} in actual.", share, translated(direction.second));
        };
        if (auto clue = clueOfShare(evidence, kNearlyAll, direction.first, textOf)) return clue;
    }
    return std::nullopt;
}

Finding clueOfWorst(const Evidence& evidence) {
    const WorstElement& worst = evidence.comparison.worst.front();
    const std::string opening = evidence.mismatches.population == 1
                                    ? translated("The one mismatch")
                                    : phrase("The worst of the {} mismatches", grouped(evidence.mismatches.population));
    return {
        .kind = ClueKind::Clue,
        .message = phrase("{} is at {}, where actual is {} and expected is {}.", opening,
                          evidence.pair.a->layout().elementText(worst.index), valueText(worst.a), valueText(worst.b)),
        .example = worst.index};
}

struct ClueRule {
    std::optional<Finding> (*find)(const Evidence&);
    std::vector<ClueKind> saidBy;  ///< Beside one of these findings it would add nothing.
};

using enum Finding::Kind;
const std::array<ClueRule, 11> kClueRules{{
    {clueOfNonFinite, {NonFinite}},
    {clueOfRange, {Saturated}},
    {clueOfZeroRows, {TailBlock, Tile}},
    {clueOfDiagonal, {TailBlock, Tile, Slice, Block}},
    {clueOfGrowth, {TailBlock, Tile, Slice, Block}},
    {clueOfBounds, {TailBlock, Tile, Slice, Block, Repeated}},
    {clueOfFactor, {Constant}},
    {clueOfValue, {Constant, Clamped, Saturated, Steps}},
    {clueOfZeros, {Constant, Clamped}},
    {clueOfDirection, {TailBlock, Tile, Slice, Periodic, Block, Constant, Clamped, Saturated, Steps, NonFinite}},
    {clueOfLikeness,
     {TailBlock, Tile, Slice, Periodic, Block, Constant, Clamped, Repeated, Saturated, Steps, NonFinite, Unrelated}},
}};

}  // namespace

void addClues(const Evidence& evidence, Findings& findings) {
    constexpr int64_t kMostClues = 3;
    const Findings known = findings;
    for (const auto& [find, saidBy] : kClueRules) {
        const auto saysIt = [&, &saidBy = saidBy](const Finding& finding) {
            return std::ranges::count(saidBy, finding.kind) > 0;
        };
        if (std::ranges::count_if(findings, &Finding::isClue) == kMostClues) return;
        if (std::ranges::any_of(known, saysIt)) continue;
        if (std::optional<Finding> clue = find(evidence)) findings.push_back(std::move(*clue));
    }
    if (findings.empty()) findings.push_back(clueOfWorst(evidence));
}

Finding clueOfCounts(const Shape& actual, const Shape& expected) {
    const int64_t a = actual.count();
    const int64_t b = expected.count();
    if (a == b) return {ClueKind::Clue, phrase("Both sides have {} elements.", grouped(a))};
    if (b > 0 && a > 0 && a % b == 0)
        return {ClueKind::Clue, phrase("Actual has {} times as many elements as expected.", grouped(a / b))};
    if (a > 0 && b > 0 && b % a == 0)
        return {ClueKind::Clue, phrase("Expected has {} times as many elements as actual.", grouped(b / a))};
    return {ClueKind::Clue, phrase("Actual has {} elements, and expected has {}.", grouped(a), grouped(b))};
}

}  // namespace tilescope
