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
        {.types = {"Relu"}, .inputNames = "x", .define = defineRelu},
        {.types = {"Add"}, .inputNames = "x1, x2", .leastInputs = 2, .define = defineBinary<std::plus<>, false>},
        {.types = {"Sub"}, .inputNames = "x1, x2", .leastInputs = 2, .define = defineBinary<std::minus<>, false>},
        {.types = {"Mul"}, .inputNames = "x1, x2", .leastInputs = 2, .define = defineBinary<std::multiplies<>, false>},
        {.types = {"Fmax"},
         .inputNames = "x1, x2",
         .leastInputs = 2,
         .define = defineBinary<NumberThat<std::greater<>>, true>},
        {.types = {"Fmin"},
         .inputNames = "x1, x2",
         .leastInputs = 2,
         .define = defineBinary<NumberThat<std::less<>>, true>},
    };
}

}  // namespace tilescope::ops
