#include "core/verdict/narrowing.h"

#include "core/verdict/allowance.h"

namespace tilescope {

void Narrowing::noteOutput(const Output& output, bool isFresh) {
    if (output.own == output.golden) {
        typesAgree_ = typesAgree_.value_or(true);
        return;
    }
    if (typesAgree_ == true && coarserOf(output.golden, output.own) == output.own) {
        first_ = output;
        leavesSince_ = 0;
    }
    typesAgree_ = false;
    // If a second module does the same, it is meant, as under autocast.
    if (first_ && isFresh && output.module != first_->module) first_.reset();
}

}  // namespace tilescope
