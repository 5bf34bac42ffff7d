#include "core/formats/bracket_list.h"

#include <cmath>
#include <limits>

#include "core/base/error.h"
#include "core/base/language.h"
#include "core/base/text.h"
#include "core/number/any_value.h"
#include "core/number/cast.h"

namespace tilescope {
namespace {

constexpr std::string_view kListBreaks = "[], \t";

bool isFlag(std::string_view word) {
    return word == "true" || word == "false" || word == "True" || word == "False";
}

std::optional<Wide> listValue(std::string_view word) {
    if (word == "-") return std::numeric_limits<double>::quiet_NaN();
    if (isFlag(word)) return word.size() == 4 ? 1 : 0;
    return parseWide(word);
}

/// A Python list shows its items as "np.float32(1.5)" or "tensor(2)".
std::string_view unwrapped(std::string_view word) {
    const size_t open = word.find('(');
    return open != std::string_view::npos && word.ends_with(')') ? word.substr(open + 1, word.size() - open - 2) : word;
}

/// Throws on a value that the type cannot have had.
Bytes cellsOf(const std::vector<Wide>& values, DType dtype) {
    const bool isUnsigned = dtype == DType::UInt64;
    std::vector<uint64_t> exact;
    for (const Wide value : values) {
        const double near = realOf(value);
        if (isInteger(dtype) &&
            (near != std::trunc(near) || value < (isUnsigned ? 0 : -0x1p63) || value >= (isUnsigned ? 0x1p64 : 0x1p63)))
            throw Error("{} is no {} value", near, nameOf(dtype));
        exact.push_back(isInteger(dtype) ? value.bits() : std::bit_cast<uint64_t>(near));
    }
    std::vector<std::byte> cells(values.size() * cellBytes(dtype));
    const DType wide = isInteger(dtype) ? (isUnsigned ? DType::UInt64 : DType::Int64) : DType::Float64;
    const CastLosses losses =
        castCells(wide, reinterpret_cast<const std::byte*>(exact.data()), dtype, cells.data(), std::ssize(exact));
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
