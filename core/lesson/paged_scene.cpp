#include "core/lesson/paged_scene.h"

#include <algorithm>
#include <numeric>

#include "core/base/text.h"
#include "core/convert/array.h"

namespace tilescope {
namespace {

constexpr int64_t kSparePages = 2;
constexpr int64_t kKeyLevels = 7;

Board::Panel emptyPanel(const std::string& title, const std::string& detail, const Shape& shape, const char* axes,
                        double highest) {
    return {title, detail, Layout::plain(shape, Axes::parse(axes)), highest, {}, std::vector<uint8_t>(shape.count())};
}

}  // namespace

PagedScene::PagedScene(KeyReader& reader)
    : asks_(reader.flag("ask")),
      isDirty_(reader.flag("dirty")),
      shape_(reader.shape(2)),
      pageSize_(reader.number("page", 4, 1, 128)) {
    cache_ = {ceilDiv(shape_[0], pageSize_) + kSparePages, pageSize_, shape_[1]};
    checkSceneCells(cache_.count());
    table_.resize(cache_[0]);
    std::iota(table_.begin(), table_.end(), 0);
    // Not std::shuffle, whose order differs between libraries.
    std::mt19937 random(reader.number("seed", 0, 0, std::numeric_limits<uint32_t>::max()));
    for (size_t last = table_.size(); last > 1; --last) std::swap(table_[last - 1], table_[random() % last]);
    table_.resize(cache_[0] - kSparePages);
    token_ = reader.markIn({shape_[0]}, asks_).value_or(Index{0})[0];
}

double PagedScene::scoreOf(int64_t token) const {
    int64_t sum = 0;
    for (int64_t d = 0; d < shape_[1]; ++d) sum += (rowOf(token) * shape_[1] + d) % kKeyLevels * (d % 3 - 1);
    return static_cast<double>(sum) / std::sqrt(static_cast<double>(shape_[1]));
}

std::vector<double> PagedScene::percentages() const {
    std::vector<double> weights(length());
    for (int64_t token = 0; token < length(); ++token) weights[token] = std::exp(scoreOf(token));
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (double& weight : weights) weight *= 100 / sum;
    return weights;
}

std::string PagedScene::lookupText(int64_t token) const {
    return phrase("Token {0} is in page table[{0} // {1}] = {2}, at slot {0} % {1} = {3}.", token, pageSize_,
                  table_[token / pageSize_], token % pageSize_);
}

Board PagedScene::boardAt(const BoardPlace& place, bool conceals) const {
    const int64_t size = shape_[1];
    const std::vector<double> weights = percentages();
    Board board{
        {emptyPanel(translated("Cache"), cache_.text(), cache_, "page,slot,D", kKeyLevels - 1),
         emptyPanel(translated("Block table"), "", {std::ssize(table_), 1}, "block,page",
                    static_cast<double>(cache_[0] - 1)),
         emptyPanel(translated("Keys in order"), Shape{length(), size}.text(), {length(), size}, "token,D",
                    kKeyLevels - 1),
         emptyPanel(translated("Weights"), "%", {length(), 1}, "token,query", std::ceil(std::ranges::max(weights)))}};
    Board::Panel& cache = board.panels[kCache];
    Board::Panel& keys = board.panels[kKeys];
    for (int64_t cell = 0; cell < cache_.count(); ++cell)
        cache.values.push_back(static_cast<double>(cell % kKeyLevels));
    std::ranges::fill(cache.marks, kPadding);
    board.panels[kTable].values.assign(table_.begin(), table_.end());
    for (int64_t token = 0; token < length(); ++token) {
        const uint8_t mark = token < shape_[0] ? 0 : kPadding | kDirty;
        std::copy_n(&cache.values[rowOf(token) * size], size, std::back_inserter(keys.values));
        std::fill_n(&cache.marks[rowOf(token) * size], size, mark);
        std::fill_n(&keys.marks[token * size], size, mark);
        board.panels[kWeights].values.push_back(std::round(weights[token]));
        board.panels[kWeights].marks[token] = mark;
    }
    const int64_t token = place.moment;
    keys.lit = {{{token, token + 1}, {0, size}}};
    if (conceals) return board;
    cache.lit = {{{rowOf(token), rowOf(token) + 1}, {0, size}}};
    board.panels[kTable].lit = {rectAt({token / pageSize_, 0})};
    board.panels[kWeights].lit = {rectAt({token, 0})};
    board.caption = lookupText(token) + "   " +
                    phrase("Its score is {:.2f}, and its weight {:.0f}%.", scoreOf(token), std::round(weights[token]));
    return board;
}

BoardPlace PagedScene::placeAfter(const BoardPlace& now, size_t panel, Point cell) const {
    if (panel != kCache) return {panel == kTable ? cell.row * pageSize_ : cell.row};
    const int64_t token =
        (std::ranges::find(table_, cell.row / pageSize_) - table_.begin()) * pageSize_ + cell.row % pageSize_;
    return token < length() ? BoardPlace{token} : now;
}

std::optional<Index> PagedScene::answerAt(size_t panel, Point cell) const {
    return panel == kCache ? std::optional(Index{cell.row / pageSize_, cell.row % pageSize_}) : std::nullopt;
}

Scene::Figures PagedScene::figures() const {
    using Word = const std::string&;
    const auto leak = [this](Word) {
        const std::vector<double> weights = percentages();
        return fmt::format("{:.0f}%", std::accumulate(weights.begin() + shape_[0], weights.end(), 0.0));
    };
    return {{"tokens", [this](Word) { return grouped(shape_[0]); }},
            {"page size", [this](Word) { return grouped(pageSize_); }},
            {"pages", [this](Word) { return grouped(std::ssize(table_)); }},
            {"table", [this](Word) { return joined(table_, ", "); }},
            {"unused", [this](Word) { return grouped(std::ssize(table_) * pageSize_ - shape_[0]); }},
            {"mark", [this](Word) { return grouped(token_); }},
            {"page", [this](Word) { return grouped(table_[token_ / pageSize_]); }},
            {"slot", [this](Word) { return grouped(token_ % pageSize_); }},
            {"leak", leak}};
}

std::vector<CodeLine> PagedScene::code() const {
    return {{fmt::format("cache = {} % {}", arangeCode(cache_), kKeyLevels), "page, slot, D"},
            {"table = [" + joined(table_, ", ") + "]"},
            {fmt::format("keys = cache[table].reshape(-1, {}){}", shape_[1],
                         isDirty_ ? "" : fmt::format("[:{}]", shape_[0])),
             isDirty_ ? "the bug" : "", Phase::Compute},
            {fmt::format("q = np.arange({}) % 3 - 1", shape_[1]), "the query"},
            {fmt::format("scores = keys @ q / np.sqrt({})", shape_[1])},
            {"weights = np.exp(scores) / np.exp(scores).sum()"},
            {.code = fmt::format("assert (keys[{}] == cache[{}, {}]).all()", token_, table_[token_ / pageSize_],
                                 token_ % pageSize_),
             .tellsAnswer = true}};
}

std::optional<Index> PagedScene::answer() const {
    return asks_ ? answerAt(kCache, {rowOf(token_), 0}) : std::nullopt;
}

std::string PagedScene::hintAfter(const std::optional<Index>& given) const {
    return given && given->at(0) == table_[token_ / pageSize_]
               ? phrase("The page is right. The slot is {} % {}.", token_, pageSize_)
               : phrase("Look up entry {} // {} of the block table: that is the page.", token_, pageSize_);
}

SceneKeys PagedScene::drawn(std::mt19937& random) const {
    return {{"seed", std::to_string(random())}, {"mark", drawnMark({shape_[0]}, {token_}, random)}};
}

}  // namespace tilescope
