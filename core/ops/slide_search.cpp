#include "core/ops/slide_search.h"

#include <set>

#include "core/base/text.h"

namespace tilescope::ops {
namespace {

using Sizes = std::vector<int64_t>;

/// A slide, and how unusual it is.
struct RatedSlide {
    Slide slide;
    int oddity = 0;
};

/// What is known of the slide along one axis.
struct AxisFacts {
    int64_t in = 0;
    int64_t out = 0;
    bool isPool = false;
    bool roundsUp = false;
    std::optional<int64_t> kernel, stride, dilation;
    std::optional<std::pair<int64_t, int64_t>> pads;

    bool fits(const Slide& slide) const {
        const int64_t room = in + slide.before + slide.after - slide.span();
        int64_t steps = room < 0 ? -1 : (roundsUp ? ceilDiv(room, slide.stride) : room / slide.stride);
        if (roundsUp && steps * slide.stride >= in + slide.before) --steps;
        return steps + 1 == out;
    }

    /// The pad after the image changes no value once it is large enough, so one for each pad before it will do.
    void addPadded(Slide slide, int oddity, std::vector<RatedSlide>& found) const {
        const int64_t half = (slide.span() - 1) / 2;
        const int64_t halfUp = slide.kernel / 2 * slide.dilation;
        const int64_t needed = std::max<int64_t>((out - 1) * slide.stride + slide.span() - in, 0);
        if (pads) {
            std::tie(slide.before, slide.after) = *pads;
            if (fits(slide)) found.push_back({slide, oddity});
            return;
        }
        const int64_t most = isPool ? slide.kernel / 2 : slide.span();
        for (const int64_t before : std::set<int64_t>{0, 1, 2, 3, half, halfUp, needed / 2, (needed + 1) / 2, needed}) {
            slide.before = slide.after = before;
            if (!fits(slide)) slide.after = std::max<int64_t>(needed - before, 0);
            if (!fits(slide) || std::max(before, slide.after) > most) continue;
            const int64_t lopsided = std::abs(slide.after - before);
            const bool isUsual =
                before == 0 || before == half || before == needed / 2 || before == needed || before == halfUp;
            if (slide.dilation > 1 && (!isUsual || (lopsided > 1 && slide.after > 0))) continue;
            found.push_back({slide, oddity + static_cast<int>(std::min<int64_t>(lopsided, 2)) + (isUsual ? 0 : 1)});
        }
    }

    std::vector<RatedSlide> slides() const {
        constexpr size_t kMostForAnAxis = 48;
        const auto either = [](std::optional<int64_t> known, const std::set<int64_t>& usual) {
            return known ? std::set{*known} : usual;
        };
        const int64_t even = std::max<int64_t>(in / out, 1);
        std::vector<RatedSlide> found;
        for (const int64_t size :
             either(kernel, {1, 2, 3, 4, 5, 6, 7, 8, 9, 13, even, std::max<int64_t>(in - (out - 1) * even, 1),
                             std::max<int64_t>(in - out + 1, 1)})) {
            for (const int64_t step : either(stride, {1, 2, 3, 4, size, even})) {
                for (const int64_t gap : either(isPool || size == 1 ? dilation.value_or(1) : dilation,
                                                {1, 2, 3, 4, 5, 6, 8, 12, 16, 18, 24, 36}))
                    addPadded({size, step, gap},
                              (gap > 1 ? 2 : 0) + (gap > 4 ? 1 : 0) + (isPool && step > size ? 2 : 0), found);
            }
        }
        std::ranges::stable_sort(found, {}, &RatedSlide::oddity);
        found.resize(std::min(found.size(), kMostForAnAxis));
        return found;
    }
};

std::array<AxisFacts, 2> factsOf(const Call& call, std::optional<Spatial<int64_t>> kernel, bool roundsUp) {
    const Attributes& attributes = call.attributes;
    const Origin origin = imageOrigin(call);
    const Shape in = asVolume(call.inputs[0], origin).shape();
    const Shape out = asVolume(call.outputs[0], originOf(call.outputs[0], "y", origin)).shape();
    std::array<AxisFacts, 2> both;
    for (size_t axis = 1; AxisFacts & facts : both) {
        const auto given = [&](std::string_view name) {
            return attributes.isSettled(name) ? std::optional(spatialAttribute(attributes, name, origin)[axis])
                                              : std::nullopt;
        };
        facts = {in[axis + 2],      std::max<int64_t>(out[axis + 2], 1),       !kernel,
                 roundsUp,          kernel ? (*kernel)[axis] : given("ksize"), given("strides"),
                 given("dilations")};
        if (attributes.isSettled("pads"))
            facts.pads = {padsOf(attributes, 2, 0)[2 * axis - 2], padsOf(attributes, 2, 0)[2 * axis - 1]};
        ++axis;
    }
    return both;
}

}  // namespace

bool offerSlides(const Call& call, const Offer& offer, std::optional<Spatial<int64_t>> kernel, bool roundsUp) {
    constexpr size_t kMostOffers = 256;
    const auto [rows, columns] = factsOf(call, kernel, roundsUp);
    std::vector<std::tuple<int, Slide, Slide>> pairs;
    const std::vector<RatedSlide> across = columns.slides();
    for (const auto& [h, own] : rows.slides()) {
        for (const auto& [w, other] : across) {
            const int unlike = (h.stride != w.stride ? 2 : 0) + (h.dilation != w.dilation ? 4 : 0) +
                               (h.kernel != w.kernel ? 2 : 0) + (h.before != w.before ? 1 : 0);
            pairs.emplace_back(own + other + unlike, h, w);
        }
    }
    if (pairs.empty()) return offer({});
    std::ranges::stable_sort(pairs, {}, [](const auto& each) { return std::get<int>(each); });
    const bool hasChannelsLast = imageOrigin(call) == Origin::NHWC;
    const auto textOf = [&](int64_t h, int64_t w) {
        if (h == 1 && w == 1) return std::string("1");
        return joined(hasChannelsLast ? Sizes{1, h, w, 1} : Sizes{1, 1, h, w}, ",");
    };
    return std::ranges::any_of(std::span(pairs).first(std::min(pairs.size(), kMostOffers)), [&](const auto& each) {
        const auto& [oddity, h, w] = each;
        const Sizes pads{h.before, h.after, w.before, w.after};
        return offer({{"ksize", textOf(h.kernel, w.kernel)},
                      {"strides", textOf(h.stride, w.stride)},
                      {"dilations", textOf(h.dilation, w.dilation)},
                      {"pads", pads == Sizes(4) ? "0" : joined(pads, ",")}});
    });
}

Search anyDataFormat() {
    return among("data_format", [](const Call& call) {
        return call.inputs[0].layout.axes().full() ? Choices() : Choices{"NCHW", "NHWC"};
    });
}

}  // namespace tilescope::ops
