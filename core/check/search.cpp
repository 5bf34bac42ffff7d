#include "core/check/search.h"

#include <cstring>
#include <numeric>

#include "core/base/median.h"
#include "core/base/text.h"

namespace tilescope {
namespace {

constexpr int64_t kMostHypotheses = 2048;
/// A hypothesis further off than this explains nothing.
constexpr double kUnrelated = 0.4;

/// Computes each box once, for all the tails behind it. It is for one thread.
ops::Reference remembering(ops::Reference reference) {
    using Known = std::vector<std::pair<Box, ops::Computed>>;
    reference.compute = [own = reference.compute, width = cellBytes(reference.dtype),
                         known = std::make_shared<Known>()](const Box& box, const Task& task) {
        auto found = std::ranges::find(*known, box, &Known::value_type::first);
        if (found == known->end()) found = known->emplace(found, box, own(box, task));
        const auto copyOf = [&](const Buffer& cells, int64_t bytes) {
            if (!cells) return Buffer();
            Buffer copy(volumeOf(box) * bytes);
            std::memcpy(copy.data(), cells.data(), volumeOf(box) * bytes);
            return copy;
        };
        return ops::Computed(copyOf(found->second.values, width), copyOf(found->second.leeway, sizeof(double)));
    };
    return reference;
}

double withDigits(double value, int digits) {
    return parseReal(fmt::format("{:.{}g}", value, digits)).value_or(value);
}

std::vector<ops::Tail> tailsFor(const Fit& fit) {
    using enum ops::Activation;
    std::vector<ops::Tail> tails{{.activation = Relu}, {.activation = Relu6}};
    // The others add a rounding, which would excuse an error that is only just too large.
    constexpr double kGross = 8;
    if (fit.worst < kGross) return tails;
    for (const ops::Activation activation : {Sigmoid, Tanh, Gelu, TanhGelu, Swish})
        tails.push_back({.activation = activation});
    std::vector<double> slopes;
    for (size_t i = 0; i < fit.actual.size(); ++i) {
        if (fit.expected[i] < 0) slopes.push_back(fit.actual[i] / fit.expected[i]);
    }
    const double slope = median(slopes);
    for (const int digits : {2, 4}) {
        if (slope > 1e-4 && withDigits(slope, 2) <= 0.5) tails.push_back({{}, LeakyRelu, withDigits(slope, digits)});
    }
    return tails;
}

class Search {
public:
    Search(bool mayBeFused, Probes& probes, const Task& task) : mayBeFused_(mayBeFused), probes_(probes), task_(task) {}

    /// True once it is over.
    bool tryAll(const Hypothesis& base) {
        return forEachPlacement(base, [&](const Hypothesis& placed) {
            return attempting([&] {
                return forEachGuess(placed,
                                    [&](const Hypothesis& guess) { return attempting([&] { return tryOne(guess); }); });
            });
        });
    }

    /// A real number that is none of the usual ones can still be read off the output.
    void fitNumbers() {
        if (!closest_ || closest_->second.passes()) return;
        const Hypothesis base = closest_->first;
        for (const ops::Attribute& attribute : base.definition->attributes) {
            if (!attribute.fittedWithin || base.call.attributes.isGiven(attribute.name)) continue;
            const Hypothesis fitted = withFitted(base, attribute, probes_, task_);
            if (const std::optional<Fit> fit = probes_.fitOf(fitted.references(), task_)) note(fitted, *fit);
        }
    }

    Searched result(const Problem& otherwise) const {
        const bool isNearlyRight = best_ && 10 * best_->second.mismatches <= best_->second.cells;
        if (count_ > kMostHypotheses && !isNearlyRight) {
            throw Error(
                "more than {} sets of attributes fit its shapes, and those that were tried do not give its output",
                kMostHypotheses)
                .advising({{Setting::Attribute}, translated("give {} {}"), "NAME=VALUE"});
        }
        if (best_) return {best_->first, best_->second, closest_->first};
        if (misshapen_) return {*misshapen_, std::nullopt, *misshapen_};
        throw Error(refusal_.empty() ? otherwise : refusal_);
    }

private:
    template <class Work>
    bool attempting(const Work& work) {
        try {
            return work();
        } catch (const Error& error) {
            if (refusal_.empty()) refusal_ = error.problem();
            return false;
        }
    }

    /// Whether the best so far gives most elements, and not just zeros. Then its activation is known.
    bool matchesMostly() const {
        return best_ &&
               2 * (best_->second.mismatches + std::ranges::count(best_->second.actual, 0)) < best_->second.cells;
    }

