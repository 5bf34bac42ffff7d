#include "core/findings/mends.h"

#include "core/base/text.h"
#include "core/compare/alignment.h"
#include "core/io/viewing.h"

namespace tilescope {
namespace {

/// For each of expected's axes that is longer than 1, the axis of actual that it meets.
std::optional<Index> partnersOf(const Layout& actual, const Layout& expected) {
    const std::optional<AxisMap> axes = align(actual, expected).axes;
    if (!axes) return std::nullopt;
    Index partners;
    for (size_t axis = 0; axis < axes->size(); ++axis) {
        if (expected.shape()[axis] > 1) partners.push_back(static_cast<int64_t>((*axes)[axis].value_or(0)));
    }
    return partners;
}

/// Steps that put actual's axes into expected's order, and drop their names.
std::string stepsIntoOrder(Index partners, const Shape& actual, const Shape& expected) {
    std::string reshape = fmt::format(".reshape({})", joined(expected.extents(), ", "));
    if (std::ranges::is_sorted(partners)) return reshape;
    for (size_t axis = 0; axis < actual.rank(); ++axis) {
        if (actual[axis] == 1) partners.push_back(static_cast<int64_t>(axis));
    }
    return fmt::format(".transpose({}){}", joined(partners, ", "), reshape);
}

std::optional<Expression> completedView(const Expression& view, const Source& source, size_t side,
                                        const Lineup& lineup) {
    const Index before = partnersOf(lineup.viewed[0].layout, lineup.viewed[1].layout).value_or(Index());
    Source mended = source;
    // An empty order stands for that of the positions.
    const auto meetsAs = [&](const Expression& candidate, const Index& wanted) {
        mended.options.view = source.options.view ? candidate.after(*source.options.view) : candidate;
        Warnings unsaid;
        std::array layouts{lineup.viewed[0].layout, lineup.viewed[1].layout};
        layouts[side] = viewOf(mended, lineup.stored[side], unsaid).layout;
        const std::optional<Index> after = partnersOf(layouts[0], layouts[1]);
        return after && (wanted.empty() ? std::ranges::is_sorted(*after) : *after == wanted);
    };
    try {
        if (meetsAs(view, before) ||
            meetsAs(view.then(stepsIntoOrder(before, lineup.viewed[side].shape(), lineup.viewed[1 - side].shape())),
                    {}))
            return mended.options.view;
    } catch (const Error&) {
        return std::nullopt;  // The view would be too long, or the names given for its axes would not fit.
    }
    return std::nullopt;
}

}  // namespace

void completeViews(Findings& findings, const std::array<Source, 2>& sources, const Lineup& lineup) {
    const bool takesViews = !lineup.viewed.empty() && lineup.a && !lineup.a->part && lineup.b && !lineup.b->part;
    for (Finding& finding : findings) {
        for (size_t side = 0; side < 2; ++side) {
            std::optional<Expression>& view = finding.views[side];
            if (view) view = takesViews ? completedView(*view, sources[side], side, lineup) : std::nullopt;
        }
    }
}

void dropMends(Findings& findings) {
    for (Finding& finding : findings) {
        finding.remedy.reset();
        finding.views = {};
    }
}

}  // namespace tilescope
