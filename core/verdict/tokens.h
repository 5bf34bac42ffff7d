#pragma once

#include "core/compare/pair.h"

/// A token that rounding sends to another expert has other values from there on, and so has each token that attends
/// to it. Neither is a fault.
namespace tilescope {

/// The tokens that are no longer compared: in each sequence, those from one position on.
class LeftOut {
public:
    bool any() const { return first_.has_value(); }
    /// The first token is among them, so nothing is left.
    bool all() const { return first_ == 0; }
    /// Whether an index along an axis of this extent may be one of them.
    bool holds(int64_t extent, int64_t index) const;

    /// Takes the sequences from the latest activations of three axes that have `count` tokens.
    void add(int64_t token, int64_t count, const Shape& activations);
    void addAll() { first_ = 0; }

    bool operator==(const LeftOut&) const = default;

private:
    int64_t positionOf(int64_t token) const { return isBatchFirst_ ? token % length_ : token / batch_; }

    std::optional<int64_t> first_;
    int64_t batch_ = 1;
    int64_t length_ = 1;
    bool isBatchFirst_ = true;
};

/// What two runs have chosen for each token.
struct Choices {
    int64_t tokens = 0;
    std::vector<int64_t> rerouted;  ///< The tokens that got another set.
    bool usesSameExperts = true;    ///< Over all tokens.
    bool isBeyondRounding = false;  ///< The scores do not explain why some of them did.

    /// The scores, if there are any, have a row for each token.
    static Choices of(const Pair& indices, const std::optional<Pair>& scores, const LeftOut& leftOut);
};

/// For a router that gives only its scores: whether their error can have changed a token's few best experts.
bool mayBeRerouted(const Pair& scores, int64_t token);

}  // namespace tilescope
