#include "core/report/call_rows.h"

#include <algorithm>

#include "core/report/summary.h"

namespace tilescope {
namespace {

bool isSamePathButForNumbers(std::string one, std::string other) {
    const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
    std::erase_if(one, isDigit);
    std::erase_if(other, isDigit);
    return one == other;
}

bool areAlike(const RunResult& result, const CallResult& one, const CallResult& other) {
    const Call& a = result.callOf(one);
    const Call& b = result.callOf(other);
    if (a.type != b.type || a.isBackward != b.isBackward) return false;
    if (!a.isOfFramework()) return isSamePathButForNumbers(a.name, b.name);
    const Site* siteA = result.siteOf(one);
    const Site* siteB = result.siteOf(other);
    if (a.kind != Call::Kind::Module && siteA != nullptr && siteB != nullptr && siteA->text != siteB->text)
        return false;
    const Call* moduleA = result.runOf(one).moduleOf(a);
    const Call* moduleB = result.runOf(other).moduleOf(b);
    return moduleA == nullptr || moduleB == nullptr || isSamePathButForNumbers(moduleA->module, moduleB->module);
}

/// One line may call a function several times.
int turnInLine(const RunResult& result, uint32_t number) {
    constexpr uint32_t kLongestLine = 16;
    const CallResult& call = result.calls[number];
    const Site* site = result.siteOf(call);
    int turn = 0;
    for (uint32_t back = 1;
         site != nullptr && result.callOf(call).kind != Call::Kind::Module && back <= std::min(number, kLongestLine);
         ++back) {
        const CallResult& earlier = result.calls[number - back];
        if (earlier.parent != call.parent) break;
        if (result.siteOf(earlier) == site && result.callOf(earlier).type == result.callOf(call).type) ++turn;
    }
    return turn;
}

}  // namespace

CallRow CallRow::of(const RunResult& result, uint32_t number) {
    const CallResult& node = result.calls[number];
    const Call& call = result.callOf(node);
    CallRow row{call.isOfFramework() ? std::string(call.function()) : result.labelOf(node), call.type};
    if (call.launch == Launch::Kernel && node.parent) row = {call.type};
    if (call.kind == Call::Kind::Module) {
        const std::string outer = node.parent ? result.callOf(result.calls[*node.parent]).module + "." : ".";
        row.name = call.module.substr(call.module.starts_with(outer) ? outer.size() : 0);
        if (call.occurrence > 0) row.name += fmt::format(" #{}", call.occurrence + 1);
    } else if (const Site* site = result.siteOf(node)) {
        row.detail = site->text;
    }
    if (call.isBackward && !node.parent) row.name = phrase("{}, backward", row.name);
    if (node.error) row.error = percentText(*node.error);
    for (const RunPair& pair : result.pairsOf(node)) {
        const bool hasNoSize =
            pair.outcome == RunPair::Outcome::ShapeMismatch ||
            (pair.figures() != nullptr && pair.figures()->nonFiniteMismatches > 0 && !pair.view.masksDiffer);
        if (hasNoSize && pair.fails()) row.error = errorText(pair);
    }
    return row;
}

std::string valuesText(const RunResult& result, const RunPair& pair) {
    const Operand& operand = result.operandOf(pair);
    if (operand.dtype && operand.shape) return fmt::format("{} {}", nameOf(*operand.dtype), operand.shape->text());
    return pair.figures() != nullptr ? fmt::format("{} {}", nameOf(pair.figures()->dtype), pair.figures()->shape.text())
                                     : "";
}

std::string errorText(const RunPair& pair) {
    if (pair.outcome == RunPair::Outcome::ShapeMismatch) return translated("shape");
    if (pair.figures() != nullptr && pair.figures()->nonFiniteMismatches > 0)
        return pair.view.masksDiffer ? translated("mask") : "NaN/Inf";
    return pair.error ? percentText(*pair.error) : "";
}

std::optional<uint32_t> findTwin(const RunResult& result, uint32_t call, bool forward) {
    const int turn = turnInLine(result, call);
    const int64_t step = forward ? 1 : -1;
    for (int64_t other = call + step; other >= 0 && other < std::ssize(result.calls); other += step) {
        if (areAlike(result, result.calls[call], result.calls[other]) && turnInLine(result, other) == turn)
            return other;
    }
    return std::nullopt;
}

}  // namespace tilescope
