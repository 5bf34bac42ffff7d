#include "core/check/mistakes.h"

#include <set>

#include "core/base/text.h"
#include "core/check/search.h"

namespace tilescope {
namespace {

using ops::Mistake;

/// Where a block of terms may start or end.
std::vector<int64_t> bordersOf(int64_t length) {
    constexpr int64_t kMostBlocks = 256;
    int64_t block = length <= 32 ? 1 : (length <= 128 ? 8 : 16);
    while (length / block > kMostBlocks) block *= 2;
    std::set<int64_t> borders{length, length - 1, length / 8 * 8, length / 16 * 16, length / 32 * 32};
    for (int64_t border = 0; border < length; border += block) borders.insert(border);
    return {borders.begin(), borders.end()};
}

class MistakeSearch {
public:
    MistakeSearch(const Hypothesis& hypothesis, const Failure& failure, Probes& probes, const Task& task)
        : hypothesis_(hypothesis), failure_(failure), probes_(probes), task_(task) {}

    std::optional<Finding> run() {
        if (failure_.comparison != nullptr) plain_ = probes_.fitOf(hypothesis_.references(), task_);
        const ops::Operator& definition = *hypothesis_.definition;
        const ops::Slips slips =
            definition.slips == nullptr || !plain_ ? ops::Slips() : definition.slips(hypothesis_.call);
        const auto isUsual = [&](const ops::Attribute& attribute) {
            return mayBeWrong(attribute) && forEachGuess(freeing(attribute), [&](const Hypothesis& other) {
                       return reproduces(other, attribute);
                   });
        };
        const auto isSlip = [&](const ops::Slip& slip) { return reproduces(hypothesis_.with(slip), slip); };
        const auto isFitted = [&](const ops::Attribute& attribute) {
            return mayBeWrong(attribute) && attribute.fittedWithin &&
                   reproduces(withFitted(freeing(attribute), attribute, probes_, task_), attribute);
        };
        if (std::ranges::any_of(definition.attributes, isUsual) || !plain_) return found_;
        if (std::ranges::none_of(slips, isSlip) && std::ranges::none_of(definition.attributes, isFitted))
            tryPartialSum();
        return found_;
    }

private:
    bool mayBeWrong(const ops::Attribute& attribute) const {
        return attribute.mistake != Mistake::None && hypothesis_.call.attributes.isGiven(attribute.name);
    }
    Hypothesis freeing(const ops::Attribute& attribute) const {
        return hypothesis_.with(hypothesis_.call.attributes.without(attribute.name));
    }

    bool reproduces(const Hypothesis& other, const ops::Attribute& attribute) {
        if (!other.call.attributes.has(attribute.name)) return false;
        const std::string& given = hypothesis_.call.attributes.textOf(attribute.name);
        const std::string& value = other.call.attributes.textOf(attribute.name);
        return value != given && reproduces(other, ops::Slip{attribute.mistake, phrase("with {} {}, and not {}",
                                                                                       attribute.name, value, given)});
    }

    /// The error at a few elements is the sum of the terms between two borders, which their running totals give away.
    void tryPartialSum() {
        Hypothesis linear = hypothesis_;
        linear.tail.activation = ops::Activation::None;
        const ops::Reference whole = linear.references().front();
        if (whole.summed < 2) return;
        const std::vector<int64_t> borders = bordersOf(whole.summed);
        const auto sumOf = [&](Range terms) {
            return probes_.fitAtSpot(linear.with(ops::Slip{Mistake::PartialSum, {}, 0, {terms}}).references(), task_)
                .value_or(Fit());
        };
        const Fit none = sumOf({});
        std::vector<std::vector<double>> totals{none.expected};
        for (size_t border = 1; border < borders.size(); ++border) {
            std::vector<double> total = sumOf({borders[border - 1], borders[border]}).expected;
            if (total.size() != none.expected.size()) return;
            for (size_t i = 0; i < total.size(); ++i) total[i] += totals.back()[i] - none.expected[i];
            totals.push_back(std::move(total));
        }
        std::tuple<double, size_t, size_t, double> best{HUGE_VAL, 0, 0, 0};
        for (size_t first = 0; first < borders.size(); ++first) {
            for (size_t end = first + 1; end < borders.size(); ++end) {
                for (const double sign : {-1.0, 1.0})
                    best = std::min(best, {residueOf(none.actual, totals, first, end, sign), first, end, sign});
            }
        }
        const auto [residue, first, end, sign] = best;
        const Range terms{borders[first], borders[end]};
        if (terms.size() == whole.summed) return;
        const ops::Slip slip =
            sign < 0 ? ops::Slip{Mistake::PartialSum,
                                 phrase("if terms {} of {} are left out of each sum", terms.text(), whole.summed),
                                 0,
                                 {{0, terms.begin}, {terms.end, whole.summed}}}
                     : ops::Slip{Mistake::PartialSum,
                                 phrase("if terms {} of {} are added twice", terms.text(), whole.summed),
                                 0,
                                 {{0, whole.summed}, terms}};
        reproduces(hypothesis_.with(slip), slip);
    }

