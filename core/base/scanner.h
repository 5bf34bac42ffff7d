#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/error.h"

namespace tilescope {

/// The problem, with the text that it lies in and a mark at the place.
Error errorIn(std::string_view text, size_t place, Problem problem);

/// Walks a line that a user has typed. Blanks between tokens are passed over, and the punctuation of a Chinese
/// keyboard or a word processor counts as its ASCII twin.
class Scanner {
public:
    /// Brackets may nest this deep.
    static constexpr int kMaxNesting = 64;

    explicit Scanner(std::string_view text) : text_(text) { skipBlanks(); }

    size_t place() const { return place_; }
    bool atEnd() const { return place_ == text_.size(); }
    bool sees(std::string_view token) const { return Scanner(*this).take(token); }
    bool take(std::string_view token);
    /// Throws unless the token comes next.
    void expect(std::string_view token);
    void expectEnd() const;

    /// Letters, digits and underscores, with no digit first. Empty if there is none.
    std::string takeName();
    /// A number as it is written, without a sign. Empty if there is none.
    std::string_view takeNumber();
    /// Throws unless a whole number from `least` to `most` comes next.
    int64_t expectCount(int64_t least, int64_t most);
    /// What stands between two quotes.
    std::optional<std::string> takeQuoted();

    /// "expected …, found …".
    Error expected(std::string_view what) const;
    Error errorAt(size_t place, Problem problem) const { return errorIn(text_, place, std::move(problem)); }

private:
    /// The next character or its twin, and its length in bytes.
    std::pair<char, size_t> peek() const;
    void skipBlanks();

    std::string_view text_;
    size_t place_ = 0;
};

}  // namespace tilescope
