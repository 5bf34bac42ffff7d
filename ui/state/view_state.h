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
    /// Fitted cells are square if the picture then has at least this share of its room.
    double leastSquareShare() const;
    bool fitsSquare() const { return fitsSquare_; }

    /// Keeps a Look up to date from now on, and takes it up if the first tensor has its cells.
    void keepIn(Look& look);
    /// Takes one up as far as it fits, and with `reopens` again for the tensor that is on its way.
    void restore(const Look& look, bool reopens);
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
    void setSquare(bool isSquare);
    /// What a picture has made of leastSquareShare().
    void noteFit(bool isSquare);

signals:
    /// Space or arrangement. planeChanged follows.
    void axesChanged();
    void planeChanged();
    void zoomChanged();
    void regionChanged();
    void fitChanged();

private:
    void takeUp(const Look& look);
    void rearrange(const Arrangement& arrangement, const Index& slice);

    Space space_;
    Plane plane_;
    std::optional<Zoom> zoom_;
    std::optional<Rect> region_;
    std::optional<SpaceKind> chosenKind_;
    std::optional<SpaceKind> usualKind_;  ///< None until it has a tensor.
    std::optional<bool> isSquare_;
    bool fitsSquare_ = true;
    double mosaicAspect_ = 1;
    std::optional<Look> earlier_;
};

}  // namespace tilescope::ui
