#include "ui/heatmap/renderer.h"

namespace tilescope::ui {
namespace {

Colouring colouringFrom(const Raster& raster) {
    Extremes all;
    for (const Extremes& block : raster.blocks) all.merge(block);
    const Distribution extremes(all.hasValue() ? std::vector<Distribution::Entry>{{all.low, 1}, {all.high, 1}}
                                               : std::vector<Distribution::Entry>(),
                                true);
    return Colouring::choose({}, {&extremes});
}

RenderingPtr render(const std::shared_ptr<const Raster>& raster, const std::optional<Colouring>& chosen,
                    Argb background) {
    const Colouring colouring = chosen ? *chosen : colouringFrom(*raster);
    return std::make_shared<const Rendering>(
        Rendering{raster, colouring, background, paint(*raster, colouring, background)});
}

}  // namespace

QImage Rendering::image() const {
    return {reinterpret_cast<const uchar*>(picture.pixels.data()), static_cast<int>(picture.grid.columns()),
            static_cast<int>(picture.grid.rows()), QImage::Format_ARGB32_Premultiplied};
}

RenderingPtr Rendering::on(Argb other) const {
    return raster && other != background ? render(raster, colouring, other) : std::make_shared<const Rendering>(*this);
}

Renderer::Renderer(SessionPtr session) : session_(std::move(session)), reading_(tr("Drawing")) {}

void Renderer::setPlane(const FieldPtr& field, const Plane& plane) {
    if (field == field_ && plane == plane_) return;
    // Between slices the old picture stays for the moment that the new one takes, which keeps playback from flickering.
    if (!field || plane.cells() != plane_.cells() || plane.arrangement() != plane_.arrangement()) detail_ = nullptr;
    field_ = field;
    plane_ = plane;
    reading_.drop();
    painting_.drop();
    overview_ = {};
    newest_ = nullptr;
    backdrop_ = nullptr;
    needed_ = {};
    error_.clear();
}

void Renderer::setColouring(const std::optional<Colouring>& colouring) {
    if (std::exchange(colouring_, colouring) != colouring) repaint();
}

void Renderer::setBackground(Argb background) {
    if (std::exchange(background_, background) != background) repaint();
}

void Renderer::want(const Grid& needed, const Grid& roomy) {
    needed_ = needed;
    roomy_ = roomy;
    read();
}

void Renderer::rest() {
    constexpr size_t kSmall = 1 << 16;
    if (!overview_ || !backdrop_ || backdrop_->picture.pixels.size() < kSmall) return;
    reading_.drop();
    painting_.drop();
    overview_ = {};
    newest_ = nullptr;
    backdrop_ = nullptr;
    if (detail_)
        detail_ = std::make_shared<const Rendering>(
            Rendering{nullptr, detail_->colouring, detail_->background, detail_->picture});
}

void Renderer::read() {
    // A read that is under way finishes first: during a long pan, cancelling would never let one through.
    if (!field_ || reading_.busy() || !error_.isEmpty() || needed_.rect.count() == 0) return;
    if (newest_ && newest_->grid.yields(needed_) && newest_->grid.rowStep == needed_.rowStep &&
        newest_->grid.columnStep == needed_.columnStep)
        return;

    reading_.ask(
        session_, requests::Rasterise{*field_, plane_, roomy_, overview_},
        [this](Rasterised reply) {
            overview_ = reply.overview;
            show(std::move(reply.raster));
            read();
        },
        [this](const Failure& failure) {
            // What there is of this plane is still true.
            if (failure.isLinkLost && newest_) return;
            painting_.drop();
            newest_ = nullptr;
            detail_ = backdrop_ = nullptr;
            error_ = failure.text;
            Q_EMIT changed();
        },
        [this](Rasterised soFar) {
            if (!detail_ || detail_->raster) show(std::move(soFar.raster));
        });
}

void Renderer::show(Raster raster) {
    newest_ = std::make_shared<const Raster>(std::move(raster));
    repaint();
}

void Renderer::repaint() {
    if (!newest_) return;
    painting_.prepare(
        [raster = newest_, whole = plane_.whole(), backdrop = backdrop_, colouring = colouring_,
         background = background_](const Job&) {
            const RenderingPtr detail = render(raster, colouring, background);
            if (raster->grid.rect == whole) return std::pair{detail, detail};
            const bool outdated =
                backdrop && (backdrop->colouring != detail->colouring || backdrop->background != background);
            return std::pair{detail, outdated ? render(backdrop->raster, detail->colouring, background) : backdrop};
        },
        [this](const std::pair<RenderingPtr, RenderingPtr>& painted) {
            std::tie(detail_, backdrop_) = painted;
            Q_EMIT changed();
        });
}

}  // namespace tilescope::ui
