#include "core/formats/table_reader.h"

#include <algorithm>
#include <cmath>

#include "core/base/language.h"
#include "core/base/text.h"
#include "core/file/line_reader.h"
#include "core/file/spool.h"
#include "core/formats/table_row.h"

namespace tilescope {
namespace {

/// A cell to point the user to.
struct Sighting {
    int64_t line = 0;
    std::string text;

    explicit operator bool() const { return line > 0; }
    void note(int64_t where, std::string_view what) {
        if (line == 0) *this = {where, excerpt(what)};
    }
};

/// Watches the numbers of a table for signs that its marks mean something else than they are taken for.
class Doubts {
public:
    void watch(std::span<const TableCell> row, int64_t line) {
        for (const TableCell& cell : row) {
            const bool hasComma = cell.text.find(',') != std::string_view::npos && !cell.text.ends_with(',');
            if (hasComma) (cell.mayGroupThousands() ? eitherComma_ : decimalComma_).note(line, cell.text);
            if (cell.text.find('.') != std::string_view::npos) point_.note(line, cell.text);
            if (std::abs(*cell.value) >= 0x1p53) {
                const std::optional<Wide> exact = parseWide(cell.text);
                if (exact && *exact != *cell.value) rounded_.note(line, cell.text);
            }
        }
        allSplitDecimals_ = allSplitDecimals_ && row.size() == 2 && isDigit(*row[1].text.data()) &&
                            row[1].text.data() == row[0].text.data() + row[0].text.size() + 1;
        if (row.size() > 1 && row[1].text.size() > 1 && row[1].text[0] == '0' && isDigit(row[1].text[1]))
            leadingZero_.note(line, row[1].text);
        if (std::exchange(first_, false)) {
            countsColumns_ = std::ranges::all_of(
                row, [&](const TableCell& cell) { return cell.text == std::to_string(&cell - row.data()); });
        }
    }

    /// Throws where a reading would be a mere guess.
    void settle(Separator separator, const Shape& shape, Warnings& warnings) const {
        const Sighting& comma = decimalComma_ ? decimalComma_ : eitherComma_;
        if (comma && point_) {
            throw Error(
                "line {} has {} and line {} has {}, so one of the marks may group thousands; save it with one "
                "decimal mark and no grouping",
                comma.line, comma.text, point_.line, point_.text);
        }
        if (eitherComma_ && !decimalComma_) {
            const std::string doubt =
                phrase("line {}: the comma of {} may be a decimal mark or may group thousands", comma.line, comma.text);
            if (separator != Separator::Tab && separator != Separator::Semicolon)
                throw Error("{}; save it with decimal points and no grouping", doubt);
            warnings.push_back(phrase("{}; it is read as a decimal mark", doubt));
        }
        if (decimalComma_ && separator == Separator::Blanks)
            warnings.push_back(phrase("line {}: the comma of {} is read as a decimal mark", comma.line, comma.text));
        if (separator == Separator::Comma && allSplitDecimals_ && !point_) {
            const std::string advice = translated("if the commas are decimal marks, end the first row with ';'");
            if (leadingZero_)
                throw Error("line {}: {} looks like the end of a number; {}", leadingZero_.line, leadingZero_.text,
                            advice);
            warnings.push_back(phrase("it is read as two columns; {}", advice));
        }
        // A vector of integers may well start at 0.
        if (countsColumns_ && (point_ || comma || shape.rank() > 1))
            warnings.emplace_back(translated(
                "its first row only counts the columns, and is read as values; if it is a header, put '#' before it"));
        if (rounded_) warnings.push_back(phrase("line {}: {} is rounded to float64", rounded_.line, rounded_.text));
    }

private:
    static bool isDigit(char c) { return c >= '0' && c <= '9'; }

    Sighting point_;
    Sighting decimalComma_;
    Sighting eitherComma_;
    Sighting leadingZero_;
    Sighting rounded_;
    bool allSplitDecimals_ = true;
    bool countsColumns_ = false;
    bool first_ = true;
};

class TableScan {
public:
    using TakeRow = std::function<void(std::span<const TableCell>, int64_t line)>;