    bool tryOne(const Hypothesis& guess) {
        task_.check();
        if (++count_ > kMostHypotheses) return true;
        const bool hasActivation = matchesMostly();
        ops::References heads = guess.heads();
        const bool takesTail = mayBeFused_ && !heads.front().isExact && guess.call.outputs.size() == 1 &&
                               !isInteger(guess.call.outputs[0].dtype);
        if (!takesTail && guess.tail.addend.bytes) return false;
        if (takesTail) std::ranges::transform(heads, heads.begin(), remembering);
        const std::optional<Fit> fit = probes_.fitOf(guess.finished(heads), task_);
        if (!fit && !misshapen_) misshapen_ = guess;
        if (!fit || note(guess, *fit)) return fit.has_value();
        if (!takesTail) return false;
        Hypothesis fused = guess;
        return std::ranges::any_of(hasActivation ? std::vector{best_->first.tail} : tailsFor(*fit),
                                   [&](const ops::Tail& tail) {
                                       fused.tail.activation = tail.activation;
                                       fused.tail.slope = tail.slope;
                                       const std::optional<Fit> own = probes_.fitOf(fused.finished(heads), task_);
                                       return own && note(fused, *own);
                                   });
    }

    /// A later one must do clearly better, or a real fault could tip the choice.
    bool note(const Hypothesis& hypothesis, const Fit& fit) {
        // It may only leave the wrong elements undefined.
        if (matchesMostly() && fit.undefined > best_->second.undefined) return false;
        if (!closest_ || fit.passes() ||
            (hypothesis.tail.activation == ops::Activation::None && fit.distance < closest_->second.distance))
            closest_ = {hypothesis, fit};
        if (!best_ || fit.passes() || fit.distance < std::min(0.8 * best_->second.distance, kUnrelated))
            best_ = {hypothesis, fit};
        return fit.passes();
    }

    bool mayBeFused_;
    Probes& probes_;
    const Task& task_;
    int64_t count_ = 0;
    std::optional<std::pair<Hypothesis, Fit>> best_, closest_;
    std::optional<Hypothesis> misshapen_;
    Problem refusal_;
};

}  // namespace

Searched searchHypotheses(std::span<const Hypothesis> bases, bool mayBeFused, Probes& probes, const Task& task) {
    Search search(mayBeFused, probes, task);
    const ops::Operator& definition = *bases.front().definition;
    const size_t inputs = bases.front().call.inputs.size();
    const bool mayAdd =
        mayBeFused && inputs > definition.leastInputs && definition.mostInputs != ops::Operator::kAnyNumber;
    const auto tryAdding = [&](Hypothesis base) {
        base.tail.addend = base.call.inputs.back();
        base.call.inputs.pop_back();
        return search.tryAll(base);
    };
    if (std::ranges::none_of(bases, [&](const Hypothesis& base) { return search.tryAll(base); }) &&
        !(mayAdd && std::ranges::any_of(bases, tryAdding)))
        search.fitNumbers();
    return search.result(phrase("expected the inputs of {} ({}), found {}{}", definition.types.front(),
                                translated(definition.inputNames), inputs, ""));
}

Hypothesis withFitted(const Hypothesis& base, const ops::Attribute& attribute, Probes& probes, const Task& task) {
    const auto with = [&](double logarithm, int digits) {
        return base.with(
            base.call.attributes.without(attribute.name)
                .guessing({{std::string(attribute.name), fmt::format("{:.{}g}", std::exp(logarithm), digits)}}));
    };
    const auto errorAt = [&](double logarithm) {
        const ops::References references = with(logarithm, 9).references();
        std::optional<Fit> known = probes.fitAtSpot(references, task);
        if (!known || known->cells == 0) known = probes.fitOf(references, task);
        const Fit fit = known.value_or(Fit());
        return std::transform_reduce(fit.actual.begin(), fit.actual.end(), fit.expected.begin(), 0.0, std::plus(),
                                     [](double a, double b) { return std::abs(a - b); });
    };
    // A coarse grid finds the valley, and halving the step finds its floor.
    constexpr int kSteps = 10;
    const auto [least, most] = attribute.fittedWithin.value_or(std::pair(1.0, 1.0));
    double step = std::log(most / least) / kSteps;
    std::pair best(HUGE_VAL, std::log(least));
    for (int i = 0; i <= kSteps; ++i)
        best = std::min(best, {errorAt(std::log(least) + i * step), std::log(least) + i * step});
    for (int round = 0; round < 14; ++round) {
        step /= 2;
        const double middle = best.second;
        for (const double next : {middle - step, middle + step}) best = std::min(best, {errorAt(next), next});
    }
    for (const int digits : {2, 4}) {
        if (const std::optional<Fit> fit = probes.fitOf(with(best.second, digits).references(), task);
            fit && fit->passes())
            return with(best.second, digits);
    }
    return with(best.second, 6);
}

}  // namespace tilescope
