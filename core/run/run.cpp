#include "core/run/run.h"

#include <algorithm>
#include <cmath>

namespace tilescope {

bool Digest::showsNonFinite() const {
    return std::isnan(max.value_or(0)) || std::isnan(min.value_or(0)) || max == HUGE_VAL;
}

std::string Argument::text() const {
    return std::visit([](const auto& held) { return fmt::format("{}", held); }, value);
}

std::optional<double> Argument::number() const {
    if (const auto* flag = std::get_if<bool>(&value)) return *flag ? 1 : 0;
    if (const auto* whole = std::get_if<int64_t>(&value)) return static_cast<double>(*whole);
    if (const auto* real = std::get_if<double>(&value)) return *real;
    return std::nullopt;
}

std::string_view Call::function() const {
    std::string_view bare = std::string_view(type).substr(type.rfind('.') + 1);
    while (bare.starts_with('_')) bare.remove_prefix(1);
    while (bare.ends_with('_')) bare.remove_suffix(1);
    return bare;
}

bool Call::isAttention() const {
    return type.find("ttention") != std::string::npos || type.find("Attn") != std::string::npos;
}

const Operand* Call::find(std::string_view port) const {
    const auto found = std::ranges::find_if(operands, [&](const Operand& each) { return each.port.name == port; });
    return found == operands.end() ? nullptr : &*found;
}

bool Run::holdsInputs() const {
    return std::ranges::any_of(calls, [](const Call& call) {
        return !call.operands.empty() && call.operands.front().role != Operand::Role::Output;
    });
}

std::vector<CallId> Run::onAllRanks(CallId id) const {
    std::vector<CallId> ring{id};
    for (auto next = (*this)[id].nextRank; next && *next != id; next = (*this)[*next].nextRank) ring.push_back(*next);
    std::ranges::sort(ring);
    return ring;
}

const Call* Run::moduleOf(const Call& call) const {
    if (call.kind == Call::Kind::Module) return &call;
    return call.parent && call.isOfFramework() ? &(*this)[*call.parent] : nullptr;
}

std::optional<OperandId> Run::firstResult(const std::function<bool(const Operand&)>& test) const {
    std::optional<OperandId> first;
    std::pair<int64_t, int64_t> firstTime;
    std::vector<int64_t> clocks(places.size());
    for (const Call& call : calls) {
        const std::optional<int64_t> step = places[call.place].step;
        const std::pair time(step.value_or(0), clocks[call.isOfFramework() ? call.place : 0]++);
        if (first && time >= firstTime) continue;
        const auto found = std::ranges::find_if(call.operands, [&](const Operand& operand) {
            return operand.role != Operand::Role::Input && test(operand);
        });
        if (found == call.operands.end()) continue;
        first = {idOf(call), static_cast<uint32_t>(found - call.operands.begin())};
        firstTime = time;
    }
    return first;
}

}  // namespace tilescope
