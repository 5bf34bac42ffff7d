#pragma once

#include <optional>
#include <string_view>

#include "core/number/dtype.h"

namespace tilescope {

/// Looks out for one call that gives a narrower type than the golden's, in runs whose types were the same so far. It is
/// to blame for what goes wrong right after it.
class Narrowing {
public:
    struct Output {
        uint32_t call;
        std::string_view module;
        DType own;
        DType golden;
    };

    /// For each call that has no others inside it, before its outputs.
    void noteLeaf() { ++leavesSince_; }
    /// `isFresh` says that it is a leaf's, and that the leaf's inputs have the golden's types.
    void noteOutput(const Output& output, bool isFresh);

    /// That output, if at most so many leaves have followed it.
    std::optional<Output> within(int64_t leaves) const { return leavesSince_ <= leaves ? first_ : std::nullopt; }

private:
    std::optional<bool> typesAgree_;
    std::optional<Output> first_;
    int64_t leavesSince_ = 0;
};

}  // namespace tilescope
