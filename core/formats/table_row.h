#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace tilescope {

/// What stands between the cells of a text table. Earlier ones win.
enum class Separator : char { Tab = '\t', Semicolon = ';', Comma = ',', Blanks = ' ' };

/// One cell of a text table, without its quotes and the blanks around it.
struct TableCell {
    std::string_view text;
    std::optional<double> value;  ///< With a point or a comma as the decimal mark.

    bool isNumber() const { return value.has_value(); }
    bool isNumberOrEmpty() const { return value || text.empty(); }
    /// As writers mark a missing value, where a blank line would be lost.
    bool isQuotedBlank() const { return text == R"("")"; }
    bool isMeantAsNumber() const { return value || failsAsNumber(); }
    /// "1,234", which is either number.
    bool mayGroupThousands() const;
    /// Text that stands where a number should: "NA", "#DIV/0!", "1.2.3".
    bool failsAsNumber() const;
};

/// The line without its `#` comment. Empty if nothing but separators is left.
std::string_view withoutComment(std::string_view line);

/// Replaces `cells` by those of a line, without the empty ones at its end.
void splitRow(std::string_view line, Separator separator, std::vector<TableCell>& cells);

/// The first separator under which the line holds only numbers, else the first that occurs in it.
Separator separatorOf(std::string_view line);

}  // namespace tilescope
