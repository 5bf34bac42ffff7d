// Operators that pick elements by their indices.

#include "core/base/text.h"
#include "core/ops/operator.h"
#include "core/ops/rearranging.h"

namespace tilescope::ops {
namespace {

Reference gathered(const Tensor& x, const Tensor& indices, int64_t listedAxis, bool countsFromEnd) {
    const size_t axis = axisAmong(listedAxis, x.shape().rank(), "axis");
    const int64_t size = x.shape()[axis];
    std::vector<int64_t> places = indicesOf(indices, "indices", {countsFromEnd ? -size : 0, size});
    for (int64_t& place : places) place += place < 0 ? size : 0;
    return picked(Reference::of(x), axis, Picks::listed(indices.shape(), std::move(places)));
}

References defineEmbedding(const Call& call) {
    return {gathered(call.inputs[1], call.inputs[0], 0, false)};
}

References defineGather(const Call& call) {
    if (call.attributes.integer("batch_dims", INT64_MIN) != 0)
        throw call.attributes.senseless("batch_dims", translated("expected 0"));
    if (call.has(2)) scalarOf(call.inputs[2], "axis");
    return {gathered(call.inputs[0], call.inputs[1],
                     call.has(2) ? integersOf(call.inputs[2], "axis")[0] : call.attributes.integer("axis", INT64_MIN),
                     true)};
}

/// As a slice of Python has it. None stands for the very start or end.
Picks sliceAlong(int64_t size, std::optional<int64_t> begin, std::optional<int64_t> end, int64_t step) {
    const int64_t least = step > 0 ? 0 : -1;
    const auto place = [&](std::optional<int64_t> given, bool isFar) {
        return given ? std::clamp(*given < 0 ? *given + size : *given, least, least + size)
                     : least + (isFar ? size : 0);
    };
    const int64_t first = place(begin, step < 0);
    const int64_t length = (place(end, step > 0) - first) * (step > 0 ? 1 : -1);
    return {{ceilDiv(std::max<int64_t>(length, 0), std::abs(step))},
            [first, step](int64_t offset) { return first + offset * step; }};
}

References defineStridedSlice(const Call& call) {
    const Attributes& attributes = call.attributes;
    const Shape& shape = call.inputs[0].shape();
    const std::vector<int64_t> begins =
        call.has(1) ? integersOf(call.inputs[1], "begin") : attributes.integers("begin");
    const std::vector<int64_t> ends = call.has(2) ? integersOf(call.inputs[2], "end") : attributes.integers("end");
    const std::vector<int64_t> steps =
        call.has(3) ? integersOf(call.inputs[3], "strides") : attributes.integers("strides", begins.size(), INT64_MIN);
    const auto isSet = [&](std::string_view mask, size_t entry) {
        return (attributes.integer(mask, 0) >> entry & 1) != 0;
    };
    size_t named = 0;
    for (size_t entry = 0; entry < std::min(begins.size(), 2 * kMaxRank); ++entry)
        named += isSet("ellipsis_mask", entry) || isSet("new_axis_mask", entry) ? 0 : 1;
    if (ends.size() != begins.size() || steps.size() != begins.size() || begins.size() > 2 * kMaxRank ||
        named > shape.rank() || std::ranges::count(steps, 0) > 0)
        throw Error("expected a begin, an end and a stride other than 0 for some axes of {}", shape.text());
    // A new axis has the size 1, which does not matter to a comparison.
    std::vector<Picks> picks;
    const auto addWhole = [&](size_t count) {
        while (count-- > 0) picks.push_back({{shape[picks.size()]}, std::identity()});
    };
    for (size_t entry = 0, unnamed = shape.rank() - named; entry < begins.size(); ++entry) {
        if (isSet("ellipsis_mask", entry)) addWhole(std::exchange(unnamed, 0));
        if (isSet("ellipsis_mask", entry) || isSet("new_axis_mask", entry)) continue;
        const int64_t size = shape[picks.size()];
        if (isSet("shrink_axis_mask", entry)) {
            picks.push_back(Picks::listed({}, {static_cast<int64_t>(axisAmong(begins[entry], size, "begin"))}));
            continue;
        }
        picks.push_back(sliceAlong(size, isSet("begin_mask", entry) ? std::nullopt : std::optional(begins[entry]),
                                   isSet("end_mask", entry) ? std::nullopt : std::optional(ends[entry]), steps[entry]));
    }
    addWhole(shape.rank() - picks.size());
    return {picked(Reference::of(call.inputs[0]), picks)};
}

/// Every place of the output in the input. Strides that span an axis have few places, so they come first.
bool searchSlice(const Call& call, const Offer& offer) {
    const Shape& in = call.inputs[0].shape();
    const Shape& out = call.outputs[0].shape();
    if (call.has(1) || call.attributes.isSettled("begin") || in.rank() != out.rank()) return offer({});
    const auto offerWith = [&](const std::vector<int64_t>& steps) {
        std::vector<std::vector<int64_t>> starts;
        for (size_t axis = 0; axis < in.rank(); ++axis)
            starts.push_back(placesWithin((out[axis] - 1) * steps[axis] + 1, in[axis]));
        return forEachCombination(starts, [&](const std::vector<int64_t>& begins) {
            std::vector<int64_t> ends = begins;
            for (size_t axis = 0; axis < in.rank(); ++axis) ends[axis] += (out[axis] - 1) * steps[axis] + 1;
            return offer({{"begin", joined(begins, ",")}, {"end", joined(ends, ",")}, {"strides", joined(steps, ",")}});
        });
    };
    if (call.attributes.isSettled("strides")) return offerWith(call.attributes.integers("strides", in.rank(), 1));
    std::vector<std::vector<int64_t>> strides;
    for (size_t axis = 0; axis < in.rank(); ++axis)
        strides.push_back(out[axis] > 1 && in[axis] / out[axis] >= 2 ? std::vector<int64_t>{in[axis] / out[axis], 1}
                                                                     : std::vector<int64_t>{1});
    return forEachCombination(strides, offerWith);
}

References defineIndexAdd(const Call& call) {
    const Tensor& x = call.inputs[0];
    const Tensor& source = call.inputs[2];
    checkReal(x.dtype);
    if (x.shape().rank() != 2) throw Error("expected {} to have {} axes, found {}", "x", 2, x.shape().text());
    const std::vector<int64_t> rows = indicesOf(call.inputs[1], "indices", {0, x.shape()[0]});
    checkReal(source.dtype);
    expectShape(source, "source", {std::ssize(rows), x.shape()[1]});
    const auto compute = [=](const Box& box, const Task&) {
        Numbers<double> sums(x, box);
        const int64_t width = box[1].size();
        for (int64_t i = 0; i < std::ssize(rows); ++i) {
            if (!box[0].contains(rows[i])) continue;
            const Numbers<double> added(source, {{i, i + 1}, box[1]});
            for (int64_t column = 0; column < width; ++column)
                sums[(rows[i] - box[0].begin) * width + column] += added[column];
        }
        return sums.release();
    };
    return {{.shape = x.shape(), .compute = compute}};
}

}  // namespace

std::vector<Operator> indexingOperators() {
    using enum Attribute::Kind;
    std::vector<Attribute> slice{
        {"begin", Integers, "N,N,…"}, {"end", Integers, "N,N,…"}, {"strides", Integers, "N,N,…", "1"}};
    for (const char* mask : {"begin_mask", "end_mask", "ellipsis_mask", "new_axis_mask", "shrink_axis_mask"})
        slice.push_back({mask, Integers, "N", "0"});
    return {
        {.types = {"Gather", "GatherV2", "GatherV2D"},
         .inputNames = "x, indices, axis?",
         .leastInputs = 2,
         .optionalInputs = {Takes::Indices},
         .attributes = {{"axis", Integers, "N", "0"}, {"batch_dims", Integers, "N", "0"}},
         .searches = {[](const Call& call, const Offer& offer) {
             return call.has(2) ? offer({}) : anyAxis("axis")(call, offer);
         }},
         .define = defineGather,
         .spellings = {{"index_select", "input dim:axis index"}}},
        {.types = {"StridedSlice", "StridedSliceD"},
         .inputNames = "x, begin?, end?, strides?",
         .mostInputs = 4,
         .attributes = slice,
         .searches = {searchSlice},
         .define = defineStridedSlice},
        {.inputNames = "indices, table",
         .leastInputs = 2,
         .define = defineEmbedding,
         .spellings = {{"embedding Embedding", "input weight padding_idx: max_norm= *"}}},
        {.inputNames = "x, indices, source",
         .leastInputs = 3,
         .define = defineIndexAdd,
         .spellings = {{"index_add", "input dim=0 index source alpha=1"}}},
    };
}

}  // namespace tilescope::ops
