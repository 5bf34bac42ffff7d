#include "core/lesson/cube_scene.h"

#include <fmt/format.h>
#include <algorithm>
#include <numeric>

#include "core/base/text.h"
#include "core/convert/array.h"

namespace tilescope {
namespace {

/// Element number i is i % period % levels. The period is prime, so that few shapes make all rows alike.
struct Filling {
    int64_t period;
    int64_t levels;

    int64_t at(int64_t number) const { return number % period % levels; }
};
constexpr Filling kOfA{11, 5};
constexpr Filling kOfB{13, 3};
constexpr double kDirt = 9;

}  // namespace

const double* CubeScene::Matrix::tile(int64_t row, int64_t column) const {
    const Rect cells = cellsOfTile(row, column);
    return &storage[layout.mapping().offsetOf({cells.rows.begin, cells.columns.begin})];
}

Rect CubeScene::Matrix::cellsOfTile(int64_t row, int64_t column) const {
    const int64_t height = layout.mapping().tileAlong(0);
    const int64_t width = layout.mapping().tileAlong(1);
    return {{row * height, (row + 1) * height}, {column * width, (column + 1) * width}};
}

CubeScene::CubeScene(KeyReader& reader)
    : asks_(reader.flag("ask")), padding_(reader.flag("dirty") ? kDirt : 0), shape_(reader.shape(3)) {
    side_ = depth_ = reader.number("tile", Tiling().m0, 2, Tiling().m0);
    if (side_ == Tiling().m0) {
        dtype_ = reader.dtype();
        depth_ = TileChoice().resolve(Format::parse("ZZ"), dtype_).c0;
    }
    moments_ = {ceilDiv(shape_[0], side_), ceilDiv(shape_[2], side_), ceilDiv(shape_[1], depth_)};
    mark_ = reader.markIn(moments_, asks_).value_or(Index(3));
    a_ = matrixOf("(m m0) (k k0) -> m k m0 k0, m0={0}, k0={1}", "MK", {shape_[0], shape_[1]},
                  [](int64_t number) { return kOfA.at(number); });
    b_ = matrixOf("(k k0) (n n0) -> k n n0 k0, n0={0}, k0={1}", "KN", {shape_[1], shape_[2]},
                  [](int64_t number) { return kOfB.at(number); });
    c_ = matrixOf("(m m0) (n n0) -> n m m0 n0, m0={0}, n0={0}", "MN", {shape_[0], shape_[2]},
                  [](int64_t) { return int64_t{0}; });
    for (int64_t m = 0; m < moments_[0]; ++m) {
        for (int64_t n = 0; n < moments_[1]; ++n)
            std::ranges::copy(accumulated(m, n, moments_[2] - 1),
                              c_.storage.begin() + (c_.tile(m, n) - c_.storage.data()));
    }
    for (int64_t cell = 0; cell < std::ssize(c_.elements); ++cell)
        c_.elements[cell] = c_.storage[c_.layout.mapping().offsetOf(c_.layout.shape().indexAt(cell))];
}

CubeScene::Matrix CubeScene::matrixOf(const char* pattern, const char* axes, const Shape& shape,
                                      int64_t (*valueAt)(int64_t)) const {
    checkSceneCells(shape.count());
    const Layout layout(Format::parse(fmt::format(fmt::runtime(pattern), side_, depth_)), shape, Axes::parse(axes));
    checkSceneCells(layout.storageShape().count());
    Matrix matrix{layout, std::vector<double>(layout.storageShape().count(), padding_)};
    for (int64_t number = 0; number < shape.count(); ++number)
        matrix.storage[layout.mapping().offsetOf(shape.indexAt(number))] =
            matrix.elements.emplace_back(valueAt(number));
    return matrix;
}

std::vector<double> CubeScene::accumulated(int64_t m, int64_t n, int64_t k) const {
    std::vector<double> sums(side_ * side_);
    for (int64_t done = 0; done <= k; ++done) {
        // A row of A and a column of B each lie in one piece, padding and all.
        const double* rows = a_.tile(m, done);
        const double* columns = b_.tile(done, n);
        for (int64_t cell = 0; cell < side_ * side_; ++cell) {
            const double* row = rows + cell / side_ * depth_;
            sums[cell] = std::inner_product(row, row + depth_, columns + cell % side_ * depth_, sums[cell]);
        }
    }
    return sums;
}

int64_t CubeScene::wrongElements() const {
    int64_t wrong = 0;
    for (int64_t cell = 0; cell < c_.layout.shape().count(); ++cell) {
        const auto [m, n] = std::div(cell, shape_[2]);
        int64_t sum = 0;
        for (int64_t k = 0; k < shape_[1]; ++k) sum += kOfA.at(m * shape_[1] + k) * kOfB.at(k * shape_[2] + n);
        wrong += static_cast<double>(sum) != c_.at(m, n);
    }
    return wrong;
}

Board::Panel CubeScene::wholePanel(const char* title, const Matrix& matrix, Point tile) {
    const Shape& shape = matrix.layout.shape();
    return {title,
            phrase("{}, in global memory", shape.text()),
            matrix.layout,
            std::max(std::ranges::max(matrix.elements), 1.0),
            matrix.elements,
            std::vector<uint8_t>(shape.count()),
            {matrix.cellsOfTile(tile.row, tile.column)}};
}

Board::Panel CubeScene::tilePanel(const char* title, const Matrix& matrix, Point tile) const {
    const Rect cells = matrix.cellsOfTile(tile.row, tile.column);
    const Shape shape{cells.rows.size(), cells.columns.size()};
    Board::Panel panel{title, "", Layout::plain(shape, matrix.layout.axes()),
                       std::max(std::ranges::max(matrix.elements), 1.0)};
    for (int64_t cell = 0; cell < shape.count(); ++cell) {
        const Index element{cells.rows.begin + cell / shape[1], cells.columns.begin + cell % shape[1]};
        const bool isReal = matrix.layout.shape().contains(element);
        panel.values.push_back(isReal ? matrix.at(element[0], element[1]) : padding_);
        panel.marks.push_back(isReal ? 0 : kPadding | (padding_ != 0 ? kDirty : 0));
    }
    return panel;
}

std::string CubeScene::sumText(const Index& moment, Point cell) const {
    const auto [m, n, k] = std::tie(moment[0], moment[1], moment[2]);
    const int64_t at = cell.row * side_ + cell.column;
    std::vector<std::string> terms{fmt::to_string(accumulated(m, n, k - 1)[at])};
    for (int64_t i = 0; i < depth_; ++i)
        terms.push_back(
            fmt::format("{}·{}", a_.tile(m, k)[cell.row * depth_ + i], b_.tile(k, n)[cell.column * depth_ + i]));
    return fmt::format("L0C[{}, {}] = {} = {}", cell.row, cell.column, accumulated(m, n, k)[at], joined(terms, " + "));
}

Board CubeScene::boardAt(const BoardPlace& place, bool conceals) const {
    const Index moment = moments_.indexAt(place.moment);
    const auto [m, n, k] = std::tie(moment[0], moment[1], moment[2]);
    const bool isWritten = k + 1 == moments_[2];
    Board board{
        {wholePanel("A", a_, {m, k}), wholePanel("B", b_, {k, n}), wholePanel("C", c_, {m, n}),
         tilePanel("L0A", a_, {m, k}), tilePanel("L0B", b_, {k, n}), tilePanel("L0C", c_, {m, n})},
        {{phrase("↓  L1: tile [{}, {}] of {}  ↓", m, k, "A"), true},
         {phrase("↓  L1: tile [{}, {}] of {}  ↓", k, n, "B"), true},
         {isWritten ? phrase("↑  written to tile [{}, {}] of C  ↑", m, n) : translated("stays in L0C until the last k"),
          isWritten}},
        fmt::format("m = {}, n = {}, k = {}.   {}", m, n, k, sumText(moment, place.cell))};
    Board::Panel& result = board.panels[kC];
    for (int64_t cell = 0; cell < std::ssize(result.marks); ++cell) {
        const int64_t tile = cell / shape_[2] / side_ * moments_[1] + cell % shape_[2] / side_;
        if ((tile + 1) * moments_[2] - 1 > place.moment) result.marks[cell] = kBlank;
    }
    if (place.moment + 1 == length()) {
        const int64_t wrong = wrongElements();
        result.detail = wrong == 0 ? translated("equals A @ B") : phrase("differs from A @ B in {} elements", wrong);
    }
    board.panels[kL0C].detail = translated("the accumulator, += L0A @ L0B");
    board.panels[kL0C].values = accumulated(m, n, k);
    if (conceals) {
        board.panels[kB].lit.clear();
        for (const PanelNumber hidden : {kL0B, kL0C}) std::ranges::fill(board.panels[hidden].marks, kBlank);
        board.ways[kB] = {"?"};
        board.caption.clear();
        return board;
    }
    board.panels[kL0A].lit = {{rectAt(place.cell).rows, {0, depth_}}};
    board.panels[kL0B].lit = {{{0, depth_}, rectAt(place.cell).columns}};
    board.panels[kL0C].cell = place.cell;
    return board;
}

BoardPlace CubeScene::placeAfter(const BoardPlace& now, size_t panel, Point cell) const {
    Index moment = moments_.indexAt(now.moment);
    Point chosen = now.cell;
    if (panel % 3 != kB) chosen.row = cell.row % side_;
    if (panel % 3 != kA) chosen.column = cell.column % side_;
    if (panel == kA) moment = {cell.row / side_, moment[1], cell.column / depth_};
    if (panel == kB) moment = {moment[0], cell.column / side_, cell.row / depth_};
    if (panel == kC) moment = {cell.row / side_, cell.column / side_, moments_[2] - 1};
    return {moments_.offsetOf(moment), chosen};
}

std::optional<Index> CubeScene::answerAt(size_t panel, Point cell) const {
    return panel == kB ? std::optional(Index{cell.row / depth_, cell.column / side_}) : std::nullopt;
}

Scene::Figures CubeScene::figures() const {
    using Word = const std::string&;
    const auto tiles = [this](size_t rows, size_t columns) { return Shape{moments_[rows], moments_[columns]}.text(); };
    const auto spare = [this] { return moments_[2] * depth_ - shape_[1]; };
    return {{"dtype", [this](Word) { return std::string(nameOf(dtype_)); }},
            {"size M", [this](Word) { return grouped(shape_[0]); }},
            {"size K", [this](Word) { return grouped(shape_[1]); }},
            {"size N", [this](Word) { return grouped(shape_[2]); }},
            {"tile",
             [this](Word) {
                 return Shape{side_, depth_}.text();
             }},
            {"tiles A", [=](Word) { return tiles(0, 2); }},
            {"tiles B", [=](Word) { return tiles(2, 1); }},
            {"tiles C", [=](Word) { return tiles(0, 1); }},
            {"tiles K", [this](Word) { return grouped(moments_[2]); }},
            {"steps", [this](Word) { return grouped(length()); }},
            {"padding K", [=](Word) { return grouped(spare()); }},
            {"dirt", [this](Word) { return fmt::to_string(padding_); }},
            {"excess", [=, this](Word) { return fmt::to_string(padding_ * padding_ * static_cast<double>(spare())); }},
            {"wrong", [this](Word) { return grouped(wrongElements()); }}};
}

std::vector<CodeLine> CubeScene::code() const {
    std::vector<CodeLine> lines{
        {fmt::format("a = {} % {} % {}", arangeCode(a_.layout.shape()), kOfA.period, kOfA.levels)},
        {fmt::format("b = {} % {} % {}", arangeCode(b_.layout.shape()), kOfB.period, kOfB.levels)}};
    const auto addTiled = [&](const char* name, const Matrix& matrix) {
        const Shape& shape = matrix.layout.shape();
        const Rect tile = matrix.cellsOfTile(0, 0);
        const Shape tiled{ceilDiv(shape[0], tile.rows.end), tile.rows.end, ceilDiv(shape[1], tile.columns.end),
                          tile.columns.end};
        const std::string padded = fmt::format("np.pad({}, [(0, {}), (0, {})]{})", name, tiled[0] * tiled[1] - shape[0],
                                               tiled[2] * tiled[3] - shape[1],
                                               padding_ != 0 ? fmt::format(", constant_values={}", padding_) : "");
        lines.push_back({fmt::format("{} = {}.reshape{}", upperCase(name),
                                     tiled.count() > shape.count() ? padded : name, tupleOf(tiled.extents()))});
    };
    addTiled("a", a_);
    addTiled("b", b_);
    lines.push_back({"C = np.zeros(" + tupleOf({moments_[0], side_, moments_[1], side_}) + ", int)"});
    lines.push_back({"for m, n, k in np.ndindex" + tupleOf(moments_.extents()) + ":"});
    lines.push_back({"    C[m, :, n] += A[m, :, k] @ B[k, :, n]", "", Phase::Compute});
    lines.push_back({fmt::format("assert (C.reshape({}, -1)[:{}, :{}] - a @ b == {}).all()", moments_[0] * side_,
                                 shape_[0], shape_[2], figure("excess"))});
    return lines;
}

std::optional<Index> CubeScene::answer() const {
    return asks_ ? std::optional(Index{mark_[2], mark_[1]}) : std::nullopt;
}

std::string CubeScene::explanation() const {
    return phrase(
        "The tile of A is in column k = {0}, and that of C in column n = {1}. So B gives its tile [{0}, {1}].",
        mark_[2], mark_[1]);
}

std::string CubeScene::hintAfter(const std::optional<Index>& given) const {
    return given && given->at(0) == mark_[2]
               ? translated("The tile of B must be in the same column as that of C.")
               : translated("The tile of B must be as far down as that of A is to the right.");
}

SceneKeys CubeScene::drawn(std::mt19937& random) const {
    return {{"mark", drawnMark(moments_, mark_, random)}};
}

}  // namespace tilescope
