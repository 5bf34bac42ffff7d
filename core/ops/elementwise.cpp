#include <array>

#include "core/ops/activations.h"
#include "core/ops/operator.h"

namespace tilescope::ops {
namespace {

References defineRelu(const Call& call) {
    const Tensor& x = call.inputs[0];
    return withNumbersOf(x.dtype, [&]<class Number>(Number) -> References {
        const auto compute = [x](const Box& box, const Task&) {
            Numbers<Number> values(x, box);
            for (Number& value : values.values()) value = std::max(value, Number{0});
            return values.release();
        };
        return {{.shape = x.shape(),
                 .axes = x.layout.axes(),
                 .dtype = kTypeOf<Number>,
                 .compute = compute,
                 .effortOf = [x](const Box& box) { return gatherEffort(x.mapping(), box); },
                 .isExact = true}};
    });
}

template <class Combine, bool Chooses>
References defineBinary(const Call& call) {
    const Tensor& a = call.inputs[0];
    const Tensor b = besideAxes(a.layout.axes(), call.inputs[1]);
    const Shape shape = broadcastShape(a.shape(), b.shape());
    const Tensor& named = a.layout.axes().full() && a.shape().rank() == shape.rank() ? a : b;
    checkReal(b.dtype);
    return withNumbersOf(isInteger(b.dtype) ? a.dtype : b.dtype, [&]<class Number>(Number) -> References {
        const auto compute = [a, b](const Box& box, const Task&) {
            using Operand = std::conditional_t<Chooses, Number, Wrapping<Number>>;
            Numbers<Number> left = broadcastArray<Number>(a, box);
            const Numbers<Number> right = broadcastArray<Number>(b, box);
            for (int64_t i = 0; i < left.shape().count(); ++i)
                left[i] = static_cast<Number>(Combine()(static_cast<Operand>(left[i]), static_cast<Operand>(right[i])));
            return left.release();
        };
        const auto effortOf = [a, b](const Box& box) {
            return gatherEffort(a.mapping(), broadcastSource(a.shape(), box)) +
                   gatherEffort(b.mapping(), broadcastSource(b.shape(), box));
        };
        return {{.shape = shape,
                 .axes = named.shape().rank() == shape.rank() ? named.layout.axes() : Axes(),
                 .dtype = kTypeOf<Number>,
                 .compute = compute,
                 .effortOf = effortOf,
                 .isExact = Chooses,
                 .wraps = true}};
    });
}

/// In float64, of operands that broadcast.
template <class... Real>
References definePointwise(const Call& call, double (*function)(Real...)) {
    Shape shape;
    std::vector<Tensor> operands;
    for (const Tensor& each : call.inputs) {
        const Tensor& input = operands.emplace_back(besideAxes(call.inputs[0].layout.axes(), each));
        checkReal(input.dtype);
        shape = broadcastShape(shape, input.shape());
    }
    const auto compute = [function, inputs = operands](const Box& box, const Task&) {
        return [&]<size_t... Input>(std::index_sequence<Input...>) {
            std::array values{broadcastArray<double>(inputs[Input], box)...};
            for (int64_t i = 0, count = volumeOf(box); i < count; ++i) values[0][i] = function(values[Input][i]...);
            return values[0].release();
        }(std::index_sequence_for<Real...>());
    };
    return {{.shape = shape,
             .axes = operands[0].shape().rank() == shape.rank() ? operands[0].layout.axes() : Axes(),
             .compute = compute,
             .effortOf = [](const Box& box) {
                 return Effort{3 * volumeOf(box), 0};
             }}};
}

template <class Function>
Operator unary(const std::vector<std::string_view>& types, std::string_view names, Function /*function*/) {
    const auto define = [](const Call& call) {
        return definePointwise(
            call, +[](double x) -> double { return Function()(x); });
    };
    const auto gradient = [](const Call& call) {
        return definePointwise(
            call, +[](double x, double incoming) {
                // A difference in float64 is far finer than any type that is dumped. A root needs a step that stays
                // above 0.
                const double step = std::isfinite(Function()(-1.0)) ? 1e-5 : 1e-5 * x;
                return incoming * (Function()(x + step) - Function()(x - step)) / (2 * step);
            });
    };
    return {.types = types,
            .inputNames = "x",
            .define = define,
            .spellings = {{names, "input inplace:"}},
            .defineGradient = gradient};
}

template <class Function>
Operator binary(const std::vector<std::string_view>& types, std::string_view names, Function /*function*/,
                std::string_view parameters = "input other") {
    const auto define = [](const Call& call) {
        return definePointwise(
            call, +[](double a, double b) -> double { return Function()(a, b); });
    };
    return {
        .types = types, .inputNames = "x1, x2", .leastInputs = 2, .define = define, .spellings = {{names, parameters}}};
}

References defineGelu(const Call& call) {
    return {Tail{.activation = call.attributes.word("approximate") == "NONE" ? Activation::Gelu : Activation::TanhGelu}
                .after(asReference(call.inputs[0]), 0)};
}

References defineLeakyRelu(const Call& call) {
    const Tail leaky{.activation = Activation::LeakyRelu, .slope = call.attributes.real("negative_slope")};
    return {leaky.after(asReference(call.inputs[0]), 0)};
}

References defineExp(const Call& call) {
    const auto number = [&](std::string_view name) { return static_cast<double>(call.attributes.real(name)); };
    const auto function = [factor = number("base") < 0 ? 1 : std::log(number("base")), scale = number("scale"),
                           shift = number("shift")](Estimate x) {
        return Estimate{std::exp(factor * (scale * x.value + shift))};
    };
    return {mapped(asReference(call.inputs[0]), function)};
}

References defineSwish(const Call& call) {
    return {mapped(asReference(call.inputs[0]), [scale = call.attributes.real("scale")](Estimate x) {
        return Estimate{x.value * activated(Activation::Sigmoid, scale * x.value)};
    })};
}

/// For a graph's form of a function, which has attributes that the framework's lacks.
Operator withAttributes(Operator entry, std::vector<Attribute> attributes, References (*define)(const Call&),
                        std::vector<Search> searches = {}) {
    entry.attributes = std::move(attributes);
    entry.define = define;
    entry.searches = std::move(searches);
    return entry;
}

References defineSelect(const Call& call) {
    if (call.inputs[0].dtype != DType::Bool)
        throw Error("expected a condition of type bool, found {}", nameOf(call.inputs[0].dtype));
    return definePointwise(
        call, +[](double condition, double a, double b) { return condition != 0 ? a : b; });
}

References defineDropout(const Call& call) {
    if (call.attributes.flag("training") && call.attributes.real("p") > 0) throw Error("it drops values at random");
    return definePointwise(
        call, +[](double x) { return x; });
}

/// A NaN loses.
template <class Beats>
struct NumberThat {
    template <class Number>
    Number operator()(Number a, Number b) const {
        return std::isnan(a) || Beats()(b, a) ? b : a;
    }
};

}  // namespace

std::vector<Operator> elementwiseOperators() {
    using enum Attribute::Kind;
    return {
        {.types = {"Relu"}, .inputNames = "x", .define = defineRelu, .spellings = {{"relu ReLU", "input inplace:"}}},
        {.types = {"Add"},
         .inputNames = "x1, x2",
         .leastInputs = 2,
         .define = defineBinary<std::plus<>, false>,
         .spellings = {{"add radd iadd", "input other alpha=1"}}},
        {.types = {"Sub"},
         .inputNames = "x1, x2",
         .leastInputs = 2,
         .define = defineBinary<std::minus<>, false>,
         .spellings = {{"sub isub", "input other alpha=1"}}},
        {.types = {"Mul"},
         .inputNames = "x1, x2",
         .leastInputs = 2,
         .define = defineBinary<std::multiplies<>, false>,
         .spellings = {{"mul rmul imul", "input other"}}},
        {.types = {"Fmax"},
         .inputNames = "x1, x2",
         .leastInputs = 2,
         .define = defineBinary<NumberThat<std::greater<>>, true>},
        {.types = {"Fmin"},
         .inputNames = "x1, x2",
         .leastInputs = 2,
         .define = defineBinary<NumberThat<std::less<>>, true>},
        binary({"RealDiv"}, "div truediv", std::divides()),
        binary(
            {"Pow"}, "pow", [](double x, double power) { return power == 2 ? x * x : std::pow(x, power); },
            "input exponent"),
        binary({"Equal"}, "eq", std::equal_to()),
        binary({"NotEqual"}, "ne", std::not_equal_to()),
        binary({"Less"}, "lt less", std::less()),
        binary({"LessEqual"}, "le", std::less_equal()),
        binary({"Greater"}, "gt greater", std::greater()),
        binary({"GreaterEqual"}, "ge", std::greater_equal()),
        unary({"Neg"}, "neg", std::negate()),
        unary({"Square"}, "square", [](double x) { return x * x; }),
        unary({"Sqrt"}, "sqrt", [](double x) { return std::sqrt(x); }),
        unary({"Rsqrt"}, "rsqrt", [](double x) { return 1 / std::sqrt(x); }),
        withAttributes(unary({"Exp"}, "exp", [](double x) { return std::exp(x); }),
                       {{"base", Real, "X", "-1"}, {"scale", Real, "X", "1"}, {"shift", Real, "X", "0"}}, defineExp),
        unary({"Cos"}, "cos", [](double x) { return std::cos(x); }),
        unary({"Sin"}, "sin", [](double x) { return std::sin(x); }),
        unary({"Tanh"}, "tanh Tanh", [](double x) { return std::tanh(x); }),
        unary({"Sigmoid"}, "sigmoid Sigmoid", [](double x) { return activated(Activation::Sigmoid, x); }),
        withAttributes(unary({"Swish", "Silu"}, "silu SiLU SiLUActivation",
                             [](double x) { return activated(Activation::Swish, x); }),
                       {{"scale", Real, "X", "1"}}, defineSwish, {among("scale", {"1", "1.702"})}),
        {.types = {"Gelu", "GeluV2"},
         .inputNames = "x",
         .attributes = {{"approximate", Word, "none|tanh", "none"}},
         .searches = {among("approximate", {"none", "tanh"})},
         .define = defineGelu,
         .spellings = {{"gelu", "input approximate:approximate"},
                       {"GELU GELUActivation GELUTanh", "input", "approximate=none|tanh"}}},
        {.types = {"LeakyRelu"},
         .inputNames = "x",
         .attributes = {{"negative_slope", Real, "X", "0", {}, Mistake::None, {{1e-4, 1}}}},
         .searches = {among("negative_slope", {"0.01", "0.1", "0.2", "0"})},
         .define = defineLeakyRelu,
         .spellings = {{"leaky_relu", "input negative_slope:negative_slope inplace:", "negative_slope=0.01"}}},
        {.inputNames = "condition, x1, x2",
         .leastInputs = 3,
         .define = defineSelect,
         .spellings = {{"where", "condition input other"}}},
        {.inputNames = "x",
         .attributes = {{"p", Real, "X", "0.5"}, {"training", Flag, "true|false", "true"}},
         .define = defineDropout,
         .spellings = {{"dropout", "input p:p training:training inplace:"}}},
    };
}

}  // namespace tilescope::ops
