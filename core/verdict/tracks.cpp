#include "core/verdict/tracks.h"

#include <algorithm>
#include <unordered_map>

#include "core/base/text.h"

namespace tilescope {
namespace {

/// The places of each step.
using Steps = std::map<std::optional<int64_t>, std::vector<uint32_t>>;

Steps stepsOf(const Run& run) {
    Steps steps;
    for (uint32_t place = 0; place < run.places.size(); ++place) steps[run.places[place].step].push_back(place);
    return steps;
}

/// False for the one rank that is left of a golden of several, whose weights and inputs are no rank's but its own.
bool holdsWholeModel(const Run& actual, uint32_t firstRank, const Run& expected, uint32_t golden) {
    if (!expected.places[golden].rank) return true;
    std::unordered_map<std::string_view, const Call*> twins;
    for (const Call& call : callsAt(expected, golden)) twins.emplace(call.name, &call);
    bool differsByRank = false;
    for (bool isFirst = true; const Call& call : callsAt(actual, firstRank)) {
        const auto twin = twins.find(call.name);
        for (const Operand& operand : call.operands) {
            if (operand.role != Operand::Role::Parameter && (!isFirst || operand.role != Operand::Role::Input))
                continue;
            const Operand* other = twin == twins.end() ? nullptr : twin->second->find(operand.port.name);
            if (other != nullptr && other->shape != operand.shape) return true;
            const Operand* peer = call.nextRank ? actual[*call.nextRank].find(operand.port.name) : nullptr;
            differsByRank = differsByRank || (other != nullptr && peer != nullptr && peer->digest != operand.digest);
        }
        isFirst = false;
    }
    return !differsByRank;
}

void pairRanks(const Run& actual, const std::vector<uint32_t>& own, const Run& expected, std::vector<uint32_t> golden,
               std::vector<PlacePair>& pairs) {
    const bool areRanks = own.size() > 1 && actual.places[own[0]].rank;
    if (golden.size() == 1 && (own.size() == 1 || (areRanks && holdsWholeModel(actual, own[0], expected, golden[0])))) {
        for (size_t share = 0; share < own.size(); ++share)
            pairs.push_back({own[share], golden[0], static_cast<uint16_t>(own.size()), static_cast<uint16_t>(share)});
        return;
    }
    // Processes without a rank pair in their order.
    for (const uint32_t place : own) {
        const auto twin = std::ranges::find(golden, actual.places[place].rank,
                                            [&](uint32_t each) { return expected.places[each].rank; });
        pairs.push_back({place, twin == golden.end() ? std::nullopt : std::optional(*twin)});
        if (twin != golden.end()) golden.erase(twin);
    }
    for (const uint32_t place : golden) pairs.push_back({std::nullopt, place});
}

void noteLonePlaces(const Run& run, const std::vector<PlacePair>& pairs, bool isActual, std::vector<Problem>& notes) {
    constexpr size_t kMostListed = 4;
    std::vector<std::string> names;
    for (const PlacePair& pair : pairs) {
        if (isActual ? pair.expected : pair.actual) continue;
        const Place& place = run.places[isActual ? *pair.actual : *pair.expected];
        names.push_back(place.folder.empty() ? run.path.string() : place.folder);
    }
    if (names.empty()) return;
    if (const size_t count = names.size(); count > kMostListed) {
        names.resize(kMostListed);
        names.push_back(phrase("and {} more", count - kMostListed));
    }
    notes.emplace_back(isActual ? phrase("Only the actual run has {}", joined(names, ", "))
                                : phrase("Only the expected run has {}", joined(names, ", ")),
                       Remedy{{Setting::AllowUnmatched}, translated("{} lets the rest decide")});
}

}  // namespace

std::span<const Call> callsAt(const Run& run, uint32_t place) {
    return std::ranges::equal_range(run.calls, place, {}, &Call::place);
}

std::vector<PlacePair> pairPlaces(const Run& actual, const Run& expected, std::vector<Problem>& notes) {
    Steps own = stepsOf(actual);
    Steps golden = stepsOf(expected);
    // Whoever names one step on each side means those two.
    if (own.size() == 1 && golden.size() == 1 && own.begin()->first != golden.begin()->first) {
        if (own.begin()->first && golden.begin()->first)
            notes.emplace_back(
                phrase("Step {} is compared with step {} of the golden", *own.begin()->first, *golden.begin()->first));
        golden = {{own.begin()->first, golden.begin()->second}};
    }
    for (const auto& [step, places] : golden) own[step];
    std::vector<PlacePair> pairs;
    for (const auto& [step, places] : own) pairRanks(actual, places, expected, golden[step], pairs);
    noteLonePlaces(actual, pairs, true, notes);
    noteLonePlaces(expected, pairs, false, notes);
    return pairs;
}

}  // namespace tilescope
