#pragma once

#include "core/verdict/evidence.h"

namespace tilescope {

/// Follows the mixtures of experts of one rank, and knows which tokens they have taken out of the comparison.
class Rerouting {
public:
    struct Tokens {
        std::vector<int64_t> numbers;
        int64_t among = 0;
    };

    explicit Rerouting(const RunResult& result) : result_(result) {}

    const LeftOut& leftOut() const { return leftOut_; }
    /// Whether the two loops that follow the last choice go through the same weights.
    bool usesSameExperts() const { return usesSameExperts_; }

    /// A cache or a gradient mixes all tokens.
    void spreadToAll();
    void noteInput(const Operand& input);
    /// For the output of a router that does not say what it chose.
    void noteScores(uint32_t pair) { scores_ = pair; }
    /// Returns the tokens that rounding has sent elsewhere.
    Tokens noteChoice(const std::optional<Choices>& choices);
    /// Behind such a router, those tokens show as a few rows of the experts' output that are far off.
    Tokens findInRows(const Gap& gap, double inherited, double allowed, PairOpener& opener);
    /// Statistics show only that an expert has got another number of tokens.
    void noteRoutedCall(const CallResult& call);
    void leaveOut(const Tokens& tokens, const CallResult& call);

    /// What the user must know of it. Empty if nothing was left out.
    Problem note() const;

private:
    const RunResult& result_;
    LeftOut leftOut_;
    Shape activations_;
    std::optional<uint32_t> scores_;
    bool usesSameExperts_ = false;
    int64_t count_ = 0;
    std::string firstPlace_;
};

}  // namespace tilescope
