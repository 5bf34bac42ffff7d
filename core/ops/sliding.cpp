#include "core/ops/sliding.h"

#include "core/base/language.h"

namespace tilescope::ops {

Spatial<int64_t> spatialAttribute(const Attributes& attributes, std::string_view name, Origin origin) {
    const std::string_view letters = nameOf(origin);
    const bool isOneForAll = attributes.integers(name).size() == 1;
    if (attributes.integers(name).size() == 2 && letters.size() == 4) {
        const std::vector<int64_t> both = attributes.integers(name, 2, 1);
        return {1, both[0], both[1]};
    }
    const std::vector<int64_t> numbers = attributes.integers(name, letters.size(), 1);
    Spatial<int64_t> spatial{1, 1, 1};
    for (size_t i = 0; i < letters.size(); ++i) {
        if (const size_t axis = kSpatialLetters.find(letters[i]); axis != std::string_view::npos) {
            spatial[axis] = numbers[i];
        } else if (numbers[i] != 1 && !isOneForAll) {
            throw attributes.senseless(
                name, phrase("expected 1 for {}, since the numbers are in the order {}", letters[i], letters));
        }
    }
    return spatial;
}

std::vector<int64_t> padsOf(const Attributes& attributes, size_t axes, int64_t least) {
    if (axes != 2 || attributes.integers("pads").size() != 2) return attributes.integers("pads", 2 * axes, least);
    const std::vector<int64_t> both = attributes.integers("pads", 2, least);
    return {both[0], both[0], both[1], both[1]};
}

Origin imageOrigin(const Call& call) {
    return originOf(call.inputs[0], "x", parseOrigin(call.attributes.word("data_format")));
}

Shape slidOver(const Shape& input, Spatial<Slide>& slides, PadMode mode) {
    if (input.count() == 0) throw Error("expected x to have elements, found {}", input.text());
    const Geometry geometry(Layout::plain(input, Axes(Origin::NCDHW, 5)),
                            {.slides = slides, .padMode = mode, .columns = ColumnOrder::Torch});
    slides = geometry.options().slides;
    return {input[0], input[1], geometry.outputSize(0), geometry.outputSize(1), geometry.outputSize(2)};
}

Box reachOf(Box outputs, const Spatial<Slide>& slides, const Shape& input) {
    for (size_t axis = 0; axis < 3; ++axis) {
        const Slide& slide = slides[axis];
        Range& range = outputs[axis + 2];
        range = Range{slide.reach(range.begin, 0), slide.reach(range.end - 1, slide.kernel - 1) + 1}.within(
            {0, input[axis + 2]});
    }
    return outputs;
}

int64_t planeOf(const Box& box) {
    return box[2].size() * box[3].size() * box[4].size();
}

Box tapsOf(const Spatial<Slide>& slides) {
    return wholeBox({slides[0].kernel, slides[1].kernel, slides[2].kernel});
}

}  // namespace tilescope::ops
