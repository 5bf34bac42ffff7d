#include <numeric>
#include <ranges>

#include "core/base/text.h"
#include "core/compare/statistics.h"
#include "core/convert/convert.h"
#include "core/convert/target.h"
#include "core/layout/code.h"
#include "core/layout/location.h"
#include "core/view/in_space.h"
#include "tests/support/expect.h"
#include "tests/support/oracle.h"

namespace tilescope::test {
namespace {

/// A layout, and each element's offset by arithmetic of the test's own.
struct Spelt {
    Layout layout;
    std::vector<int64_t> storageShape;
    std::vector<int64_t> offsets;
};

int64_t between(std::mt19937& random, int64_t least, int64_t most) {
    return std::uniform_int_distribution(least, most)(random);
}

struct SpeltPart {
    size_t axis;
    int64_t divisor;
    int64_t extent;
    std::string name;
    int64_t stride = 0;
};

std::vector<int64_t> offsetsOfParts(const Shape& shape, const std::vector<SpeltPart>& parts) {
    std::vector<int64_t> offsets(shape.count());
    for (int64_t number = 0; number < shape.count(); ++number) {
        const Index index = shape.indexAt(number);
        for (const SpeltPart& part : parts)
            offsets[number] += index[part.axis] / part.divisor % part.extent * part.stride;
    }
    return offsets;
}

Spelt randomPattern(std::mt19937& random) {
    std::vector<int64_t> extents(between(random, 1, 3));
    std::vector<SpeltPart> parts;
    std::string left;
    std::string sizes;
    for (size_t axis = 0; axis < extents.size(); ++axis) {
        extents[axis] = between(random, 1, axis == 0 && random() % 4 == 0 ? 2500 / std::ssize(extents) : 19);
        int64_t divisor = 1;
        std::string inner;
        for (int64_t level = between(random, 0, 2); level > 0; --level) {
            const SpeltPart& part =
                parts.emplace_back(SpeltPart{axis, divisor, between(random, 1, 4), fmt::format("p{}", parts.size())});
            divisor *= part.extent;
            inner.insert(0, " " + part.name);
            sizes += fmt::format(", {}={}", part.name, part.extent);
        }
        parts.push_back({axis, divisor, ceilDiv(extents[axis], divisor), fmt::format("p{}", parts.size())});
        left += fmt::format("({}{}) ", parts.back().name, inner);
    }
    std::shuffle(parts.begin(), parts.end(), random);
    Spelt spelt;
    std::string right;
    for (const SpeltPart& part : parts) {
        const bool joins = !right.empty() && random() % 3 == 0;
        right += (joins ? " " : right.empty() ? "(" : ") (") + part.name;
        if (!joins) spelt.storageShape.push_back(1);
        spelt.storageShape.back() *= part.extent;
    }
    int64_t stride = 1;
    for (SpeltPart& part : std::views::reverse(parts)) {
        part.stride = stride;
        stride *= part.extent;
    }
    spelt.layout = layoutOf(left + "-> " + right + ")" + sizes, Shape(extents));
    spelt.offsets = offsetsOfParts(Shape(extents), parts);
    return spelt;
}

Spelt randomStrides(std::mt19937& random) {
    std::vector<int64_t> extents(between(random, 1, 3), 1);
    std::vector<SpeltPart> modes;
    for (size_t axis = 0; axis < extents.size(); ++axis) {
        for (int64_t level = between(random, 1, 2); level > 0; --level) {
            modes.push_back({axis, extents[axis], between(random, 1, extents.size() == 1 && level == 1 ? 700 : 5)});
            extents[axis] *= modes.back().extent;
        }
    }
    std::vector<size_t> order(modes.size());
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), random);
    int64_t length = 1;
    for (const size_t mode : order)
        length = (modes[mode].stride = length + (random() % 3 == 0 ? between(random, 1, 5) : 0)) * modes[mode].extent;
    const auto nested = [&](int64_t SpeltPart::*member) {
        std::vector<std::string> axes(extents.size());
        for (const SpeltPart& mode : modes)
            axes[mode.axis] += fmt::format("{}_{}", axes[mode.axis].empty() ? "" : ",", mode.*member);
        return "((" + joined(axes, "),(") + "))";
    };
    const int64_t bits = between(random, 0, 2);
    const int64_t base = between(random, 0, 3);
    const int64_t shift = between(random, bits, 3);
    Spelt spelt{layoutOf(fmt::format("Sw<{},{},{}> o {}:{}", bits, base, shift, nested(&SpeltPart::extent),
                                     nested(&SpeltPart::stride)),
                         Shape(extents)),
                {},
                offsetsOfParts(Shape(extents), modes)};
    const auto swizzled = [&](int64_t offset) {
        return offset ^ ((offset & (((1 << bits) - 1) << (base + shift))) >> shift);
    };
    for (int64_t& offset : spelt.offsets) offset = swizzled(offset);
    const int64_t block = 1 << (bits + base);
    spelt.storageShape = {swizzled(length - 1) == length - 1 ? length : ceilDiv(length, block) * block};
    return spelt;
}

