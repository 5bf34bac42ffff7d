#pragma once

#include "core/compare/compare.h"
#include "core/ops/reference.h"

namespace tilescope {

/// How closely the outputs of one call must match their references.
struct Standard {
    ToleranceOptions given;
    DType judgedAs = DType::Float32;  ///< The coarsest float type of 16 bits or more among the operands.

    ToleranceOptions toleranceFor(const ops::Reference& reference, DType output) const;
    /// A tolerance that the user gives takes the place of the leeway.
    ops::Reference applied(const ops::Reference& reference) const {
        return given.rtol || given.atol ? reference.strict() : reference;
    }
};

/// The same storage on the axes of another layout: by their names or sizes, or regrouped if both lie in rows.
std::optional<Layout> layoutBeside(const Layout& own, const Layout& other);

/// Gives the pair the leeway only if it fails without, since that is slower. The leeway lies as the expected side does.
Comparison compareWithLeeway(Pair& pair, const Tensor& leeway, const Survey& surveyed, const ToleranceOptions& options,
                             const Task& task);

}  // namespace tilescope
