#include "core/expression/evaluate.h"

#include "core/base/scanner.h"
#include "core/base/text.h"
#include "core/expression/functions.h"
#include "core/expression/indexing.h"
#include "core/steps/values.h"

namespace tilescope {
namespace {

/// Whole numbers stay whole, for shapes and indices.
Term numberOf(Operation operation, const Term& a, const Term& b) {
    if (a.as<int64_t>() != nullptr && b.as<int64_t>() != nullptr && operation != Operation::Divide) {
        const int64_t x = a.asInteger();
        const int64_t y = b.asInteger();
        int64_t result = 0;
        if (operation == Operation::Add        ? __builtin_add_overflow(x, y, &result)
            : operation == Operation::Subtract ? __builtin_sub_overflow(x, y, &result)
                                               : __builtin_mul_overflow(x, y, &result))
            throw Error("the result does not fit 64 bits");
        return {result};
    }
    const double x = a.asReal();
    const double y = b.asReal();
    return {std::array{x + y, x - y, x * y, x / y}[static_cast<size_t>(operation)]};
}

Term operated(Operation operation, const Term& a, const Term& b) {
    if (a.as<ArrayPtr>() == nullptr && b.as<ArrayPtr>() == nullptr) return numberOf(operation, a, b);
    DType dtype = DType::Float32;
    for (const Term* operand : {&a, &b}) {
        const auto* array = operand->as<ArrayPtr>();
        if (array != nullptr && arithmeticTypeOf((*array)->dtype()) == DType::Float64) dtype = DType::Float64;
    }
    return {combined(operation, a.asArray(), b.asArray(), dtype)};
}

class Evaluator {
public:
    using Node = Expression::Node;

    Evaluator(const ArrayPtr& x, const Loader& load) : x_(x), load_(load) {}

    /// The place that an error is about.
    size_t blamed() const { return blamed_; }

    Term termOf(const Node& node) {
        Term::List children;
        blamed_ = node.place;
        // An unknown function is the first thing to say, whatever its arguments are.
        if (node.kind == Node::Kind::Call && node.text != "load") viewFunction(node.text, false);
        for (const Node& child : node.children) children.push_back(termOf(child));
        blamed_ = node.place;
        Term term = combine(node, children);
        if (const auto* array = term.as<ArrayPtr>()) (*array)->shape().checkLimits();
        term.place = node.place;
        return term;
    }

private:
    Term combine(const Node& node, const Term::List& children) {
        const auto bound = [&](size_t number) {
            const Term& term = children[number];
            return term.as<Term::None>() != nullptr ? std::nullopt : std::optional(term.asInteger());
        };
        switch (node.kind) {
            case Node::Kind::Name: return named(node.text);
            case Node::Kind::Number: return number(node.text);
            case Node::Kind::Text: return {node.text};
            case Node::Kind::Ellipsis: return {Term::Ellipsis()};
            case Node::Kind::List: return {children};
            case Node::Kind::Slice: return {Term::Slice{bound(0), bound(1), bound(2)}};
            case Node::Kind::Subscript: {
                // x[(1, 2)] is x[1, 2].
                const bool isTuple =
                    children.size() == 2 && node.children[1].kind == Node::Kind::List && node.children[1].text == "(";
                return {subscripted(children[0].asArray(),
                                    isTuple ? children[1].items() : Term::List(children.begin() + 1, children.end()),
                                    blamed_)};
            }
            case Node::Kind::Call:
            case Node::Kind::Method: return {called(node, children)};
            case Node::Kind::Operator: break;
        }
        if (children.size() == 2)
            return operated(static_cast<Operation>(std::string_view("+-*/").find(node.text)), children[0], children[1]);
        if (const auto* array = children[0].as<ArrayPtr>()) return {negated(*array)};
        return numberOf(Operation::Multiply, {int64_t{-1}}, children[0]);
    }

    Term named(const std::string& name) const {
        if (name == "x" && x_) return {x_};
        if (name == "x") throw Error("there is no x here; load('FILE') gives the tensor of a file");
        if (name == "None" || name == "newaxis") return {};
        if (name == "True" || name == "False") return {name == "True"};
        // These two mean to Python what they do not mean to C.
        if (name == "float" || name == "int") return {name == "int" ? DType::Int64 : DType::Float64};
        if (const auto dtype = findDType(name)) return {*dtype};
        throw Error("expected x, a number, a type or a function, found {}", excerpt(name));
    }

    static Term number(const std::string& text) {
        if (const auto whole = parseDigits(text)) return {*whole};
        const std::optional<double> real = parseReal(text);
        if (!real) throw Error("{} is too large or too small a number", excerpt(text));
        return {*real};
    }

    ArrayPtr called(const Node& node, const Term::List& children) const {
        CallArguments arguments;
        for (size_t i = 0; i < children.size(); ++i) arguments.add(node.children[i].keyword, children[i]);
        ArrayPtr result;
        if (node.kind == Node::Kind::Call && node.text == "load") {
            const std::optional<Term> dtype = arguments.takeNamed("dtype");
            const std::optional<Term> name = arguments.takeIfGiven({});
            result = load_(name.value_or(Term()).asText(), dtype ? std::optional(dtype->asType()) : std::nullopt);
        } else {
            result = viewFunction(node.text, node.kind == Node::Kind::Method).call(arguments);
        }
        arguments.finish();
        return result;
    }

    const ArrayPtr& x_;
    const Loader& load_;
    size_t blamed_ = 0;
};

}  // namespace

ArrayPtr evaluate(const Expression& expression, const ArrayPtr& x, const Loader& load) {
    Evaluator evaluator(x, load);
    try {
        return evaluator.termOf(expression.root()).asArray();
    } catch (const Error& error) {
        // A remedy of a loaded file would name an option that does not reach it.
        Problem problem = error.problem();
        problem.remedy.reset();
        throw errorIn(expression.text(), evaluator.blamed(), problem.text());
    }
}

}  // namespace tilescope
