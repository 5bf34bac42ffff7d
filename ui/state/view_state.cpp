#include "ui/state/view_state.h"

namespace tilescope::ui {

std::vector<size_t> ViewState::slicedAxes() const {
    std::vector<size_t> sliced;
    for (size_t axis = 0; axis < space_.axes().size(); ++axis) {
        if (space_.cells()[axis] > 1 && !plane_.arrangement().shows(axis)) sliced.push_back(axis);
    }
    return sliced;
}

bool ViewState::showsImage() const {
    const auto endsIn = [&](const std::vector<size_t>& side, const char* name) {
        return !side.empty() && space_.axes()[side.back()].name == name;
    };
    return space_.kind() == SpaceKind::Mosaic ||
           (endsIn(plane_.arrangement().rows, "H") && endsIn(plane_.arrangement().columns, "W"));
}

void ViewState::keepIn(Look& look) {
    earlier_ = look;
    chosenKind_ = look.kind;
    const auto note = [this, &look] {
        look = {chosenKind_, plane_.cells(), plane_.arrangement(), plane_.slice(), std::nullopt, region_};
        if (zoom_) look.zoom = {{zoom_->centre.x(), zoom_->centre.y()}, {zoom_->cell.width(), zoom_->cell.height()}};
    };
    for (const auto signal : {&ViewState::planeChanged, &ViewState::zoomChanged, &ViewState::regionChanged})
        connect(this, signal, this, note);
}

void ViewState::setLayout(const Layout& layout, SpaceKind usualKind, int panes) {
    constexpr double kPageAspect = 1.8;
    mosaicAspect_ = kPageAspect / panes;
    setSpace({layout, chosenKind_.value_or(usualKind), mosaicAspect_});
    const std::optional<Look> look = std::exchange(earlier_, std::nullopt);
    if (!look || look->cells != space_.cells()) return;
    rearrange(look->arrangement, look->slice);
    if (look->zoom)
        setZoom(Zoom{{look->zoom->centre[0], look->zoom->centre[1]}, {look->zoom->cell[0], look->zoom->cell[1]}});
    setRegion(look->region);
}

void ViewState::setKind(SpaceKind kind) {
    chosenKind_ = kind;
    setSpace({space_.layout(), kind, mosaicAspect_});
}

void ViewState::setSpace(Space space, const std::optional<Arrangement>& arrangement) {
    const bool keepsView = space.sameAxesAs(space_) && (!arrangement || *arrangement == plane_.arrangement());
    space_ = std::move(space);
    if (!keepsView) return rearrange(arrangement.value_or(space_.usualArrangement()), Index(space_.axes().size()));
    Q_EMIT axesChanged();
    Q_EMIT planeChanged();
}

void ViewState::setArrangement(const Arrangement& arrangement) {
    rearrange(arrangement, plane_.slice());
}

void ViewState::rearrange(const Arrangement& arrangement, const Index& slice) {
    plane_ = Plane(space_.cells(), arrangement, slice);
    setZoom(std::nullopt);
    setRegion(std::nullopt);
    Q_EMIT axesChanged();
    Q_EMIT planeChanged();
}

void ViewState::setSlice(size_t axis, int64_t index) {
    Index slice = plane_.slice();
    slice[axis] = std::clamp<int64_t>(index, 0, space_.cells()[axis] - 1);
    follow(slice);
}

void ViewState::follow(const Index& cell) {
    Plane plane(space_.cells(), plane_.arrangement(), cell);
    if (plane == plane_) return;
    plane_ = std::move(plane);
    Q_EMIT planeChanged();
}

void ViewState::setZoom(const std::optional<Zoom>& zoom) {
    if (std::exchange(zoom_, zoom) != zoom) Q_EMIT zoomChanged();
}

void ViewState::setRegion(const std::optional<Rect>& region) {
    if (std::exchange(region_, region) != region) Q_EMIT regionChanged();
}

}  // namespace tilescope::ui
