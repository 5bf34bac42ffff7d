#include "core/lesson/layout_scene.h"

#include <algorithm>
#include <set>

#include "core/base/text.h"
#include "core/layout/location.h"

namespace tilescope {
namespace {

/// "C H / W" names the axes on the rows and on the columns. Any other goes outermost on the rows.
LayoutScene::Side sideOf(const Space& space, const std::string& text, bool isLenient) {
    const std::vector<std::string_view> halves = split(text, '/');
    Arrangement arrangement;
    if (halves.size() == 2) arrangement = {space.axesNamed(trimmed(halves[0])), space.axesNamed(trimmed(halves[1]))};
    std::set<size_t> named(arrangement.rows.begin(), arrangement.rows.end());
    named.insert(arrangement.columns.begin(), arrangement.columns.end());
    if (arrangement.rows.empty() || arrangement.columns.empty() ||
        named.size() != arrangement.rows.size() + arrangement.columns.size()) {
        std::vector<std::string> names;
        for (const ViewAxis& axis : space.axes()) names.push_back(axis.name);
        if (!text.empty() && !isLenient)
            throw Error("expected ROWS / COLUMNS, each with some of the axes {}, found {}", joined(names, " "),
                        excerpt(text));
        arrangement = space.usualArrangement();
    }
    for (size_t axis = space.axes().size(); axis-- > 0;) {
        if (!arrangement.shows(axis)) arrangement.rows.insert(arrangement.rows.begin(), axis);
    }
    return {space, arrangement};
}

double shareOf(int64_t number, int64_t count) {
    return static_cast<double>(number) / static_cast<double>(std::max<int64_t>(count - 1, 1));
}

constexpr int64_t kRandomLevels = 10;

}  // namespace

LayoutScene::LayoutScene(KeyReader& reader)
    : TensorScene(reader),
      asks_(reader.flag("ask")),
      fill_(reader.choice<Fill>("fill", {"arange", "zeros", "ones", "random"})),
      label_(reader.choice<Label>("label", {"value", "index", "offset", "bank"})),
      shading_(reader.choice<Shading>("colour", {"value", "tile", "offset", "bank"})),
      stop_(reader.choice<Stop>("stop", {"stored", "source", "padded", "split"})),
      mark_(reader.markIn(layout().shape(), asks_)) {
    if (label_ == Label::Bank || shading_ == Shading::Bank) {
        banks_ = reader.number("banks", banks_, 1, 256);
        bankBytes_ = reader.number("bank bytes", bankBytes_, 1, 256);
    }
    const auto side = [&](const char* key, SpaceKind kind) {
        return reader.read(key, "", [&](const std::string& text) {
            return sideOf({layout(), kind}, text, reader.isEdited());
        });
    };
    source_ = logical_ = side("logical", SpaceKind::Logical);
    stored_ = side("stored", SpaceKind::Stored);
    const Format format = reader.read("from", "ND", Format::parse);
    const Axes axes = format.needsNames() && layout().shape().rank() < 4 && !layout().axes().named()
                          ? Axes(Origin::NCHW, layout().shape().rank())
                          : layout().axes();
    const Layout from = layoutIn(format, layout().shape(), axes, "from");
    if (from.storageShape() != from.shape() || !from.mapping().isRowMajor())
        source_ = sideOf({from, SpaceKind::Stored}, "", true);
}

std::vector<Phase> LayoutScene::phases() const {
    std::set<Phase> phases;
    for (const CodeLine& line : code()) {
        if (line.phase) phases.insert(*line.phase);
    }
    return {phases.begin(), phases.end()};
}

size_t LayoutScene::phasesDone() const {
    if (stop_ == Stop::Source) return 0;
    const Phase last = stop_ == Stop::Padded ? Phase::Pad : (stop_ == Stop::Split ? Phase::Split : Phase::Travel);
    return std::ranges::count_if(phases(), [&](Phase phase) { return phase <= last; });
}

int64_t LayoutScene::valueOf(const Index& element) const {
    const int64_t number = source_.space.mapping().offsetOf(element);
    if (fill_ == Fill::Random)
        return static_cast<int64_t>(static_cast<uint64_t>((number + 1) * (number + 7)) * 0x9E3779B97F4A7C15U >> 40) %
               kRandomLevels;
    return fill_ == Fill::Arange ? number : static_cast<int64_t>(fill_ == Fill::Ones);
}

int64_t LayoutScene::bankOf(const Index& element) const {
    return locateIndex(layout(), dtype(), element).byteOffset / bankBytes_ % banks_;
}

std::string LayoutScene::labelOf(const Index& element) const {
    switch (label_) {
        case Label::Value: return std::to_string(valueOf(element));
        case Label::Index: return joined(element, ",");
        case Label::Offset: return std::to_string(layout().mapping().offsetOf(element));
        case Label::Bank: break;
    }
    return std::to_string(bankOf(element));
}

double LayoutScene::shadeOf(const Index& element) const {
    switch (shading_) {
        case Shading::Value:
            return shareOf(valueOf(element), fill_ == Fill::Arange ? source_.space.cells().count() : kRandomLevels);
        case Shading::Offset: return shareOf(layout().mapping().offsetOf(element), layout().storageShape().count());
        case Shading::Bank: return shareOf(bankOf(element), banks_);
        case Shading::Tile: break;
    }
    return tileShadeOf(element);
}

/// Each tile gets a band of the ramp, and darkens toward its start. A plain matrix shows the tiles that it would have.
double LayoutScene::tileShadeOf(const Index& element) const {
    constexpr double kBandUsed = 0.45;
    const Shape& shape = layout().shape();
    int64_t tile = 0;
    int64_t tiles = 1;
    int64_t cell = 0;
    int64_t cells = 1;
    for (size_t axis = 0; axis < shape.rank(); ++axis) {
        const int64_t usual =
            axis + 1 == shape.rank() ? layout().tiling().c0 : (axis + 2 == shape.rank() ? layout().tiling().m0 : 1);
        const int64_t side =
            layout().format().plain() ? usual : std::max<int64_t>(layout().mapping().tileAlong(axis), 1);
        tile = tile * ceilDiv(shape[axis], side) + element[axis] / side;
        tiles *= ceilDiv(shape[axis], side);
        cell = cell * side + element[axis] % side;
        cells *= side;
    }
    return (static_cast<double>(tile) + 0.3 + kBandUsed * shareOf(cell, cells)) / static_cast<double>(tiles);
}

std::vector<Index> LayoutScene::tileStarts() const {
    const Mapping& mapping = layout().mapping();
    std::vector<Index> starts;
    const size_t rank = mapping.parts().size();
    if (rank < 2 || !mapping.parts()[rank - 1].inTile || !mapping.parts()[rank - 2].inTile) return starts;
    for (int64_t offset = 0; offset < mapping.partShape().count();
         offset += mapping.partShape()[rank - 2] * mapping.partShape()[rank - 1]) {
        if (const std::optional<Index> element = mapping.indexAt(offset)) starts.push_back(*element);
    }
    return starts;
}

int64_t LayoutScene::conflictsAlong(size_t axis) const {
    std::map<int64_t, std::set<int64_t>> wordsOfBank;
    size_t most = 0;
    Index element = marked();
    for (element[axis] = 0; element[axis] < layout().shape()[axis]; ++element[axis]) {
        std::set<int64_t>& words = wordsOfBank[bankOf(element)];
        words.insert(locateIndex(layout(), dtype(), element).byteOffset / bankBytes_);
        most = std::max(most, words.size());
    }
    return static_cast<int64_t>(most);
}

const Index& LayoutScene::marked() const {
    if (!mark_) throw Error("this key is missing").about(KeyReader::subjectOf("mark"));
    return *mark_;
}

Scene::Figures LayoutScene::figures() const {
    using Word = const std::string&;
    const auto place = [this] { return locateIndex(layout(), dtype(), marked()); };
    const auto starts = [this](Word) {
        constexpr size_t kMostListed = 6;
        std::vector<std::string> values;
        for (const Index& element : tileStarts()) values.push_back(std::to_string(valueOf(element)));
        return listed(values, kMostListed);
    };
    Figures all{{"mark", [this](Word) { return tupleOf(marked()); }},
                {"stored", [=](Word) { return tupleOf(place().storageIndex); }},
                {"offset", [=](Word) { return grouped(place().offset); }},
                {"byte", [=](Word) { return grouped(place().byteOffset); }},
                {"starts", starts},
                {"banks", [this](Word) { return grouped(banks_); }},
                {"bank bytes", [this](Word) { return grouped(bankBytes_); }},
                {"conflicts ", [this](Word name) { return grouped(conflictsAlong(axisCalled(name))); }}};
    all.merge(TensorScene::figures());
    return all;
}

std::vector<CodeLine> LayoutScene::code() const {
    const Layout& from = source_.space.layout();
    const Shape& first = startsStored() ? from.storageShape() : from.shape();
    const std::string shape = tupleOf(first.extents());
    const std::array fills{arangeCode(first), "np.zeros(" + shape + ", int)", "np.ones(" + shape + ", int)",
                           fmt::format("np.random.randint({}, size={})", kRandomLevels, shape)};
    std::vector<CodeLine> lines{{"x = " + fills[static_cast<size_t>(fill_)],
                                 startsStored() ? from.format().name() : joined(from.axes().names(), ", ")}};
    if (startsStored()) std::ranges::move(unpackingCode(from, "x"), std::back_inserter(lines));
    std::ranges::move(packingCode(layout()), std::back_inserter(lines));
    if (mark_) {
        lines.push_back({.code = fmt::format("assert y.flat[{}] == x[{}]", layout().mapping().offsetOf(*mark_),
                                             joined(*mark_, ", ")),
                         .tellsAnswer = true});
    }
    return lines;
}

std::string LayoutScene::explanation() const {
    std::vector<std::string> steps = partArithmetic(layout(), marked());
    steps.push_back(phrase("offset {}", offsetArithmetic(layout(), layout().mapping().offsetOf(marked()))));
    return joined(steps, ",  ") + ".";
}

std::string LayoutScene::hintAfter(const std::optional<Index>& given) const {
    const std::vector<std::string> hints = partArithmetic(layout(), marked());
    return (given ? phrase("That cell holds the element {}.", tupleOf(*given)) : translated("That cell is padding.")) +
           (hints.empty() ? "" : " " + phrase("A hint: {}.", joined(hints, ",  ")));
}

SceneKeys LayoutScene::drawn(std::mt19937& random) const {
    return {{"mark", drawnMark(layout().shape(), marked(), random)}};
}

}  // namespace tilescope
