#include "core/check/standard.h"

#include "core/compare/alignment.h"

namespace tilescope {

ToleranceOptions Standard::toleranceFor(const ops::Reference& reference, DType output) const {
    ToleranceOptions options = given;
    if (reference.isExact && !given.rtol && !given.atol) options.rtol = options.atol = 0;
    if (!options.rtol && !isInteger(output) && traitsOf(judgedAs).defaultRtol > traitsOf(output).defaultRtol)
        options.rtol = traitsOf(judgedAs).defaultRtol;
    return options;
}

std::optional<Layout> layoutBeside(const Layout& own, const Layout& other) {
    if (const std::optional<AxisMap> axes = align(other, own).axes) return own.seenAs(other, *axes);
    const bool isRegrouped = own.shape().count() == other.shape().count() &&
                             own.shape().squeezed().rank() != other.shape().squeezed().rank() &&
                             own.mapping().isRowMajor() && other.mapping().isRowMajor();
    return isRegrouped ? std::optional(Layout::plain(other.shape())) : std::nullopt;
}

Comparison compareWithLeeway(Pair& pair, const Tensor& leeway, const Survey& surveyed, const ToleranceOptions& options,
                             const Task& task) {
    const Tolerance tolerance = Tolerance::resolve(options, pair, surveyed);
    Comparison plain = compare(pair, surveyed, tolerance, task);
    if (plain.mismatches == 0 || !leeway.bytes || pair.b->shape().count() != leeway.shape().count()) return plain;
    pair.leeway = elementsOf({leeway.dtype, pair.b->layout(), leeway.bytes});
    return compare(pair, surveyed, tolerance, {task.cancelled});
}

}  // namespace tilescope
