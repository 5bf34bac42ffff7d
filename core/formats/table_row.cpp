#include "core/formats/table_row.h"

#include <algorithm>
#include <charconv>

#include "core/base/text.h"

namespace tilescope {
namespace {

std::optional<double> plainNumber(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

TableCell cellOf(std::string_view text) {
    constexpr std::string_view kMinus = "−";
    text = trimmed(text);
    if (text.size() > 2 && text.front() == '"' && text.back() == '"') text = trimmed(text.substr(1, text.size() - 2));
    if (const auto value = plainNumber(text)) return {text, value};
    std::string plain(text);
    if (plain.starts_with(kMinus)) plain.replace(0, kMinus.size(), "-");
    std::ranges::replace(plain, ',', '.');
    return {text, plainNumber(plain)};
}

bool startsWithSpreadsheetError(std::string_view text) {
    return std::ranges::any_of(split("#N/A #DIV/0! #NUM! #VALUE! #REF! #NAME? #NULL! #NV #WERT! #ZAHL!", ' '),
                               [&](std::string_view error) { return text.starts_with(error); });
}

/// The first of `wanted` that is not between quotes.
size_t findUnquoted(std::string_view line, std::string_view wanted) {
    bool inQuotes = false;
    for (size_t at = 0; at < line.size(); ++at) {
        if (line[at] == '"') inQuotes = !inQuotes;
        if (!inQuotes && (line[at] == wanted.front() || line[at] == wanted.back())) return at;
    }
    return std::string_view::npos;
}

std::string_view charactersOf(Separator separator) {
    switch (separator) {
        case Separator::Tab: return "\t";
        case Separator::Semicolon: return ";";
        case Separator::Comma: return ",";
        default: return " \t";
    }
}

}  // namespace

bool TableCell::mayGroupThousands() const {
    const size_t first = text.find_first_not_of("+-");
    const size_t comma = text.find(',');
    return value && comma != std::string_view::npos && comma > first && comma <= first + 3 && text[first] != '0' &&
           text.size() == comma + 4 && text.find_first_of("eE") == std::string_view::npos;
}

bool TableCell::failsAsNumber() const {
    if (value || text.empty()) return false;
    const size_t first = text.find_first_not_of("+-.([{$'");
    return (first != std::string_view::npos && text[first] >= '0' && text[first] <= '9') ||
           startsWithSpreadsheetError(text) ||
           std::ranges::count(split("na n/a null none true false - -- ? ...", ' '), lowerCase(text)) > 0;
}

std::string_view withoutComment(std::string_view line) {
    // Most lines have none, and this search is the fast one.
    if (line.find('#') != std::string_view::npos) {
        const size_t hash = findUnquoted(line, "#");
        // "1.#INF" and "#N/A" are cells.
        const bool isCell = hash == std::string_view::npos || (hash > 0 && line[hash - 1] == '.') ||
                            startsWithSpreadsheetError(line.substr(hash));
        if (!isCell) line = line.substr(0, hash);
    }
    return line.find_first_not_of(" \t;,\x1a") == std::string_view::npos ? std::string_view() : line;
}

void splitRow(std::string_view line, Separator separator, std::vector<TableCell>& cells) {
    cells.clear();
    while (!line.empty()) {
        const size_t end = std::min(findUnquoted(line, charactersOf(separator)), line.size());
        if (end > 0 || separator != Separator::Blanks) cells.push_back(cellOf(line.substr(0, end)));
        line.remove_prefix(std::min(end + 1, line.size()));
    }
    while (!cells.empty() && cells.back().text.empty()) cells.pop_back();
}

Separator separatorOf(std::string_view line) {
    std::optional<Separator> first;
    std::vector<TableCell> cells;
    for (const Separator separator : {Separator::Tab, Separator::Semicolon, Separator::Comma, Separator::Blanks}) {
        if (findUnquoted(trimmed(line), charactersOf(separator)) == std::string_view::npos) continue;
        first = first.value_or(separator);
        splitRow(line, separator, cells);
        if (std::ranges::all_of(cells, &TableCell::isNumberOrEmpty)) return separator;
    }
    return first.value_or(Separator::Blanks);
}

}  // namespace tilescope
