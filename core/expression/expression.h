#pragma once

#include <memory>
#include <string>
#include <vector>

namespace tilescope {

/// One line of NumPy, parsed. docs/views.md lists what it may hold. Nothing in it is ever run as code.
class Expression {
public:
    struct Node {
        enum class Kind : uint8_t {
            Name,
            Number,
            Text,
            Ellipsis,
            List,       ///< In square or round brackets.
            Slice,      ///< Start, stop and step, each of which may be the name None.
            Subscript,  ///< The array, then its indices.
            Call,       ///< `text` is the function. A method's first child is its array.
            Method,
            Operator,  ///< One child or two.
        };
        Kind kind;
        size_t place;  ///< In the line.
        std::string text;
        std::vector<Node> children;
        std::string keyword;  ///< Of an argument that is given by name.
        int height = 1;
    };

    /// Throws an error that points at the place.
    static Expression parse(std::string_view text);

    const std::string& text() const { return text_; }
    const Node& root() const { return *root_; }
    /// What it passes to load().
    std::vector<std::string> loadedNames() const;
    /// With one more step, such as "[:3]" or ".T".
    Expression then(std::string_view step) const { return parse("x" + std::string(step)).after(*this); }
    /// With another view in the place of x.
    Expression after(const Expression& inner) const;

    bool operator==(const Expression& other) const { return text_ == other.text_; }

private:
    std::string text_;
    std::shared_ptr<const Node> root_;
};

}  // namespace tilescope