    double residueOf(const std::vector<double>& actual, const std::vector<std::vector<double>>& totals, size_t first,
                     size_t end, double sign) const {
        double residue = 0;
        for (size_t i = 0; i < actual.size(); ++i) {
            const double sum = totals.back()[i] + sign * (totals[end][i] - totals[first][i]);
            residue += std::abs(actual[i] - ops::activated(hypothesis_.tail.activation, sum, hypothesis_.tail.slope));
        }
        return residue;
    }

    /// A narrow sum that rounds the other way once stays a step off.
    static bool isCloseEnough(const ops::Slip& slip, int64_t mismatches, int64_t before) {
        return mismatches == 0 || (slip.mistake == Mistake::NarrowAccumulator && 20 * mismatches <= before);
    }

    bool reproduces(const Hypothesis& other, const ops::Slip& slip) {
        constexpr int kMostWholeTries = 2;
        if (wholeTries_ == kMostWholeTries) return false;
        try {
            const ops::References references = other.references();
            if (const std::optional<Fit> spot = probes_.fitAtSpot(references, task_);
                plain_ && (!spot || 8 * spot->mismatches > spot->cells))
                return false;
            const std::optional<Fit> fit = probes_.fitOf(references, task_);
            if (!fit || !isCloseEnough(slip, fit->mismatches, plain_ ? plain_->mismatches : 0)) return false;
            ++wholeTries_;
            return std::ranges::any_of(references, [&](const ops::Reference& reference) {
                return reference.output == failure_.output && confirm(reference, slip);
            });
        } catch (const Error&) {
            return false;  // The operands do not allow this mistake.
        }
    }

    bool confirm(const ops::Reference& reference, const ops::Slip& slip) {
        Finding finding{.kind = Finding::Kind::Mistake,
                        .message = phrase("This is what {} gives {}.", failure_.type, slip.how),
                        .mistake = std::string(nameOf(slip.mistake))};
        // Rounding term by term is many times slower than the product, so for a large one the probes must do.
        constexpr int64_t kMostSlowTerms = int64_t{1} << 26;
        if (slip.mistake == Mistake::NarrowAccumulator &&
            reference.shape.count() > kMostSlowTerms / std::max<int64_t>(reference.summed, 1)) {
            constexpr int64_t kTelling = 20;
            if (plain_ && plain_->mismatches >= kTelling) found_ = std::move(finding);
            return found_.has_value();
        }
        const Tensor& actual = failure_.actual;
        const std::optional<Layout> layout = layoutBeside(reference.layout(), actual.layout);
        if (!layout) return false;
        const auto [values, leeway] = probes_.standard().applied(reference).stored(actual.dtype, task_);
        Pair pair(actual, Tensor{values.dtype, *layout, values.bytes});
        const Comparison comparison = compareWithLeeway(
            pair, leeway, survey(pair, task_), probes_.standard().toleranceFor(reference, actual.dtype), task_);
        const Comparison* const plain = failure_.comparison;
        if (!isCloseEnough(slip, comparison.mismatches, plain == nullptr ? 0 : plain->mismatches)) return false;
        // Where the reference only just fails, many a small change would only just pass.
        constexpr int64_t kBeyondChance = 1000;
        const bool isMuchCloser = plain == nullptr || plain->nonFiniteMismatches > 0 ||
                                  plain->mismatches >= std::min(kBeyondChance, plain->count / 4) ||
                                  comparison.metrics.rmse.value_or(0) < plain->metrics.rmse.value_or(0) / 2;
        if (!isMuchCloser) return false;
        finding.mistaken = pair.b;
        found_ = std::move(finding);
        return true;
    }

    const Hypothesis& hypothesis_;
    const Failure& failure_;
    Probes& probes_;
    const Task& task_;
    std::optional<Fit> plain_;
    int wholeTries_ = 0;
    std::optional<Finding> found_;
};

}  // namespace

std::optional<Finding> findMistake(const Hypothesis& hypothesis, const Failure& failure, Probes& probes,
                                   const Task& task) {
    try {
        const Task silent{task.cancelled};
        return MistakeSearch(hypothesis, failure, probes, silent).run();
    } catch (const Error&) {
        return std::nullopt;  // A search may refuse what the definition takes.
    }
}

}  // namespace tilescope
