#include "ui/state/view_state.h"

namespace tilescope::ui {

std::vector<size_t> ViewState::slicedAxes() const {
    std::vector<size_t> sliced;
    for (size_t axis = 0; axis < space_.axes().size(); ++axis) {
        if (space_.cells()[axis] > 1 && !plane_.arrangement().shows(axis)) sliced.push_back(axis);
    }
    return sliced;
}

double ViewState::leastSquareShare() const {
    if (isSquare_) return *isSquare_ ? 0 : 1;
    const auto endsIn = [&](const std::vector<size_t>& side, const char* name) {
        return !side.empty() && space_.axes()[side.back()].name == name;
    };
    const bool isImage = space_.kind() == SpaceKind::Mosaic ||
                         (endsIn(plane_.arrangement().rows, "H") && endsIn(plane_.arrangement().columns, "W"));
    return isImage ? 0.2 : 0.5;
}

void ViewState::keepIn(Look& look) {
    restore(look, true);
    const auto note = [this, &look] {
        look = {chosenKind_, plane_.cells(), plane_.arrangement(), plane_.slice(), std::nullopt, region_, isSquare_};
        if (zoom_) look.zoom = {{zoom_->centre.x(), zoom_->centre.y()}, {zoom_->cell.width(), zoom_->cell.height()}};
    };
    for (const auto signal : {&ViewState::planeChanged, &ViewState::zoomChanged, &ViewState::regionChanged})
        connect(this, signal, this, note);
}

void ViewState::setLayout(const Layout& layout, SpaceKind usualKind, int panes) {
    constexpr double kPageAspect = 1.8;
    mosaicAspect_ = kPageAspect / panes;
    usualKind_ = usualKind;
    setSpace({layout, chosenKind_.value_or(usualKind), mosaicAspect_});
    if (const std::optional<Look> look = std::exchange(earlier_, std::nullopt)) takeUp(*look);
}

void ViewState::restore(const Look& look, bool reopens) {
    earlier_ = reopens ? std::optional(look) : std::nullopt;
    if (std::exchange(isSquare_, look.isSquare) != look.isSquare) Q_EMIT zoomChanged();
    const bool hasOtherKind = std::exchange(chosenKind_, look.kind) != look.kind;
    if (!usualKind_) return;
    if (hasOtherKind) setSpace({space_.layout(), chosenKind_.value_or(*usualKind_), mosaicAspect_});
    takeUp(look);
}

void ViewState::takeUp(const Look& look) {
    if (look.cells != space_.cells()) return;
    look.arrangement == plane_.arrangement() ? follow(look.slice) : rearrange(look.arrangement, look.slice);
    const std::optional<Look::Zoom>& zoom = look.zoom;
    setZoom(zoom ? std::optional(Zoom{{zoom->centre[0], zoom->centre[1]}, {zoom->cell[0], zoom->cell[1]}})
                 : std::nullopt);
    setRegion(look.region);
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

void ViewState::setSquare(bool isSquare) {
    isSquare_ = isSquare;
    zoom_.reset();
    Q_EMIT zoomChanged();
}

void ViewState::noteFit(bool isSquare) {
    if (std::exchange(fitsSquare_, isSquare) != isSquare) Q_EMIT fitChanged();
}

void ViewState::setRegion(const std::optional<Rect>& region) {
    if (std::exchange(region_, region) != region) Q_EMIT regionChanged();
}

}  // namespace tilescope::ui
