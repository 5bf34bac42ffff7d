#include "core/expression/expression.h"

#include <algorithm>
#include "core/base/scanner.h"
#include "core/base/text.h"

namespace tilescope {
namespace {

using Node = Expression::Node;
using NodeKind = Node::Kind;

class Parser {
public:
    explicit Parser(std::string_view text) : scanner_(text) {}

    Node whole() {
        Node root = sum();
        scanner_.expectEnd();
        return root;
    }

private:
    /// Reading a box goes down through all steps, so they are limited as brackets are.
    Node over(NodeKind kind, size_t place, std::string text, std::vector<Node> children) const {
        constexpr int kMostSteps = 200;
        Node node{kind, place, std::move(text), std::move(children)};
        for (const Node& child : node.children) node.height = std::max(node.height, child.height + 1);
        if (node.height > kMostSteps)
            throw scanner_.errorAt(place, phrase("a view has at most {} steps on top of each other", kMostSteps));
        return node;
    }

    static std::vector<Node> startingWith(Node first) {
        std::vector<Node> nodes;
        nodes.push_back(std::move(first));
        return nodes;
    }

    Node chain(std::string_view signs, Node (Parser::*operand)()) {
        for (Node left = (this->*operand)();;) {
            const size_t place = scanner_.place();
            const auto* sign = std::ranges::find_if(signs, [&](const char& each) { return scanner_.take({&each, 1}); });
            if (sign == signs.end()) return left;
            std::vector<Node> both = startingWith(std::move(left));
            both.push_back((this->*operand)());
            left = over(NodeKind::Operator, place, {*sign}, std::move(both));
        }
    }

    Node sum() { return chain("+-", &Parser::product); }
    Node product() { return chain("*/", &Parser::signedValue); }

    Node signedValue() {
        const size_t place = scanner_.place();
        if (depth_++ > Scanner::kMaxNesting)
            throw scanner_.errorAt(place, phrase("a view has at most {} levels of nesting", Scanner::kMaxNesting));
        Node node = scanner_.take("-") ? over(NodeKind::Operator, place, "-", startingWith(signedValue())) : steps();
        --depth_;
        return node;
    }

    Node steps() {
        for (Node node = atom();;) {
            const size_t place = scanner_.place();
            if (scanner_.take("[")) {
                node = over(NodeKind::Subscript, place, "", items(startingWith(std::move(node)), "]", &Parser::index));
                if (node.children.size() == 1)
                    throw scanner_.errorAt(place, translated("expected an index in the brackets"));
            } else if (scanner_.take(".")) {
                const std::string name = scanner_.takeName();
                if (name.empty()) throw scanner_.expected(translated("a step such as reshape(…)"));
                std::vector<Node> arguments = startingWith(std::move(node));
                if (name != "T") {
                    scanner_.expect("(");
                    arguments = items(std::move(arguments), ")", &Parser::argument);
                }
                node = over(NodeKind::Method, place, name, std::move(arguments));
            } else {
                return node;
            }
        }
    }

    Node atom() {
        const size_t place = scanner_.place();
        if (scanner_.take("...")) return {NodeKind::Ellipsis, place};
        if (const std::string_view number = scanner_.takeNumber(); !number.empty())
            return {NodeKind::Number, place, std::string(number)};
        if (const auto text = scanner_.takeQuoted()) return {NodeKind::Text, place, *text};
        if (scanner_.take("[")) return over(NodeKind::List, place, "[", items({}, "]", &Parser::sum));
        if (scanner_.take("(")) {
            if (scanner_.take(")")) return {NodeKind::List, place, "("};
            Node first = sum();
            if (scanner_.take(","))
                return over(NodeKind::List, place, "(", items(startingWith(std::move(first)), ")", &Parser::sum));
            scanner_.expect(")");
            return first;
        }
        std::string name = scanner_.takeName();
        if (name == "np" && scanner_.take(".")) name = scanner_.takeName();
        if (name == "random" && scanner_.take(".")) name = scanner_.takeName();
        if (name.empty()) throw scanner_.expected(translated("x, a number or a function"));
        if (scanner_.take("(")) return over(NodeKind::Call, place, name, items({}, ")", &Parser::argument));
        return {NodeKind::Name, place, name};
    }

    std::vector<Node> items(std::vector<Node> nodes, std::string_view closing, Node (Parser::*item)()) {
        while (!scanner_.take(closing)) {
            if (scanner_.atEnd()) scanner_.expect(closing);
            nodes.push_back((this->*item)());
            if (!scanner_.take(",") && !scanner_.sees(closing)) scanner_.expect(closing);
        }
        return nodes;
    }

    Node argument() {
        Scanner ahead = scanner_;
        std::string keyword = ahead.takeName();
        if (keyword.empty() || !ahead.take("=")) return sum();
        scanner_ = ahead;
        Node value = sum();
        value.keyword = std::move(keyword);
        return value;
    }

    Node index() {
        const size_t place = scanner_.place();
        const auto bound = [this]() -> Node {
            const bool isLeftOut = scanner_.atEnd() || scanner_.sees(":") || scanner_.sees(",") || scanner_.sees("]");
            return isLeftOut ? Node{NodeKind::Name, scanner_.place(), "None"} : sum();
        };
        Node start = scanner_.sees(":") ? bound() : sum();
        if (!scanner_.take(":")) return start;
        std::vector<Node> bounds = startingWith(std::move(start));
        bounds.push_back(bound());
        bounds.push_back(scanner_.take(":") ? bound() : Node{NodeKind::Name, place, "None"});
        return over(NodeKind::Slice, place, "", std::move(bounds));
    }

    Scanner scanner_;
    int depth_ = 0;
};

void collectLoaded(const Node& node, std::vector<std::string>& names) {
    for (const Node& child : node.children) {
        if (node.kind == NodeKind::Call && node.text == "load" && child.kind == NodeKind::Text && child.keyword.empty())
            names.push_back(child.text);
        collectLoaded(child, names);
    }
}

}  // namespace

Expression Expression::parse(std::string_view text) {
    Expression expression;
    expression.text_ = trimmed(text);
    expression.root_ = std::make_shared<const Node>(Parser(expression.text_).whole());
    return expression;
}

std::vector<std::string> Expression::loadedNames() const {
    std::vector<std::string> names;
    collectLoaded(*root_, names);
    return names;
}

Expression Expression::after(const Expression& inner) const {
    const bool bindsLoosely = inner.root_->kind == NodeKind::Operator || inner.root_->kind == NodeKind::Number;
    std::string text = text_;
    // From the end, so that the earlier places stay.
    for (std::vector<const Node*> pending{root_.get()}; !pending.empty();) {
        const Node* node = pending.back();
        pending.pop_back();
        if (node->kind == NodeKind::Name && node->text == "x")
            text.replace(node->place, 1, bindsLoosely ? "(" + inner.text_ + ")" : inner.text_);
        for (const Node& child : node->children) pending.push_back(&child);
    }
    return parse(text);
}

}  // namespace tilescope