Spelt randomBuiltIn(std::mt19937& random) {
    const auto [shape, axes] = oracle::randomShape(random);
    Spelt spelt{oracle::randomLayout(random, shape, axes)};
    spelt.storageShape = oracle::place(spelt.layout, Index(shape.rank())).storageShape;
    for (int64_t number = 0; number < shape.count(); ++number)
        spelt.offsets.push_back(oracle::place(spelt.layout, shape.indexAt(number)).offset);
    return spelt;
}

TEST(OwnLayouts, ConvertLocateAndDrawAsTheirFormulasSay) {
    std::mt19937 random(18);
    for (int round = 0; round < 1000; ++round) {
        const auto [layout, storageShape, offsets] = round % 2 == 0 ? randomPattern(random) : randomStrides(random);
        SCOPED_TRACE(layout.text() + " of " + layout.shape().text());
        ASSERT_EQ(layout.storageShape(), Shape(storageShape));
        ASSERT_EQ(Format::parse(layout.format().name()).name(), layout.format().name());
        const Shape& shape = layout.shape();
        const DType dtype = std::array{DType::Int4, DType::Int8, DType::Float16, DType::Float32}[random() % 4];
        const ValueAt valueAt = [&](const Index& at) {
            return static_cast<double>(1 + shape.offsetOf(at) % (dtype == DType::Int4 ? 7 : 127));
        };
        const Tensor tiled = tensorOf(dtype, layoutOf(round % 4 < 2 ? "FRACTAL_NZ" : "ND", shape), valueAt);
        const std::vector<double> values = valuesOf(tiled);
        std::vector<double> cells(layout.storageShape().count());
        for (size_t i = 0; i < values.size(); ++i) cells.at(offsets[i]) = values[i];

        const Tensor packed = converted(tiled, layout, dtype);
        ASSERT_EQ(valuesOf(Tensor{dtype, Layout::plain({std::ssize(cells)}), packed.bytes}), cells);
        ASSERT_EQ(valuesOf(packed), values);
        ASSERT_EQ(storageOf(converted(packed, tiled.layout, dtype)), storageOf(tiled));
        ASSERT_EQ(summarize(packed).statistics.padding, std::ssize(cells) - shape.count());
        const Box box = oracle::randomBox(random, shape);
        ASSERT_EQ(valuesIn(*elementsOf(packed), box), valuesIn(*elementsOf(tiled), box));

        const int64_t number = between(random, 0, shape.count() - 1);
        ASSERT_EQ(locateIndex(layout, dtype, shape.indexAt(number)).offset, offsets[number]);
        const int64_t offset = between(random, 0, std::ssize(cells) - 1);
        ASSERT_EQ(locateOffset(layout, dtype, offset).index.has_value(), cells[offset] != 0);
        ASSERT_EQ(packed.cellAt(offset).value(), cells[offset]);

        const Space space(layout, SpaceKind::Stored);
        ASSERT_EQ(space.cells().offsetOf(space.cellOf(shape.indexAt(number))), offsets[number]);
        const Box window = oracle::randomBox(random, space.cells());
        for (const ArrayPtr& drawn : {inSpace(packed, space), inSpace(elementsOf(tiled), space)}) {
            const std::vector<double> shown = valuesIn(*drawn, window);
            const Cells marked = drawn->read(window);
            for (int64_t i = 0; i < std::ssize(shown); ++i) {
                ASSERT_EQ(shown[i], cells[space.cells().offsetOf(indexInBox(window, i))]);
                ASSERT_EQ(marked.markAt(i), shown[i] == 0 ? kPadding : 0);
            }
        }
    }
}

