#include "core/expression/functions.h"

#include <cmath>
#include <numeric>

#include "core/base/text.h"
#include "core/layout/pattern.h"
#include "core/steps/making.h"
#include "core/steps/moving.h"
#include "core/steps/step.h"
#include "core/steps/values.h"

namespace tilescope {
namespace {

ArrayPtr subjectOf(CallArguments& arguments) {
    return arguments.take("a").asArray();
}

std::vector<int64_t> integersOf(const Term::List& terms) {
    std::vector<int64_t> integers(terms.size());
    std::ranges::transform(terms, integers.begin(), &Term::asInteger);
    return integers;
}

std::vector<size_t> ownOrderOf(const Shape& shape) {
    std::vector<size_t> order(shape.rank());
    std::iota(order.begin(), order.end(), size_t{0});
    return order;
}

std::vector<bool> markedAxes(const Term& axes, const Shape& shape) {
    std::vector<bool> marked(shape.rank());
    for (const Term& each : axes.items()) {
        const size_t axis = each.asAxis(shape);
        if (marked[axis]) throw Error("axis {} is named twice", axis);
        marked[axis] = true;
    }
    return marked;
}

ArrayPtr withoutAxes(const ArrayPtr& array, const std::vector<bool>& dropped) {
    std::vector<PickedAxis> kept;
    for (size_t axis = 0; axis < dropped.size(); ++axis) {
        if (!dropped[axis]) kept.push_back({axis, {0, array->shape()[axis]}});
        if (dropped[axis] && array->shape()[axis] != 1)
            throw Error("axis {} of {} is not of size 1", axis, sizeText(array->shape()));
    }
    return pickAxes(array, kept, Index(dropped.size()));
}

/// One extent may be −1.
std::vector<int64_t> completed(std::vector<int64_t> extents, int64_t count, const Shape& whole) {
    const std::string asked = "(" + joined(extents, ", ") + ")";
    const auto open = std::ranges::find(extents, -1);
    if (open != extents.end()) *open = 1;
    const int64_t known = Shape(extents).count();
    if (open == extents.end() ? known != count : known == 0 || count % known != 0)
        throw Error("{} elements of {} cannot become {}, which has {}{}", grouped(count), whole.text(), asked,
                    open == extents.end() ? "" : translated("a multiple of "), grouped(known));
    if (open != extents.end()) *open = count / known;
    return extents;
}

ArrayPtr callReshape(CallArguments& arguments) {
    const ArrayPtr array = subjectOf(arguments);
    return reshaped(array, Shape(completed(integersOf(arguments.takeRest()), array->shape().count(), array->shape())));
}

ArrayPtr callFlatten(CallArguments& arguments) {
    const ArrayPtr array = subjectOf(arguments);
    const Shape& shape = array->shape();
    if (shape.rank() == 0) return reshaped(array, {1});
    const size_t first = arguments.takeIfGiven({"start_dim"}).value_or(Term{int64_t{0}}).asAxis(shape);
    const size_t last = arguments.takeIfGiven({"end_dim"}).value_or(Term{int64_t{-1}}).asAxis(shape);
    if (last < first) throw Error("axis {} comes after axis {}", first, last);
    std::vector<int64_t> extents;
    for (size_t axis = 0; axis < shape.rank(); ++axis) {
        if (axis <= first || axis > last) extents.push_back(1);
        extents.back() *= shape[axis];
    }
    return reshaped(array, Shape(extents));
}

ArrayPtr callSqueeze(CallArguments& arguments) {
    const ArrayPtr array = subjectOf(arguments);
    if (const auto axes = arguments.takeIfGiven({"axis", "dim"}))
        return withoutAxes(array, markedAxes(*axes, array->shape()));
    std::vector<bool> ones;
    for (const int64_t extent : array->shape().extents()) ones.push_back(extent == 1);
    return withoutAxes(array, ones);
}

ArrayPtr callTranspose(CallArguments& arguments) {
    const ArrayPtr array = subjectOf(arguments);
    const Shape& shape = array->shape();
    const std::optional<Term> named = arguments.takeNamed("axes");
    const Term::List axes = named ? named->items() : arguments.takeRest();
    std::vector<size_t> order = ownOrderOf(shape);
    std::ranges::reverse(order);
    if (axes.empty()) return transposed(array, order);
    if (axes.size() != shape.rank())
        throw Error("expected all {} axes of {}, found {}; swapaxes swaps two", shape.rank(), sizeText(shape),
                    axes.size());
    markedAxes({axes}, shape);
    std::ranges::transform(axes, order.begin(), [&](const Term& axis) { return axis.asAxis(shape); });
    return transposed(array, order);
}

ArrayPtr callSwapaxes(CallArguments& arguments) {
    const ArrayPtr array = subjectOf(arguments);
    std::vector<size_t> order = ownOrderOf(array->shape());
    const size_t first = arguments.take("axis1").asAxis(array->shape());
    std::swap(order[first], order[arguments.take("axis2").asAxis(array->shape())]);
    return transposed(array, order);
}

ArrayPtr callRearrange(CallArguments& arguments) {
    const ArrayPtr array = subjectOf(arguments);
    const Shape& shape = array->shape();
    Pattern pattern = Pattern::parse(arguments.take("pattern").asText());
    for (const auto& [name, size] : arguments.takeAllNamed()) pattern.setSize(name, size.asInteger());
    pattern = pattern.expandedFor(shape);

    std::vector<std::string> names;
    std::vector<int64_t> split;
    for (size_t axis = 0; axis < shape.rank(); ++axis) {
        std::vector<int64_t> sizes;
        for (const std::string& name : pattern.left[axis]) {
            names.push_back(name);
            sizes.push_back(pattern.sizes.contains(name) ? pattern.sizes.at(name) : -1);
        }
        if (std::ranges::count(sizes, -1) > 1)
            throw Error("expected the sizes of all but one of ({})", joined(pattern.left[axis], " "));
        std::ranges::copy(completed(sizes, shape[axis], shape), std::back_inserter(split));
    }
    std::vector<size_t> order;
    std::vector<int64_t> extents;
    for (const std::vector<std::string>& axis : pattern.right) {
        extents.push_back(1);
        for (const std::string& name : axis)
            extents.back() *= split[order.emplace_back(std::ranges::find(names, name) - names.begin())];
    }
    return reshaped(transposed(reshaped(array, Shape(split)), order), Shape(extents));
}

/// NumPy's rule: the smallest type that holds both.
DType commonType(DType a, DType b) {
    if (a == b || b == DType::Bool) return a;
    if (a == DType::Bool) return b;
    if (isComplex(a) || isComplex(b)) return DType::Complex128;
    const NumberKind kindA = traitsOf(a).kind;
    const NumberKind kindB = traitsOf(b).kind;
    const bool isFloat = !isInteger(a) || !isInteger(b);
    const NumberKind kind = isFloat ? NumberKind::Float : kindA == kindB ? kindA : NumberKind::Signed;
    const auto bitsFor = [&](DType dtype) {
        if (isFloat && !isInteger(dtype)) return dtype == DType::Float16 ? 16 : std::max(32, bitsOf(dtype));
        return std::max(isFloat ? 16 : 8, bitsOf(dtype) * (traitsOf(dtype).kind == kind ? 1 : 2));
    };
    return findDType(kind, std::max(bitsFor(a), bitsFor(b))).value_or(DType::Float64);
}

template <bool kStacks>
ArrayPtr callJoin(CallArguments& arguments) {
    const Term list = arguments.take("arrays");
    if (list.as<Term::List>() == nullptr || list.items().empty())
        throw list.unexpected(translated("a list of tensors"));
    std::vector<ArrayPtr> arrays;
    for (const Term& item : list.items()) arrays.push_back(item.asArray());
    const Shape first = arrays[0]->shape();
    const size_t axis = arguments.takeIfGiven({"axis", "dim"})
                            .value_or(Term{int64_t{0}})
                            .asAxis(first, first.rank() + (kStacks ? 1 : 0));
    DType dtype = arrays[0]->dtype();
    for (const ArrayPtr& array : arrays) dtype = commonType(dtype, array->dtype());
    for (ArrayPtr& array : arrays) {
        std::vector<int64_t> extents = array->shape().extents();
        if (!kStacks && axis < extents.size()) extents[axis] = first[axis];
        if (extents != first.extents())
            throw Error("{} and {} cannot be joined along axis {}", sizeText(first), sizeText(array->shape()), axis);
        extents.insert(extents.begin() + static_cast<ptrdiff_t>(axis), 1);
        array = asType(kStacks ? reshaped(array, Shape(extents)) : array, dtype);
    }
    return concatenated(arrays, axis);
}

template <Reduction kReduction>
ArrayPtr callReduce(CallArguments& arguments) {
    const ArrayPtr array = subjectOf(arguments);
    const std::optional<Term> axes = arguments.takeIfGiven({"axis", "dim"});
    const std::vector<bool> marked =
        axes ? markedAxes(*axes, array->shape()) : std::vector<bool>(array->shape().rank(), true);
    const Term keeps = arguments.takeNamed("keepdims").value_or(Term{false});
    if (keeps.as<bool>() == nullptr) throw keeps.unexpected("True");
    const ArrayPtr result = reduced(kReduction, array, marked);
    return *keeps.as<bool>() ? result : withoutAxes(result, marked);
}

ArrayPtr callAbs(CallArguments& arguments) {
    return absoluteOf(subjectOf(arguments));
}

ArrayPtr callAstype(CallArguments& arguments) {
    const ArrayPtr array = subjectOf(arguments);
    return asType(array, arguments.take("dtype").asType());
}

ArrayPtr inWantedType(const ArrayPtr& array, const std::optional<Term>& dtype) {
    return dtype ? asType(array, dtype->asType()) : array;
}

ArrayPtr callArange(CallArguments& arguments) {
    Term::List bounds = arguments.takeRest();
    if (bounds.empty() || bounds.size() > 3) throw Error("expected a stop, or a start, a stop and perhaps a step");
    if (bounds.size() == 1) bounds.insert(bounds.begin(), Term{int64_t{0}});
    bounds.resize(3, Term{int64_t{1}});
    const bool isWhole = std::ranges::all_of(bounds, &Term::as<int64_t>);
    int64_t distance = 0;
    const bool isExact = isWhole && !__builtin_sub_overflow(bounds[1].asInteger(), bounds[0].asInteger(), &distance);
    const double step = bounds[2].asReal();
    const double count =
        std::ceil((isExact ? static_cast<double>(distance) : bounds[1].asReal() - bounds[0].asReal()) / step);
    if (step == 0 || !(count <= static_cast<double>(kMaxElements)))
        throw Error("expected a step that gives at most {} elements", grouped(kMaxElements));
    const Shape shape{static_cast<int64_t>(std::max(count, 0.0))};
    return inWantedType(isWhole ? numbersOf(shape, bounds[0].asInteger(), bounds[2].asInteger())
                                : realsOf(shape, bounds[0].asReal(), step),
                        arguments.takeNamed("dtype"));
}

template <int kValue>
ArrayPtr callFull(CallArguments& arguments) {
    Term::List extents = arguments.takeRest();
    std::optional<Term> dtype = arguments.takeNamed("dtype");
    if (!dtype && extents.size() == 2 && extents[1].as<int64_t>() == nullptr) {
        dtype = extents[1];
        extents = extents[0].items();
    }
    return inWantedType(realsOf(Shape(integersOf(extents)), kValue, 0), dtype);
}

ArrayPtr callRandn(CallArguments& arguments) {
    return noiseOf(Shape(integersOf(arguments.takeRest())),
                   arguments.takeNamed("seed").value_or(Term{int64_t{0}}).asInteger());
}

constexpr auto kViewFunctions = std::to_array<ViewFunction>({
    {"reshape", callReshape},
    {"view", callReshape},
    {"flatten", callFlatten},
    {"squeeze", callSqueeze},
    {"transpose", callTranspose},
    {"permute", callTranspose},
    {"swapaxes", callSwapaxes},
    {"T", callTranspose},
    {"contiguous", subjectOf},
    {"astype", callAstype},
    {"abs", callAbs},
    {"sum", callReduce<Reduction::Sum>},
    {"mean", callReduce<Reduction::Mean>},
    {"max", callReduce<Reduction::Max>},
    {"min", callReduce<Reduction::Min>},
    {"rearrange", callRearrange, false},
    {"concatenate", callJoin<false>, false},
    {"stack", callJoin<true>, false},
    {"arange", callArange, false},
    {"zeros", callFull<0>, false},
    {"ones", callFull<1>, false},
    {"randn", callRandn, false},
});

}  // namespace

const ViewFunction& viewFunction(std::string_view name, bool asMethod) {
    std::vector<std::string> known;
    for (const ViewFunction& function : kViewFunctions) {
        if (asMethod && !function.isMethod) continue;
        if (function.name == name) return function;
        known.emplace_back(function.name);
    }
    if (!asMethod) known.emplace_back("load");
    throw Error("expected one of {}, found {}", joined(known, ", "), excerpt(name));
}

}  // namespace tilescope
