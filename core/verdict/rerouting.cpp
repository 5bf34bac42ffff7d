#include "core/verdict/rerouting.h"

#include "core/base/median.h"

namespace tilescope {

void Rerouting::spreadToAll() {
    if (leftOut_.any()) leftOut_.addAll();
}

void Rerouting::noteInput(const Operand& input) {
    if (input.shape && input.shape->rank() == 3) activations_ = *input.shape;
}

Rerouting::Tokens Rerouting::noteChoice(const std::optional<Choices>& choices) {
    usesSameExperts_ = choices && choices->usesSameExperts;
    scores_.reset();
    return choices && !choices->isBeyondRounding ? Tokens{choices->rerouted, choices->tokens} : Tokens();
}

Rerouting::Tokens Rerouting::findInRows(const Gap& gap, double inherited, double allowed, PairOpener& opener) {
    constexpr size_t kFewestToJudge = 8;
    if (!scores_ || gap.nonFinite > 0 || leftOut_.all()) return {};
    Tokens tokens{.among = std::ssize(gap.rows)};
    try {
        const std::optional<Pair> scores =
            opener.open(result_.pairs[*std::exchange(scores_, std::nullopt)]).lineup.pair;
        const Shape shape = scores ? scores->a->shape() : Shape();
        if (shape.rank() == 0 || shape.count() != tokens.among * shape.extents().back()) return {};
        // An expert of little weight moves its token by less than the allowance, and the next layer makes more of it.
        const double usual = std::min(3 * std::max<double>(median(gap.rows), inherited), allowed);
        for (int64_t token = 0; token < tokens.among; ++token) {
            if (gap.rows[token] <= usual) continue;
            if (mayBeRerouted(*scores, token)) {
                tokens.numbers.push_back(token);
            } else if (gap.rows[token] > allowed) {
                return {};
            }
        }
    } catch (const Error&) {
        return {};  // It was read a moment ago, so it is being written, and the pair is judged as it stands.
    }
    return gap.rows.size() > kFewestToJudge && 2 * tokens.numbers.size() > gap.rows.size() ? Tokens() : tokens;
}

void Rerouting::noteRoutedCall(const CallResult& call) {
    const std::vector<Operand>& operands = result_.callOf(call).operands;
    if (operands.empty() || operands.back().file || leftOut_.all()) return;
    if (call.actual && call.expected) {
        const std::vector<Operand>& golden = (*result_.expected)[*call.expected].operands;
        if (golden.empty() || golden.back().shape == operands.back().shape) return;
    }
    leftOut_.addAll();
    if (firstPlace_.empty()) firstPlace_ = result_.labelOf(call.parent ? result_.calls[*call.parent] : call);
}

void Rerouting::leaveOut(const Tokens& tokens, const CallResult& call) {
    for (const int64_t token : tokens.numbers) leftOut_.add(token, tokens.among, activations_);
    count_ += std::ssize(tokens.numbers);
    if (firstPlace_.empty()) firstPlace_ = result_.labelOf(call);
}

Problem Rerouting::note() const {
    if (firstPlace_.empty()) return {};
    if (count_ == 0) {
        return phrase(
            "Some tokens got other experts in {}. Statistics cannot leave them out, so from there on only weights, "
            "arguments and NaN are compared",
            firstPlace_);
    }
    return phrase(
        "Rounding gave {} another expert, first in {}. From there on, such a token and those after it are only "
        "recomputed",
        counted(count_, "token"), firstPlace_);
}

}  // namespace tilescope