    TableScan(const FileBytes& file, const Task& task) : lines_(file, task) {}

    /// Returns the shape. One row or one column makes a vector.
    Shape run(const TakeRow& take, Warnings& warnings) {
        findFirstRow(warnings);
        int64_t rows = 1;
        Sighting skipped;
        Sighting gap;
        int64_t gaps = 0;
        std::optional<Sighting> blank;
        take(checkedRow(), firstLine_);
        while (const auto line = lines_.next()) {
            splitRow(withoutComment(*line), separator_, cells_);
            if (cells_.empty()) {
                if (!blank && mayBeMissingValues(*line)) blank = {lines_.number(), excerpt(*line)};
                continue;
            }
            if (std::ranges::none_of(cells_, &TableCell::isMeantAsNumber) && !isQuotedGap(cells_)) {
                skipped.note(lines_.number(), *line);
                continue;
            }
            take(checkedRow(), lines_.number());
            ++rows;
            if (blank && gaps++ == 0) gap = *blank;
            blank.reset();
        }
        // Some files have a blank line after every row.
        if (!skipped && (gaps < rows - 1 || gap.text != excerpt(""))) skipped = gap;
        if (skipped)
            warnings.push_back(
                phrase("rows without a number are skipped, first line {}: {}", skipped.line, skipped.text));
        const auto columns = static_cast<int64_t>(columns_);
        return rows == 1 || columns == 1 ? Shape{rows * columns} : Shape{rows, columns};
    }

    Separator separator() const { return separator_; }

private:
    /// A spreadsheet writes a row of empty cells as its separators, which in one column is a blank line.
    bool mayBeMissingValues(std::string_view line) const {
        return line.find('#') == std::string_view::npos && (columns_ == 1 || !trimmed(line).empty());
    }

    bool isQuotedGap(std::span<const TableCell> cells) const {
        return cells.size() == indent_ + columns_ && std::ranges::all_of(cells, &TableCell::isQuotedBlank);
    }

    /// Only the first row of numbers tells the separator, and so whether the lines before it were mere titles.
    void findFirstRow(Warnings& warnings) {
        constexpr size_t kMostTitles = 1000;
        std::vector<std::pair<int64_t, std::string>> titles;
        while (titles.size() < kMostTitles) {
            const auto line = lines_.next();
            if (!line) break;
            const std::string_view text = withoutComment(*line);
            if (text.empty()) continue;
            separator_ = separatorOf(text);
            splitRow(text, separator_, cells_);
            indent_ =
                std::ranges::find_if(cells_, [](const TableCell& cell) { return !cell.text.empty(); }) - cells_.begin();
            columns_ = cells_.size() - indent_;
            firstLine_ = lines_.number();
            if (columns_ > 0 && std::ranges::all_of(cells_, &TableCell::isNumberOrEmpty)) {
                Sighting doubtful;
                for (const auto& [number, title] : titles) {
                    if (mayBeValues(number, title)) doubtful = {number, excerpt(title)};
                }
                if (doubtful)
                    warnings.push_back(
                        phrase("line {} is taken for a title, and skipped: {}", doubtful.line, doubtful.text));
                return;
            }
            titles.emplace_back(lines_.number(), text);
        }
        for (const auto& [number, title] : titles) {
            splitRow(title, separatorOf(title), cells_);
            if (std::ranges::any_of(cells_, &TableCell::isMeantAsNumber))
                throw NoTensors("expected a row of only numbers, found none: {}", complaint(number, cells_));
        }
        throw NoTensors("expected a row of only numbers, found none");
    }

    /// Throws on a title that surely has values.
    bool mayBeValues(int64_t line, std::string_view title) const {
        std::vector<TableCell> cells;
        splitRow(title, separator_, cells);
        const bool isAsWide = cells.size() == indent_ + columns_;
        // Between blanks, the number in a title such as "Layer 3 output" is a cell of its own.
        const bool isSentence = separator_ == Separator::Blanks && !isAsWide && !cells.empty() && !cells[0].value &&
                                !cells[0].failsAsNumber();
        const auto isData = [&](const TableCell& cell) { return cell.value || (isAsWide && cell.failsAsNumber()); };
        if ((!isSentence && std::ranges::any_of(cells, isData)) || isQuotedGap(cells))
            throw Error("{}; if that line is a title, put '#' before it", complaint(line, cells));
        // A title may well count something, as "Output of layer 3" does.
        const auto isFraction = [](unsigned char mark, unsigned char next) {
            return mark == '.' && std::isdigit(next) != 0;
        };
        const bool hasFraction = std::ranges::adjacent_find(title, isFraction) != title.end();
        return columns_ == 1 ? hasFraction || isAsWide : hasFraction && !isAsWide;
    }

