#include "core/ops/operator.h"

#include <unordered_map>

#include "core/base/text.h"

namespace tilescope::ops {

std::vector<Range> Call::termsOf(int64_t length) const {
    return makes(Mistake::PartialSum) ? slip.terms : std::vector<Range>{{0, length}};
}

DType Call::judgedType() const {
    std::optional<DType> coarsest;
    for (const std::vector<Tensor>* operands : {&inputs, &outputs}) {
        for (const Tensor& operand : *operands) {
            const DTypeTraits& traits = traitsOf(operand.dtype);
            if (!operand.bytes || traits.kind != NumberKind::Float || traits.bits < 16) continue;
            if (!coarsest || traits.defaultRtol > traitsOf(*coarsest).defaultRtol) coarsest = operand.dtype;
        }
    }
    return coarsest.value_or(DType::Float32);
}

double Call::rounding() const {
    return std::ldexp(1.0, -traitsOf(judgedType()).mantissaBits - 1);
}

Search among(std::string_view name, std::function<Choices(const Call&)> choices) {
    return [name, choicesFor = std::move(choices)](const Call& call, const Offer& offer) {
        const Choices all = call.attributes.isSettled(name) ? Choices() : choicesFor(call);
        const auto stops = [&](const std::string& choice) { return offer({{std::string(name), choice}}); };
        return all.empty() ? offer({}) : std::ranges::any_of(all, stops);
    };
}

Search among(std::string_view name, Choices choices) {
    return among(name, [all = std::move(choices)](const Call&) { return all; });
}

Search anyAxis(std::string_view name, size_t input) {
    return among(name, [input](const Call& call) {
        Choices axes{"-1"};
        for (size_t axis = 0; axis + 1 < call.inputs[input].shape().rank(); ++axis)
            axes.push_back(std::to_string(axis));
        return axes;
    });
}

bool forEachCombination(const std::vector<std::vector<int64_t>>& lists,
                        const std::function<bool(const std::vector<int64_t>&)>& visit) {
    Box box;
    for (const std::vector<int64_t>& list : lists) {
        if (list.empty()) return false;
        box.push_back({0, std::ssize(list)});
    }
    Index at(lists.size());
    std::vector<int64_t> numbers(lists.size());
    do {
        for (size_t list = 0; list < lists.size(); ++list) numbers[list] = lists[list][at[list]];
        if (visit(numbers)) return true;
    } while (advance(at, box, box.size()));
    return false;
}

std::vector<int64_t> placesWithin(int64_t length, int64_t room) {
    constexpr int64_t kMostPlaces = 4096;
    const int64_t slack = room - length;
    std::vector<int64_t> places;
    const auto add = [&](int64_t place) {
        if (place <= slack && std::ranges::count(places, place) == 0) places.push_back(place);
    };
    if (slack < 0) return places;
    for (const int64_t place : {int64_t{0}, slack, slack / 2, length, 2 * length}) add(place);
    const std::vector<int64_t> likely = places;
    for (int64_t place = 1; place < std::min(slack, kMostPlaces); ++place) {
        if (std::ranges::count(likely, place) == 0) places.push_back(place);
    }
    return places;
}

const std::vector<Operator>& allOperators() {
    static const std::vector<Operator> all = [] {
        std::vector<Operator> operators;
        for (const auto family : {movingOperators,         fillingOperators,    elementwiseOperators,
                                  reducingOperators,       matrixOperators,     convolutionOperators,
                                  poolingOperators,        fractionalOperators, regionOperators,
                                  statusOperators,         rowOperators,        indexingOperators,
                                  normOperators,           rotaryOperators,     attentionOperators,
                                  gatingOperators,         quantisingOperators, scaledProductOperators,
                                  groupedProductOperators, routingOperators})
            std::ranges::move(family(), std::back_inserter(operators));
        return operators;
    }();
    return all;
}

const Operator* findOperator(std::string_view type) {
    static const auto byType = [] {
        std::unordered_map<std::string, const Operator*> all;
        for (const Operator& each : allOperators()) {
            for (const std::string_view name : each.types) all[lowerCase(name)] = &each;
        }
        return all;
    }();
    if (const auto found = byType.find(lowerCase(type)); found != byType.end()) return found->second;
    for (const std::string_view prefix : {"aclnnInplace", "aclnn"}) {
        if (type.starts_with(prefix)) return findOperator(type.substr(prefix.size()));
    }
    // A kernel's name may say on which layout, type and unit it runs.
    for (const std::string_view suffix : {"Nd", "Nz", "5Hd", "NCHW", "Fp16", "Fp32", "Bf16", "AiCore", "AiCpu"}) {
        if (type.ends_with(suffix)) return findOperator(type.substr(0, type.size() - suffix.size()));
    }
    return nullptr;
}

}  // namespace tilescope::ops
