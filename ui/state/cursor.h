#pragma once

#include <QObject>

#include "ui/state/view_state.h"

namespace tilescope::ui {

/// What is pointed at: an element, which every view has, or a cell of padding, which only one view has.
struct Spot {
    std::optional<Index> element;
    const ViewState* paddingOf = nullptr;
    Index paddingCell;

    static Spot at(const ViewState& view, const Index& cell);
    std::optional<Index> cellIn(const ViewState& view) const;
    bool operator==(const Spot&) const = default;
};

/// The one cursor of a page.
class Cursor : public QObject {
    Q_OBJECT

public:
    const std::optional<Spot>& hovered() const { return hovered_; }
    const std::optional<Spot>& pinned() const { return pinned_; }
    const std::optional<Spot>& current() const { return hovered_ ? hovered_ : pinned_; }
    std::optional<Index> pinnedElement() const { return pinned_ ? pinned_->element : std::nullopt; }

    /// Off while pointing would give an answer away.
    void allowHover(bool allowed) { hoverAllowed_ = allowed; }
    void hover(const std::optional<Spot>& spot);
    void pin(const std::optional<Spot>& spot);
    /// Goes to the same elements.
    void follow(const Cursor& other);

signals:
    void moved();
    /// Views follow to the pinned spot.
    void pinMoved();

private:
    bool hoverAllowed_ = true;
    std::optional<Spot> hovered_;
    std::optional<Spot> pinned_;
};

}  // namespace tilescope::ui