    static std::string complaint(int64_t line, std::span<const TableCell> cells) {
        auto bad = std::ranges::find_if(cells, &TableCell::failsAsNumber);
        if (bad == cells.end()) bad = std::ranges::find_if_not(cells, &TableCell::isNumber);
        if (bad == cells.end()) return phrase("line {}: its numbers are not separated as the table's are", line);
        const bool hasMarks = bad->failsAsNumber() && bad->text.find_first_of(",' ") != std::string_view::npos;
        return phrase(
            "line {}: expected a number in column {}, found {}{}", line, bad - cells.begin() + 1,
            bad->text.empty() || bad->isQuotedBlank() ? translated("an empty cell; write nan for a missing value")
                                                      : excerpt(bad->text),
            hasMarks ? translated("; digits may not be grouped, and decimal commas need tabs or ';' between cells")
                     : "");
    }

    std::span<const TableCell> checkedRow() const {
        const auto isBlank = [](const TableCell& cell) { return cell.text.empty(); };
        const size_t blanks = std::ranges::find_if_not(cells_, isBlank) - cells_.begin();
        const std::span row = std::span(cells_).subspan(std::min(indent_, blanks));
        if (!std::ranges::all_of(row, &TableCell::isNumber)) throw Error("{}", complaint(lines_.number(), row));
        if (blanks != indent_) {
            throw Error(
                "line {} starts with an empty cell and line {} does not; write nan for a missing value, or put '#' "
                "before a header",
                firstLine_, lines_.number());
        }
        if (row.size() != columns_) {
            throw Error("line {}: expected {} as in line {}, found {}", lines_.number(),
                        counted(static_cast<int64_t>(columns_), "number"), firstLine_, row.size());
        }
        return row;
    }

    LineReader lines_;
    Separator separator_ = Separator::Blanks;
    std::vector<TableCell> cells_;
    size_t indent_ = 0;  ///< Empty columns at the left.
    size_t columns_ = 0;
    int64_t firstLine_ = 0;
};

void writeValues(const FileBytes& file, const Task& task, ByteSink& sink) {
    constexpr size_t kBlockValues = 65536;
    std::vector<double> values;
    int64_t written = 0;
    const auto flush = [&] {
        sink.write(written, std::as_bytes(std::span(values)));
        written += std::ssize(values) * 8;
        values.clear();
    };
    Warnings known;
    TableScan(file, task)
        .run(
            [&](std::span<const TableCell> row, int64_t /*line*/) {
                for (const TableCell& cell : row) values.push_back(*cell.value);
                if (values.size() >= kBlockValues) flush();
            },
            known);
    flush();
    file.checkUnchanged();
}

}  // namespace

std::optional<TensorFile> readTable(const Opening& opening) {
    if (!opening.hasExtension(kTableExtensions) || opening.file->text(0, 512).find('\0') != std::string::npos)
        return std::nullopt;
    StoredArray array{.name = opening.stem(), .printed = true};
    TableScan scan(*opening.file, opening.task);
    Doubts doubts;
    array.shape = scan.run(std::bind_front(&Doubts::watch, &doubts), array.warnings);
    doubts.settle(scan.separator(), *array.shape, array.warnings);
    array.setType(DType::Float64);
    array.bytes = storedBytes(DType::Float64, array.shape->count());
    array.open = [file = opening.file, bytes = array.bytes](const Task& task) {
        return spool(bytes, [&](ByteSink& sink) { writeValues(*file, task, sink); });
    };
    return loneTensor(FileKind::Table, std::move(array));
}

}  // namespace tilescope
