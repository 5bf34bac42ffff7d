// The operators of the float status. There is nothing to recompute: a status should be all zero.

#include "core/base/language.h"
#include "core/ops/arrays.h"
#include "core/ops/operator.h"

namespace tilescope::ops {
namespace {

Reference clearStatus(const Tensor& status) {
    return {.shape = status.shape(),
            .compute = [](const Box& box, const Task&) { return Numbers<double>(shapeOf(box)).release(); },
            .isExact = true,
            .overflow = translated("The float status is set: an overflow has happened since it was last cleared.")};
}

References defineStatus(const Call& call) {
    return {clearStatus(call.outputs[0])};
}

/// The first form writes the status into the tensor that it is given.
References defineStatusInPlace(const Call& call) {
    References both{clearStatus(call.outputs[0])};
    if (call.has(0)) both.emplace_back(clearStatus(call.inputs[0])).input = 0;
    return both;
}

}  // namespace

std::vector<Operator> statusOperators() {
    const auto form = [](std::vector<std::string_view> types, DType dtype, References (*define)(const Call&)) {
        return Operator{.types = std::move(types),
                        .inputNames = "status?",
                        .leastInputs = 0,
                        .mostInputs = 1,
                        .define = define,
                        .signatures = {{.inputs = {{dtype}}, .outputs = {{dtype}}, .arity = Signature::Arity::Open}}};
    };
    return {form({"NPUAllocFloatStatus", "NPUClearFloatStatus"}, DType::Float32, defineStatus),
            form({"NPUGetFloatStatus"}, DType::Float32, defineStatusInPlace),
            form({"NPUClearFloatStatusV2", "NPUGetFloatStatusV2"}, DType::Int32, defineStatus)};
}

}  // namespace tilescope::ops
