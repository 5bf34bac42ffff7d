#include "core/run/routing.h"

#include <algorithm>

#include "core/base/text.h"

namespace tilescope {
namespace {

using enum Call::Routing;

bool isAmong(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, word) > 0;
}

std::string_view lastPartOf(std::string_view path) {
    return path.substr(path.rfind('.') + 1);
}

/// The integer output of a call, if it has one.
const Operand* indicesOf(const Call& call) {
    const auto found = std::ranges::find_if(call.operands, [](const Operand& operand) {
        return operand.role == Operand::Role::Output && operand.dtype && isInteger(*operand.dtype) &&
               operand.dtype != DType::Bool && operand.shape && operand.shape->rank() > 0 && operand.shape->count() > 0;
    });
    return found == call.operands.end() ? nullptr : &*found;
}

Call::Routing ownRouting(const Call& call) {
    if (call.kind != Call::Kind::Module) {
        const bool chooses =
            isAmong(call.function(), {"topk", "argmax"}) || call.function().starts_with("npu_moe_gating_top_k");
        return chooses && !call.isBackward && indicesOf(call) != nullptr ? Choice : None;
    }
    const std::string_view name = lastPartOf(call.module);
    if (name == "experts" || call.type.ends_with("Experts") || call.type.ends_with("FusedMoE")) return Experts;
    if (parseDigits(name) &&
        std::string_view(call.module).substr(0, call.module.size() - name.size()).ends_with("experts."))
        return Routed;
    if (call.isBackward || !isAmong(name, {"gate", "router"})) return None;
    return indicesOf(call) != nullptr ? Choice : Scores;
}

/// Whether it sorts tokens by their experts.
bool startsLoop(const Call& call) {
    const std::string_view function = call.function();
    return isAmong(function, {"one_hot", "nonzero", "argsort", "sort", "bincount", "histc"}) ||
           (function == "where" && call.find("input.1") == nullptr && call.arguments.empty()) ||
           function.starts_with("npu_moe_init_routing") || function == "npu_moe_token_permute";
}

/// Whether a call was made inside the same module as another, or inside the same function where there are no modules.
bool sharesScope(const Run& run, const Call& first, const Call& call) {
    if (first.parent) {
        auto above = call.parent;
        while (above && above != first.parent) above = run[*above].parent;
        return above.has_value();
    }
    if (!first.site || !call.site || call.parent || call.kind == Call::Kind::Module) return false;
    const auto caller = run.sites[*first.site].caller;
    auto above = run.sites[*call.site].caller;
    while (above && above != caller) above = run.sites[*above].caller;
    return above.has_value();
}

void markLoops(Run& run) {
    constexpr int kLongestWait = 16;  // Calls between a choice and its loop.
    const Call* first = nullptr;
    int wait = 0;
    for (Call& call : run.calls) {
        if (first != nullptr && (call.routing == Choice || call.isBackward || !sharesScope(run, *first, call)))
            first = nullptr;
        if (first == nullptr && wait > 0 && call.kind == Call::Kind::Function && startsLoop(call)) first = &call;
        wait = call.routing == Choice ? kLongestWait : wait - 1;
        if (first == nullptr) continue;
        wait = 0;
        // A shared expert takes every token.
        if (call.kind == Call::Kind::Function && call.parent == first->parent) call.routing = Routed;
    }
}

/// Weights and indices of the experts that each token gets come in any order.
void markSets(Run& run) {
    std::optional<Shape> chosen;
    for (Call& call : run.calls) {
        if (call.routing == Choice && call.function() != "argmax") chosen = indicesOf(call)->shape;
        for (Operand& operand : call.operands) {
            operand.isSet = chosen && operand.shape && operand.role != Operand::Role::Parameter &&
                            operand.shape->rank() > 0 && operand.shape->count() == chosen->count() &&
                            operand.shape->extents().back() == chosen->extents().back();
        }
    }
}

}  // namespace

void markRouting(Run& rank) {
    for (Call& call : rank.calls) call.routing = ownRouting(call);
    markLoops(rank);
    for (Call& call : rank.calls) {
        if (call.routing == Routed && call.parent && rank[*call.parent].routing == None)
            rank[*call.parent].routing = Experts;
    }
    for (Call& call : rank.calls) {
        for (auto above = call.parent; above; above = rank[*above].parent) {
            const Call& module = rank[*above];
            if (module.routing == Routed || (module.routing == Experts && ownRouting(module) == Experts))
                call.routing = Routed;
        }
        if (call.forward && rank[*call.forward].routing == Routed) call.routing = Routed;
    }
    markSets(rank);
}

}  // namespace tilescope
