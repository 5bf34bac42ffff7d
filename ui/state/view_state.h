#pragma once

#include <QObject>

#include "core/session/document.h"
#include "core/view/space.h"
#include "ui/state/viewport.h"

namespace tilescope::ui {

/// How a tensor is being looked at: axes, slice, zoom and selected region. Heatmaps that share one move together.
class ViewState : public QObject {
    Q_OBJECT

public:
    const Space& space() const { return space_; }
    const Plane& plane() const { return plane_; }
    const std::optional<Zoom>& zoom() const { return zoom_; }
    const std::optional<Rect>& region() const { return region_; }
    /// The axes that are neither shown nor of size 1.
    std::vector<size_t> slicedAxes() const;
    /// Whether rows are H and columns are W.
    bool showsImage() const;

    /// Keeps a Look up to date from now on, and takes it up if the first tensor has its cells.
    void keepIn(Look& look);
    /// Keeps the whole view if the new tensor has the same cells. `panes` is how many pictures share the page.
    void setLayout(const Layout& layout, SpaceKind usualKind, int panes);
    /// Without an arrangement it takes the usual one. The view is kept if nothing about it changes.
    void setSpace(Space space, const std::optional<Arrangement>& arrangement = std::nullopt);
    void setKind(SpaceKind kind);
    void setArrangement(const Arrangement& arrangement);
    void setSlice(size_t axis, int64_t index);
    /// Goes to the slice that holds a cell.
    void follow(const Index& cell);
    void setZoom(const std::optional<Zoom>& zoom);
    void setRegion(const std::optional<Rect>& region);

signals:
    /// Space or arrangement. planeChanged follows.
    void axesChanged();
    void planeChanged();
    void zoomChanged();
    void regionChanged();

private:
    void rearrange(const Arrangement& arrangement, const Index& slice);

    Space space_;
    Plane plane_;
    std::optional<Zoom> zoom_;
    std::optional<Rect> region_;
    std::optional<SpaceKind> chosenKind_;
    double mosaicAspect_ = 1;
    std::optional<Look> earlier_;
};

}  // namespace tilescope::ui