TEST(OwnLayouts, GeneratedCodeAgreesWithTheOracle) {
    constexpr int kLayouts = 500;
    const Scratch scratch;
    std::mt19937 random(19);
    std::set<std::string> seen;
    std::string functions;
    std::string checks;
    std::string cases;
    for (int n = 0; n < kLayouts; ++n) {
        const auto [layout, storageShape, offsets] = n % 8 == 0   ? randomPattern(random)
                                                     : n % 8 == 1 ? randomStrides(random)
                                                                  : randomBuiltIn(random);
        seen.insert(layout.format().name());
        const Shape& shape = layout.shape();
        scratch.write(fmt::format("numpy{}.txt", n), codeOf(layout, DType::Int32, CodeLanguage::NumPy));
        scratch.write(fmt::format("torch{}.txt", n), codeOf(layout, DType::Int32, CodeLanguage::Torch));
        cases += fmt::format("[[{}], [{}], [{}]]\n", joined(shape.extents(), ","), joined(storageShape, ","),
                             joined(offsets, ","));
        functions += fmt::format("#define offset_of offset_{}\n{}#undef offset_of\n", n,
                                 codeOf(layout, DType::Int32, CodeLanguage::C));
        for (int probe = 0; probe < 8 && shape.count() > 0; ++probe) {
            const int64_t number = probe == 0 ? shape.count() - 1 : between(random, 0, shape.count() - 1);
            checks += fmt::format("if (offset_{0}({1}) != {2}) printf(\"{0} \");\n", n,
                                  joined(shape.indexAt(number), ", "), offsets[number]);
        }
    }
    for (const Format& format : Format::all()) EXPECT_THAT(seen, Contains(format.name()));
    scratch.write("cases.txt", cases);
    scratch.write("offsets.c",
                  "#include <stdio.h>\n" + functions + "int main(void) {\n" + checks + "puts(\"done\");\n}\n");
    const Outcome compiled = runShell("cc -std=c99 -Wall -Werror offsets.c && ./a.out", scratch.path());
    EXPECT_EQ(compiled.out, "done\n") << compiled.err;
    EXPECT_EQ(runPython(R"(
import json, torch
for n, line in enumerate(open("cases.txt")):
    shape, storage, offsets = json.loads(line)
    x = np.arange(1, len(offsets) + 1, dtype="i4").reshape(shape)
    stored = np.zeros(storage, "i4")
    stored.reshape(-1)[offsets] = x.reshape(-1)
    for library, wrap in ("numpy", np.array), ("torch", torch.tensor):
        code, names = open(f"{library}{n}.txt").read(), {}
        exec(code, names)
        assert np.array_equal(names["pack"](wrap(x)), stored), code
        assert np.asarray(names["pack"](wrap(x))).dtype == x.dtype, code
        assert np.array_equal(names["unpack"](wrap(stored)), x), code
        assert np.array_equal(names["unpack"](wrap(stored.reshape(-1))), x), code
print(n + 1))",
                        scratch.path()),
              fmt::format("{}\n", kLayouts));
}

TEST(OwnLayouts, CodeUsesIndexArraysOnlyWhereItMust) {
    const auto code = [](const Layout& layout) { return codeOf(layout, DType::Float16, CodeLanguage::NumPy); };
    EXPECT_THAT(code(layoutOf("NZ", {39, 70})), mentions("np.pad(x, [(0, 9), (0, 10)])", "x.reshape(3, 16, 5, 16)",
                                                         "x.transpose(2, 0, 1, 3)", "# order N1, M1, M0, N0"));
    for (const Layout& layout :
         {layoutOf("FRACTAL_Z_C04", {7, 3, 3, 3}), layoutOf("((4,8),(2,2,2)):((32,1),(16,8,128))", {32, 8}),
          layoutOf("(14,36):(64,1)", {14, 36})})
        EXPECT_THAT(code(layout), testing::Not(HasSubstr("arange")));
}

