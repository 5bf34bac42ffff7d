#include "tests/support/lesson_figures.h"

#include <map>

#include "core/base/text.h"
#include "core/compare/compare.h"
#include "core/compare/lineup.h"
#include "core/img2col/presets.h"
#include "core/layout/location.h"
#include "tests/support/fixtures.h"

namespace tilescope::test {
namespace {

int64_t mismatchesOf(const ui::Scene& scene) {
    const Scratch scratch;
    const Example files = writeFault(scratch.path(), scene.fault, scene.dtype, scene.layout);
    const Pair pair = lineUp(Source::open(files.actual), Source::open(files.expected), {}).pair.value();
    const Survey surveyed = survey(pair);
    return compare(pair, surveyed, Tolerance::resolve({}, pair, surveyed)).mismatches;
}

int64_t elementsWhere(const Shape& shape, const std::function<bool(const Index&)>& holds) {
    int64_t count = 0;
    for (int64_t number = 0; number < shape.count(); ++number) count += holds(shape.indexAt(number));
    return count;
}

}  // namespace

std::string figureOf(const ui::Scene& scene, const std::string& query) {
    const Layout& layout = scene.layout;
    const Mapping& mapping = layout.mapping();
    const Shape& shape = layout.shape();
    const Tiling& tiling = layout.tiling();
    const std::string word = query.substr(query.rfind(' ') + 1);
    const auto axis = [&] {
        const std::vector<std::string> names = layout.axes().names();
        if (std::ranges::count(names, word) == 0) throw Error("there is no axis {}", word);
        return static_cast<size_t>(std::ranges::find(names, word) - names.begin());
    };
    const auto c0Of = [](DType dtype) { return TileChoice().resolve(Format::parse("NZ"), dtype).c0; };
    const auto marked = [&] { return locateIndex(layout, scene.dtype, scene.mark.value()); };
    const auto geometry = [&] { return Geometry(layout, sampleOptions()); };
    const auto tuple = [](const Index& index) { return "(" + joined(index, ", ") + ")"; };

    // By the whole query, or else by all but its last word.
    const std::map<std::string, std::function<int64_t()>> numbers{
        {"count", [&] { return shape.count(); }},
        {"padding", [&] { return mapping.paddingCount(); }},
        {"c0", [&] { return tiling.c0; }},
        {"m0", [&] { return tiling.m0; }},
        {"groups", [&] { return tiling.groups; }},
        {"offset", [&] { return marked().offset; }},
        {"byte", [&] { return marked().byteOffset; }},
        {"row bytes", [&] { return storedBytes(scene.dtype, tiling.c0); }},
        {"tile bytes", [&] { return storedBytes(scene.dtype, tiling.m0 * tiling.c0); }},
        {"c0 ", [&] { return c0Of(parseDType(word)); }},
        {"per row ", [&] { return TileChoice().resolve(Format::parse("ND_ALIGN"), parseDType(word)).c0; }},
        {"size ", [&] { return shape[axis()]; }},
        {"tail ", [&] { return shape[axis()] % mapping.tileAlong(axis()); }},
        {"part ", [&] { return std::ranges::find(mapping.parts(), word, &Mapping::Part::name)->extent; }},
        {"first ", [&] { return shape.offsetOf(mapping.indexAt(requireCount(word) * tiling.m0 * tiling.c0).value()); }},
        {"stride ", [&] { return mapping.offsetOf(shape.indexAt(shape.strides()[axis()])); }},
        {"in place",
         [&] {
             return elementsWhere(shape, [&](const Index& at) { return mapping.offsetOf(at) == shape.offsetOf(at); });
         }},
        {"mismatches", [&] { return mismatchesOf(scene); }},
        {"matrix ", [&] { return geometry().shape()[word == "M" ? 0 : 1]; }},
        {"copies",
         [&] {
             return std::ssize(geometry().copiesOf(0, 0, {0, scene.mark.value()[2], scene.mark.value()[3]}));
         }},
        {"fractal bytes",
         [&] { return storedBytes(scene.dtype, sweepStep(geometry(), SweepUnit::Fractal, 0).count()); }},
    };
    const std::map<std::string, std::function<std::string()>> texts{
        {"shape", [&] { return shape.text(); }},
        {"storage", [&] { return layout.storageShape().text(); }},
        {"mark", [&] { return tuple(marked().index.value()); }},
        {"stored", [&] { return tuple(marked().storageIndex); }},
        {"tile float16",
         [&] {
             return Shape{Tiling().m0, c0Of(DType::Float16)}.text();
         }},
        {"tiles",
         [&] {
             return Shape{ceilDiv(shape[0], mapping.tileAlong(0)), ceilDiv(shape[1], mapping.tileAlong(1))}.text();
         }},
        {"matrix", [&] { return geometry().shape().text(); }},
        {"kernel",
         [&] {
             return Shape{geometry().options().slides[1].kernel, geometry().options().slides[2].kernel}.text();
         }},
        {"as transposed ZN",
         [&] {
             const Layout other = layoutOf("ZN", {shape[1], shape[0]});
             const auto moves = [&](const Index& at) {
                 return mapping.offsetOf(at) != other.mapping().offsetOf({at[1], at[0]});
             };
             return elementsWhere(shape, moves) == 0 && other.storageShape() == layout.storageShape() ? "the same bytes"
                                                                                                      : "other bytes";
         }},
    };
    if (texts.contains(query)) return texts.at(query)();
    return grouped(numbers.at(numbers.contains(query) ? query : query.substr(0, query.size() - word.size()))());
}

}  // namespace tilescope::test
