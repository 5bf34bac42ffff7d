#include <png.h>

#include <algorithm>
#include <array>

#include "core/base/language.h"
#include "core/base/text.h"
#include "core/compare/statistics.h"
#include "core/number/number_text.h"
#include "core/report/html_parts.h"
#include "core/view/difference.h"
#include "core/view/picture.h"
#include "core/view/space.h"

namespace tilescope::html {
namespace {

std::string pngOf(const Picture& picture) {
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(picture.grid.columns()),
                    .height = static_cast<png_uint_32>(picture.grid.rows()),
                    .format = PNG_FORMAT_BGRA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, picture.pixels.data(), 0, nullptr) == 0)
        throw Error("cannot make a picture: {}", image.message);
    bytes.resize(size);
    return bytes;
}

std::string dataUrlOf(const std::string& png) {
    std::string url = "data:image/png;base64,";
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < png.size(); at += 3) {
        const size_t count = std::min<size_t>(3, png.size() - at);
        uint32_t bits = 0;
        for (size_t i = 0; i < count; ++i)
            bits |= static_cast<uint32_t>(static_cast<uint8_t>(png[at + i])) << (16 - 8 * i);
        for (size_t i = 0; i < 4; ++i) url += i <= count ? kDigits[bits >> (18 - 6 * i) & 63] : '=';
    }
    return url;
}

std::string cssColour(Argb colour) {
    return fmt::format("#{:06x}", colour & 0xFFFFFF);
}

std::string legendOf(const Colouring& colouring, const Picture& picture) {
    constexpr int kStops = 16;
    std::vector<std::string> stops;
    for (int stop = 0; stop <= kStops; ++stop)
        stops.push_back(
            cssColour(rampOf(colouring.map, false)[colouring.rampIndex(static_cast<double>(stop) / kStops)]));
    std::string legend = fmt::format(
        R"html(<div class="legend">{}<i style="background:linear-gradient(90deg,{})"></i>{})html",
        numberText(colouring.scale.range.low, 3), joined(stops, ","), numberText(colouring.scale.range.high, 3));
    for (const auto& [special, name] :
         {std::pair(Special::NaN, "NaN"), {Special::PlusInfinity, "+Inf"}, {Special::MinusInfinity, "−Inf"}}) {
        if (picture.has(special))
            legend += fmt::format(R"(<b style="background:{}"></b>{})",
                                  cssColour(picture.colours[static_cast<size_t>(special)]), name);
    }
    return legend + "</div>";
}

/// A few cells among many would be lost in a pixel.
std::string ringsOf(const Picture& picture) {
    constexpr int64_t kCellsTooSmall = 4096;
    std::string rings;
    if (picture.grid.rows() * picture.grid.columns() < kCellsTooSmall) return rings;
    for (const Picture::Spot& spot : picture.spots) {
        if (spot.special == Special::Outlier) continue;
        rings += fmt::format(
            R"(<u style="left:{:.2f}%;top:{:.2f}%"></u>)",
            100 * (static_cast<double>(spot.block.column) + 0.5) / static_cast<double>(picture.grid.columns()),
            100 * (static_cast<double>(spot.block.row) + 0.5) / static_cast<double>(picture.grid.rows()));
    }
    return rings;
}

std::string viewText(const Space& space, const Plane& plane) {
    const auto namesOf = [&](const std::vector<size_t>& axes) {
        std::vector<std::string> names;
        for (const size_t axis : axes)
            names.push_back(fmt::format("{} ({})", space.axes()[axis].name, space.axes()[axis].extent));
        return names.empty() ? translated("none") : joined(names, ", ");
    };
    std::string text =
        space.kind() == SpaceKind::Mosaic
            ? translated("All channels side by side, row by row.")
            : phrase("Rows: {}. Columns: {}.", namesOf(plane.arrangement().rows), namesOf(plane.arrangement().columns));
    for (size_t axis = 0; axis < space.axes().size(); ++axis) {
        if (!plane.arrangement().shows(axis) && space.axes()[axis].extent > 1)
            text += fmt::format(" {} = {}.", space.axes()[axis].name, plane.slice()[axis]);
    }
    return text;
}

}  // namespace

std::string heatmaps(const Pair& pair, const Comparison& comparison, const Task& task) {
    constexpr double kLongestSide = 320;
    constexpr Argb kWhite = 0xFFFFFFFF;
    if (comparison.count == 0) return {};
    const WorstElement worst =
        comparison.worst.empty() ? WorstElement{Index(pair.a->shape().rank())} : comparison.worst.front();
    const Space space(pair.a->layout(), Space::bestLogicalKind(pair.a->layout()));
    const Plane plane(space.cells(), space.usualArrangement(), space.cellOf(worst.index));
    const Rect whole = plane.whole();
    const auto rows = static_cast<double>(whole.rows.size());
    const auto columns = static_cast<double>(whole.columns.size());
    const Grid grid = Grid::covering(whole, whole, rows / kLongestSide, columns / kLongestSide);
    const auto tensorOf = [](const ArrayPtr& side) {
        return side->stored() != nullptr ? *side->stored() : tensorOver(side);
    };
    const std::array summaries{summarize(tensorOf(pair.a), task), summarize(tensorOf(pair.b), task)};
    const Colouring shared = Colouring::choose({}, {&summaries[0].distribution, &summaries[1].distribution});

    const auto figure = [&](const std::string& title, const ArrayPtr& elements, const Colouring& colouring) {
        const Picture picture = paint(rasterize(*inSpace(elements, space), plane, grid, task), colouring, kWhite);
        return fmt::format(
            R"(<figure><figcaption>{0}</figcaption><div class="map"><img alt="{0}" style="aspect-ratio:{1:.3f}" src="{2}">{3}</div>{4}</figure>)",
            title, std::clamp(columns / rows, 0.7, 8.0), dataUrlOf(pngOf(picture)), ringsOf(picture),
            legendOf(colouring, picture));
    };
    if (comparison.mismatches == 0 && comparison.metrics.maxAbs.value_or(0) == 0) {
        return fmt::format(
            R"(<section><div class="maps one">{}</div><p class="dim">{}</p></section>)",
            figure(fmt::format("{} {}", nameOf(pair.a->dtype()), pair.a->shape().text()), pair.a, shared),
            escaped(viewText(space, plane)));
    }
    return fmt::format(
        R"(<section><div class="maps">{}{}{}</div><p class="dim">{} {}</p></section>)",
        figure(translated("Actual"), pair.a, shared), figure(translated("Expected"), pair.b, shared),
        figure(translated("Actual − expected"), differenceOf(pair, DifferenceKind::Signed, comparison.tolerance),
               differenceColouring(comparison, DifferenceKind::Signed, false)),
        escaped(viewText(space, plane)),
        escaped(phrase("The worst element is {}: actual {}, expected {}.", pair.a->layout().elementText(worst.index),
                       valueText(worst.a), valueText(worst.b))));
}

}  // namespace tilescope::html
