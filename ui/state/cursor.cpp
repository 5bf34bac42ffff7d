#include "ui/state/cursor.h"

namespace tilescope::ui {

Spot Spot::at(const ViewState& view, const Index& cell) {
    const auto element = view.space().elementAt(cell);
    return element ? Spot{element} : Spot{std::nullopt, &view, cell};
}

std::optional<Index> Spot::cellIn(const ViewState& view) const {
    const Space& space = view.space();
    if (element)
        return space.layout().shape().contains(*element) ? std::optional(space.cellOf(*element)) : std::nullopt;
    // The view may have changed since.
    const bool stillPadding =
        paddingOf == &view && space.cells().contains(paddingCell) && !space.elementAt(paddingCell);
    return stillPadding ? std::optional(paddingCell) : std::nullopt;
}

void Cursor::hover(const std::optional<Spot>& spot) {
    if (hoverAllowed_ && std::exchange(hovered_, spot) != spot) Q_EMIT moved();
}

void Cursor::pin(const std::optional<Spot>& spot) {
    hovered_.reset();
    pinned_ = spot;
    Q_EMIT pinMoved();
    Q_EMIT moved();
}

void Cursor::follow(const Cursor& other) {
    if (const std::optional<Index> element = other.pinnedElement(); element != pinnedElement())
        pin(element ? std::optional(Spot{element}) : std::nullopt);
    hover(other.hovered_ && other.hovered_->element ? other.hovered_ : std::nullopt);
}

}  // namespace tilescope::ui
