#include <array>
#include <numbers>

#include "core/ops/arrays.h"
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

/// Two operands in different orders of the same named axes meet by name.
Tensor besideFirst(const Tensor& first, const Tensor& second) {
    const Axes& axes = first.layout.axes();
    const Axes& own = second.layout.axes();
    if (!axes.full() || !own.full() || axes.letters().size() != own.letters().size()) return second;
    return arranged(second, own.origin(), axes.origin());
}

template <class Combine, bool Chooses>
References defineBinary(const Call& call) {
    const Tensor& a = call.inputs[0];
    const Tensor b = besideFirst(a, call.inputs[1]);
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
    for (const Tensor& input : call.inputs) {
        checkReal(input.dtype);
        shape = broadcastShape(shape, input.shape());
    }
    const auto compute = [function, inputs = call.inputs](const Box& box, const Task&) {
        return [&]<size_t... Input>(std::index_sequence<Input...>) {
            std::array values{broadcastArray<double>(inputs[Input], box)...};
            for (int64_t i = 0, count = volumeOf(box); i < count; ++i) values[0][i] = function(values[Input][i]...);
            return values[0].release();
        }(std::index_sequence_for<Real...>());
    };
    return {{.shape = shape, .compute = compute, .effortOf = [](const Box& box) {
                 return Effort{3 * volumeOf(box), 0};
             }}};
}

template <class Function>
Operator unary(std::string_view names, Function /*function*/, std::string_view parameters = "input inplace:") {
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
    return {.inputNames = "x", .define = define, .spellings = {{names, parameters}}, .defineGradient = gradient};
}

template <class Function>
Operator binary(std::string_view names, Function /*function*/, std::string_view parameters = "input other") {
    const auto define = [](const Call& call) {
        return definePointwise(
            call, +[](double a, double b) -> double { return Function()(a, b); });
    };
    return {.inputNames = "x1, x2", .leastInputs = 2, .define = define, .spellings = {{names, parameters}}};
}

References defineGelu(const Call& call) {
    if (call.attributes.word("approximate") == "NONE")
        return definePointwise(
            call, +[](double x) { return x * std::erfc(-x / std::numbers::sqrt2) / 2; });
    return definePointwise(
        call, +[](double x) {
            return x / (1 + std::exp(-2 * std::numbers::sqrt2 * std::numbers::inv_sqrtpi * (x + 0.044715 * x * x * x)));
        });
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
        binary("div truediv", std::divides()),
        binary(
            "pow", [](double x, double power) { return power == 2 ? x * x : std::pow(x, power); }, "input exponent"),
        binary("eq", std::equal_to()),
        binary("ne", std::not_equal_to()),
        binary("lt less", std::less()),
        binary("le", std::less_equal()),
        binary("gt greater", std::greater()),
        binary("ge", std::greater_equal()),
        unary("neg", std::negate()),
        unary("sqrt", [](double x) { return std::sqrt(x); }),
        unary("rsqrt", [](double x) { return 1 / std::sqrt(x); }),
        unary("exp", [](double x) { return std::exp(x); }),
        unary("cos", [](double x) { return std::cos(x); }),
        unary("sin", [](double x) { return std::sin(x); }),
        unary("tanh Tanh", [](double x) { return std::tanh(x); }),
        unary("sigmoid Sigmoid", [](double x) { return 1 / (1 + std::exp(-x)); }),
        unary("silu SiLU SiLUActivation", [](double x) { return x / (1 + std::exp(-x)); }),
        {.inputNames = "x",
         .attributes = {{"approximate", Attribute::Kind::Word, "none|tanh", "none"}},
         .define = defineGelu,

         .spellings = {{"gelu", "input approximate:approximate"},
                       {"GELU GELUActivation GELUTanh", "input", "approximate=none|tanh"}}},
        {.inputNames = "condition, x1, x2",
         .leastInputs = 3,
         .define = defineSelect,
         .spellings = {{"where", "condition input other"}}},
        {.inputNames = "x",
         .attributes = {{"p", Attribute::Kind::Real, "X", "0.5"},
                        {"training", Attribute::Kind::Flag, "true|false", "true"}},
         .define = defineDropout,
         .spellings = {{"dropout", "input p:p training:training inplace:"}}},
    };
}

}  // namespace tilescope::ops
