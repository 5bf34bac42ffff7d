#include "core/ops/operator.h"

#include "core/base/text.h"

namespace tilescope::ops {

const std::vector<Operator>& allOperators() {
    static const std::vector<Operator> all = [] {
        std::vector<Operator> operators;
        for (const auto family : {movingOperators, fillingOperators, elementwiseOperators, reducingOperators,
                                  matrixOperators, convolutionOperators, poolingOperators, fractionalOperators,
                                  regionOperators, statusOperators, rowOperators, indexingOperators})
            std::ranges::move(family(), std::back_inserter(operators));
        return operators;
    }();
    return all;
}

const Operator* findOperator(std::string_view type) {
    const std::string wanted = lowerCase(type);
    for (const Operator& each : allOperators()) {
        if (std::ranges::count(each.types, wanted, lowerCase) > 0) return &each;
    }
    return nullptr;
}

}  // namespace tilescope::ops
