#include "core/expression/term.h"

#include "core/base/text.h"
#include "core/steps/step.h"

namespace tilescope {
namespace {

std::string descriptionOf(const Term& term) {
    if (const auto* integer = term.as<int64_t>()) return std::to_string(*integer);
    if (const auto* real = term.as<double>()) return fmt::format("{:#}", *real);
    if (const auto* flag = term.as<bool>()) return *flag ? "True" : "False";
    if (const auto* text = term.as<std::string>()) return excerpt(*text);
    if (const auto* dtype = term.as<DType>()) return std::string(nameOf(*dtype));
    if (const auto* array = term.as<ArrayPtr>())
        return fmt::format("{} {}", nameOf((*array)->dtype()), sizeText((*array)->shape()));
    if (term.as<Term::List>() != nullptr) return translated("a list");
    return term.as<Term::None>() != nullptr ? "None" : term.as<Term::Ellipsis>() != nullptr ? "..." : ":";
}

void flattenInto(const Term& term, std::span<const int64_t> extents, std::vector<const Term*>& numbers) {
    const auto* list = term.as<Term::List>();
    if (extents.empty()) return numbers.push_back(&term);
    if (list == nullptr || std::ssize(*list) != extents[0]) throw Error("expected rows of one length in the list");
    for (const Term& item : *list) flattenInto(item, extents.subspan(1), numbers);
}

template <class Number>
ArrayPtr constantOf(DType dtype, const Shape& shape, const std::vector<const Term*>& terms,
                    Number (Term::*read)() const) {
    std::vector<Number> numbers(terms.size());
    std::ranges::transform(terms, numbers.begin(), read);
    // A constant lies in no file, so the cursor must not trace it to one.
    const ArrayPtr held =
        elementsOf({dtype, Layout::plain(shape), std::make_shared<MemoryBytes>(std::as_bytes(std::span(numbers)))});
    return computedArray(
        dtype, shape, {}, [held](const Box& box) { return held->read(box); },
        [](const Box& box) {
            return Effort{volumeOf(box), 0};
        });
}

}  // namespace

Error Term::unexpected(const std::string& wanted) const {
    return Error("expected {}, found {}", wanted, descriptionOf(*this));
}

int64_t Term::asInteger() const {
    if (const auto* integer = as<int64_t>()) return *integer;
    throw unexpected(translated("a whole number"));
}

double Term::asReal() const {
    if (const auto* real = as<double>()) return *real;
    if (const auto* integer = as<int64_t>()) return static_cast<double>(*integer);
    throw unexpected(translated("a number"));
}

const std::string& Term::asText() const {
    if (const auto* text = as<std::string>()) return *text;
    throw unexpected(translated("a text in quotes"));
}

DType Term::asType() const {
    if (const auto* dtype = as<DType>()) return *dtype;
    // NumPy's 'i8' and 'float' are not ours.
    if (const auto* text = as<std::string>(); text != nullptr && findDType(*text) && nameOf(parseDType(*text)) == *text)
        return parseDType(*text);
    throw unexpected(translated("a type such as float16"));
}

ArrayPtr Term::asArray() const {
    if (const auto* array = as<ArrayPtr>()) return *array;
    if (as<List>() == nullptr && as<int64_t>() == nullptr && as<double>() == nullptr)
        throw unexpected(translated("a tensor"));
    std::vector<int64_t> extents;
    for (const List* list = as<List>(); list != nullptr; list = list->empty() ? nullptr : list->front().as<List>())
        extents.push_back(std::ssize(*list));
    std::vector<const Term*> numbers;
    flattenInto(*this, extents, numbers);
    return std::ranges::all_of(numbers, &Term::as<int64_t>)
               ? constantOf(DType::Int64, Shape(extents), numbers, &Term::asInteger)
               : constantOf(DType::Float64, Shape(extents), numbers, &Term::asReal);
}

size_t Term::asAxis(const Shape& shape, size_t rank) const {
    const int64_t axis = asInteger();
    const auto count = static_cast<int64_t>(rank);
    if (axis < -count || axis >= count) throw Error("{} has no axis {}", sizeText(shape), axis);
    return axis < 0 ? axis + count : axis;
}

Term::List Term::items() const {
    return as<List>() != nullptr ? *as<List>() : List{*this};
}

void CallArguments::add(const std::string& keyword, Term term) {
    if (keyword.empty()) return positional_.push_back(std::move(term));
    if (!named_.emplace(keyword, std::move(term)).second)
        throw Error("the argument {} is given twice", excerpt(keyword));
}

std::optional<Term> CallArguments::takeIfGiven(std::initializer_list<std::string_view> names) {
    std::optional<Term> term;
    if (taken_ < positional_.size()) term = positional_[taken_++];
    for (const std::string_view name : names) {
        if (!term) term = takeNamed(name);
    }
    return term && term->as<Term::None>() == nullptr ? term : std::nullopt;
}

Term CallArguments::take(std::string_view name) {
    if (std::optional<Term> term = takeIfGiven({name})) return *term;
    throw Error("expected the argument {}", excerpt(name));
}

std::optional<Term> CallArguments::takeNamed(std::string_view name) {
    const auto found = named_.find(name);
    return found == named_.end() ? std::nullopt : std::optional(named_.extract(found).mapped());
}

Term::List CallArguments::takeRest() {
    const Term::List rest(positional_.begin() + static_cast<ptrdiff_t>(taken_), positional_.end());
    taken_ = positional_.size();
    return rest.size() == 1 ? rest[0].items() : rest;
}

void CallArguments::finish() const {
    if (taken_ < positional_.size()) throw positional_[taken_].unexpected(translated("no further argument"));
    if (!named_.empty()) throw Error("the argument {} has no place here", excerpt(named_.begin()->first));
}

}  // namespace tilescope
