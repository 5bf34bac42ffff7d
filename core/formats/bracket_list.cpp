#include "core/formats/bracket_list.h"

#include <cmath>
#include <limits>

#include "core/base/error.h"
#include "core/base/language.h"
#include "core/base/text.h"
#include "core/number/cast.h"

namespace tilescope {
namespace {

constexpr std::string_view kListBreaks = "[], \t";

bool isFlag(std::string_view word) {
    return word == "true" || word == "false" || word == "True" || word == "False";
}

std::optional<long double> listValue(std::string_view word) {
    if (word == "-") return std::numeric_limits<long double>::quiet_NaN();
    if (isFlag(word)) return word.size() == 4 ? 1 : 0;
    return parseReal(word);
}

/// A Python list shows its items as "np.float32(1.5)" or "tensor(2)".
std::string_view unwrapped(std::string_view word) {
    const size_t open = word.find('(');
    return open != std::string_view::npos && word.ends_with(')') ? word.substr(open + 1, word.size() - open - 2) : word;
}

template <class Wide>
CastLosses castThrough(DType wide, const std::vector<long double>& values, DType dtype, std::byte* cells) {
    const std::vector<Wide> exact(values.begin(), values.end());
    return castCells(wide, reinterpret_cast<const std::byte*>(exact.data()), dtype, cells, std::ssize(exact));
}

/// Throws on a value that the type cannot have had.
Bytes cellsOf(const std::vector<long double>& values, DType dtype) {
    const bool isUnsigned = dtype == DType::UInt64;
    for (const long double value : values) {
        const bool fits = isInteger(dtype)
                              ? value == std::trunc(value) && value >= (isUnsigned ? 0 : -0x1p63L) &&
                                    value < (isUnsigned ? 0x1p64L : 0x1p63L)
                              : !std::isfinite(value) || std::abs(value) <= std::numeric_limits<double>::max();
        if (!fits) throw Error("{} is no {} value", value, nameOf(dtype));
    }
    std::vector<std::byte> cells(values.size() * cellBytes(dtype));
    const CastLosses losses = !isInteger(dtype) ? castThrough<double>(DType::Float64, values, dtype, cells.data())
                              : isUnsigned      ? castThrough<uint64_t>(DType::UInt64, values, dtype, cells.data())
                                                : castThrough<int64_t>(DType::Int64, values, dtype, cells.data());
    if (losses.overflowed > 0)
        throw Error("it has {} beyond the range of {}", counted(losses.overflowed, "value"), nameOf(dtype));
    return std::make_shared<MemoryBytes>(cells);
}

}  // namespace

bool BracketList::opens(std::string_view line) {
    if (!line.starts_with('[')) return false;
    line.remove_prefix(std::min(line.find_first_not_of("[ \t"), line.size()));
    const std::string_view word = line.substr(0, line.find_first_of(kListBreaks));
    const size_t close = line.rfind(']');
    const bool wordsFollow = close != std::string_view::npos &&
                             line.find_first_not_of(kListBreaks, close) != std::string_view::npos &&
                             line.find(',') > close;
    return (word.empty() || listValue(unwrapped(word))) && !wordsFollow;
}

std::string_view BracketList::add(std::string_view line) {
    while (!line.empty() && !complete()) {
        const size_t length = std::min(line.find_first_of(kListBreaks), line.size());
        if (length > 0) addValue(unwrapped(line.substr(0, length)));
        if (line.front() == '[') openBracket();
        if (line.front() == ']') closeBracket();
        line.remove_prefix(std::max<size_t>(length, 1));
    }
    return line;
}

void BracketList::openBracket() {
    if (!open_.empty()) ++open_.back();
    open_.push_back(0);
    if (open_.size() <= extents_.size()) return;
    if (open_.size() > kMaxRank) throw Error("its brackets nest deeper than the limit of {} axes", kMaxRank);
    if (!values_.empty() || (!extents_.empty() && extents_.back())) throw Error("expected a number, found '['");
    extents_.emplace_back();
}

void BracketList::closeBracket() {
    if (open_.empty()) throw Error("expected '[', found ']'");
    std::optional<int64_t>& extent = extents_[open_.size() - 1];
    if (extent && extent != open_.back())
        throw Error("expected {} in these brackets, found {}", counted(*extent, "item"), open_.back());
    extent = open_.back();
    open_.pop_back();
}

void BracketList::addValue(std::string_view word) {
    if (word == "..." || word == "…") {
        throw Error(
            "'...' stands for values that were not printed; print them all after "
            "torch.set_printoptions(profile='full') or np.set_printoptions(threshold=sys.maxsize)");
    }
    const auto value = listValue(word);
    if (!value) throw Error("expected a number, found {}", excerpt(word));
    if (open_.empty() || open_.size() != extents_.size()) throw Error("expected '[', found {}", excerpt(word));
    ++open_.back();
    values_.push_back(*value);
    if (word == "-") ++missing_;
    if (!isFlag(word))
        (word.find_first_not_of("+-0123456789") == std::string_view::npos ? hasIntegers_ : hasReals_) = true;
}

void BracketList::describe(DType dtype, StoredArray& array) const {
    std::vector<int64_t> extents;
    for (const std::optional<int64_t>& extent : extents_) extents.push_back(extent.value_or(0));
    array.shape = Shape(extents);
    array.setType(dtype);
    array.printed = true;
    array.bytes = storedBytes(dtype, array.shape->count());
    array.open = [cells = cellsOf(values_, dtype)](const Task&) { return cells; };
}

}  // namespace tilescope