TEST(OwnLayouts, AFileMayEndAfterItsLastElementButNotBefore) {
    const Scratch scratch;
    const auto open = [&](const char* layout, size_t bytes) {
        return openTensor(scratch.write("t.bin", std::string(bytes, '\1')), "",
                          optionsOf({{"dtype", "int8"}, {"layout", layout}}));
    };
    const Statistics statistics = summarize(open("(3,5):(8,1)", 21)).statistics;
    EXPECT_EQ(statistics.finite.mean(), 1);
    EXPECT_EQ(statistics.padding, 9);
    EXPECT_EQ(statistics.dirtyPadding, 6);
    EXPECT_THAT(errorOf([&] { open("(3,5):(8,1)", 20); }), mentions("24 bytes", "20 bytes"));
    EXPECT_THAT(errorOf([&] { open("(3,5):(8,1)", 25); }), mentions("24 bytes", "25 bytes"));
    // The swizzle moves the second row from 8–10 to 12–14.
    EXPECT_EQ(summarize(open("Sw<1,2,1> o (2,3):(8,1)", 15)).statistics.finite.mean(), 1);
    EXPECT_THAT(errorOf([&] { open("Sw<1,2,1> o (2,3):(8,1)", 14); }), mentions("14 bytes"));
}

TEST(OwnLayouts, StridesThatOverlapAreReadAndNeverWritten) {
    const Scratch scratch;
    const auto read = [&](const char* layout, const std::vector<double>& values) {
        return valuesOf(
            openTensor(scratch.npy("t.npy", tensorOf(DType::Float32, values)), "", optionsOf({{"layout", layout}})));
    };
    EXPECT_THAT(read("(3,2):(1,1)", {1, 2, 3, 4}), ElementsAre(1, 2, 2, 3, 3, 4));
    EXPECT_THAT(read("(2,3):(0,1)", {1, 2, 3}), ElementsAre(1, 2, 3, 1, 2, 3));
    EXPECT_THAT(read("(2,3):(3,2)", {0, 1, 2, 3, 4, 5, 6, 7}), ElementsAre(0, 2, 4, 3, 5, 7));
    EXPECT_THAT(errorOf([] {
                    targetLayout(Layout::plain({3, 2}), DType::Int8, {Format::parse("(3,2):(1,1)")});
                }),
                mentions("not written"));
    EXPECT_EQ(locateIndex(layoutOf("(3,2):(1,1)", {3, 2}), DType::Int8, {2, 1}).offset, 3);
}

TEST(OwnLayouts, ErrorsPointAtThePlace) {
    for (const auto& [text, said] : std::vector<std::pair<std::string, std::string>>{
             {"m (n n0) -> n m, n0=16", "'n0' is missing on the other side, at the mark in m (n ▸n0)"},
             {"m (n n0) -> n m n0", "n0=16"},
             {"m m -> m", "m ▸m"},
             {"m (n -> m n", "expected ')'"},
             {"m n -> n m, n=0", "n=▸0"},
             {"a b c -> c b a", "names 3 axes, but 14×36 has 2"},
             {"m (n n0) -> n m n0, n=2, n0=16", "has room for 32"},
             {"(14,36):(64,1,2)", ":▸(64"},
             {"(14,36):(64,-1)", "▸-1"},
             {"(14,36)", "expected ':'"},
             {"(3,3):(3,1)", "holds the shape 3×3, not 14×36"},
             {"Sw<3,3,2> o (14,36):(64,1)", "from 3 to 40"},
             {"(1099511627776,1099511627776):(1,1)", "limit"},
             {std::string(100, '(') + "1", "64 levels"}}) {
        EXPECT_THAT(errorOf([&own = text] { layoutOf(own, {14, 36}); }), HasSubstr(said));
    }
    EXPECT_EQ(Format::parse("（14，36）：（64， 1）").name(), "(14,36):(64,1)");
    EXPECT_EQ(Format::parse("Sw<3,3,3> o _0 o (_8,_64):(_64,_1)").name(), "Sw<3,3,3> o (8,64):(64,1)");
    EXPECT_EQ(layoutOf("... (k two) n -> (...) k n two, two=2", {2, 3, 5, 7}).storageShape(), Shape({6, 3, 7, 2}));
}

}  // namespace
}  // namespace tilescope::test
