#include <algorithm>
#include <unordered_map>

#include "core/base/hash.h"
#include "core/run/sequences.h"
#include "core/verdict/pairing.h"
#include "core/verdict/tracks.h"

namespace tilescope {
namespace {

using Calls = std::vector<const Call*>;
using Outcome = RunPair::Outcome;

bool isModule(const Call& call) {
    return call.kind == Call::Kind::Module;
}

bool haveSameShapes(const Call& one, const Call& other) {
    return std::ranges::equal(one.operands, other.operands, {}, &Operand::shape, &Operand::shape);
}

/// The part of `whole` that a rank holds, if the shapes say that it holds one.
std::optional<PairView::Shard> shardOf(const Shape& part, const Shape& whole, const Track& track) {
    if (track.sharers == 1 || part.rank() != whole.rank() || part.count() == 0) return std::nullopt;
    for (size_t axis = 0; axis < part.rank(); ++axis) {
        if (part[axis] == whole[axis]) continue;
        const int64_t count = whole[axis] / part[axis];
        std::vector<int64_t> joined = part.extents();
        joined[axis] *= count;
        if (joined != whole.extents() || count == 0 || track.sharers % count != 0) break;
        // Where there are fewer parts than ranks, as with key heads, neighbours hold the same one.
        return PairView::Shard{static_cast<uint8_t>(axis), static_cast<uint16_t>(track.share * count / track.sharers),
                               static_cast<uint16_t>(count)};
    }
    return std::nullopt;
}

/// Builds the calls of one track.
class TrackBuilder {
public:
    TrackBuilder(RunResult& result, NameMap* names, const PlacePair& places, bool comparesInputs)
        : result_(result), names_(names), comparesInputs_(comparesInputs) {
        const std::array sides{places.actual, places.expected};
        for (const size_t side : {0, 1}) {
            if (!sides[side]) continue;
            runs_[side] = side == 0 ? result.actual.get() : result.expected.get();
            places_[side] = &runs_[side]->places[*sides[side]];
            calls_[side] = callsAt(*runs_[side], *sides[side]);
        }
        const Place& place = *places_[places.actual ? 0 : 1];
        track_ = {place.step, place.rank, {std::ssize(result.calls), 0}, places.sharers, places.share};
        const auto lacksModules = [](std::span<const Call> calls) {
            return std::ranges::none_of(calls, isModule) &&
                   std::ranges::count(calls, Call::Kind::Function, &Call::kind) > 0;
        };
        isFlat_ = std::ranges::any_of(calls_, lacksModules);
    }

    void build() {
        pairModules();
        std::array<Calls, 2> roots;
        for (const size_t side : {0, 1}) {
            for (const Call& call : calls_[side]) {
                if (isFlat_ ? !isModule(call) : !call.parent) roots[side].push_back(&call);
            }
        }
        addAll(roots[0], roots[1], std::nullopt, false);
        track_.calls.end = std::ssize(result_.calls);
        if (track_.calls.size() > 0) result_.tracks.push_back(track_);
    }

private:
    void pairModules() {
        std::map<std::tuple<std::string_view, int64_t, bool>, const Call*> golden;
        for (const Call& call : calls_[1]) {
            if (isModule(call))
                golden.emplace(std::tuple(std::string_view(call.module), call.occurrence, call.isBackward), &call);
            if (names_ != nullptr && !names_->empty()) byName_.emplace(call.name, &call);
        }
        for (const Call& call : calls_[0]) {
            if (names_ == nullptr) break;
            const Call* partner = nullptr;
            if (const std::string& name = names_->mapped(call.name); name != call.name && byName_.contains(name)) {
                partner = byName_.at(name);
                names_->noteMatch(call.name);
            } else if (isModule(call)) {
                const std::string path = names_->mappedPath(call.module);
                const auto found = golden.find({path, call.occurrence, call.isBackward});
                if (found == golden.end()) continue;
                partner = found->second;
                names_->noteMatch(call.module);
            }
            if (partner != nullptr && partners_.emplace(partner, &call).second) partners_.emplace(&call, partner);
        }
    }

    const Call* partnerOf(const Call* call) const {
        const auto found = partners_.find(call);
        return found == partners_.end() ? nullptr : found->second;
    }

    std::vector<uint64_t> keysOf(const Calls& calls, size_t side, bool usesSites) const {
        std::vector<uint64_t> keys;
        for (const Call* call : calls) {
            if (const Call* partner = partnerOf(call); partner != nullptr || isModule(*call)) {
                keys.push_back(hashOf(side == 1 && partner != nullptr ? partner : call));
            } else {
                const std::string_view text =
                    usesSites && call->site ? std::string_view(runs_[side]->sites[*call->site].text) : "";
                keys.push_back(hashOf(call->function(), call->isBackward, text));
            }
        }
        return keys;
    }

    using Matches = std::vector<std::pair<size_t, size_t>>;

    Matches align(const Calls& own, const Calls& golden) const {
        const auto hasSites = [](const Calls& calls) {
            return std::ranges::any_of(calls, [](const Call* call) { return call->site.has_value(); });
        };
        const bool usesSites = hasSites(own) && hasSites(golden);
        const std::vector<uint64_t> ownKeys = keysOf(own, 0, usesSites);
        const std::vector<uint64_t> goldenKeys = keysOf(golden, 1, usesSites);
        Matches found = alignSequences(ownKeys, goldenKeys);
        found.emplace_back(own.size(), golden.size());
        Matches matches;
        for (size_t i = 0, x = 0, y = 0; i < found.size(); ++i) {
            auto [nextX, nextY] = found[i];
            // The same calls on the same shapes, in lines that are worded otherwise.
            const auto isAlike = [&](const Call* a, const Call* b) {
                return !isModule(*a) && partnerOf(a) == nullptr && partnerOf(b) == nullptr &&
                       a->function() == b->function() && a->isBackward == b->isBackward && haveSameShapes(*a, *b);
            };
            if (std::equal(own.begin() + x, own.begin() + nextX, golden.begin() + y, golden.begin() + nextY, isAlike)) {
                for (; x < nextX; ++x, ++y) matches.emplace_back(x, y);
            }
            if (i + 1 == found.size()) break;
            // Of two calls from one line, the one whose shapes agree is meant.
            const auto [endX, endY] = found[i + 1];
            if (!haveSameShapes(*own[nextX], *golden[nextY])) {
                if (nextX + 1 < endX && ownKeys[nextX + 1] == ownKeys[nextX] &&
                    haveSameShapes(*own[nextX + 1], *golden[nextY])) {
                    ++nextX;
                } else if (nextY + 1 < endY && goldenKeys[nextY + 1] == goldenKeys[nextY] &&
                           haveSameShapes(*own[nextX], *golden[nextY + 1])) {
                    ++nextY;
                }
            }
            matches.emplace_back(nextX, nextY);
            x = nextX + 1;
            y = nextY + 1;
        }
        return matches;
    }

    void addAll(const Calls& own, const Calls& golden, std::optional<uint32_t> parent, bool isCovered) {
        Matches matches = own.empty() || golden.empty() ? Matches() : align(own, golden);
        matches.emplace_back(own.size(), golden.size());
        size_t x = 0;
        size_t y = 0;
        for (const auto& [nextX, nextY] : matches) {
            for (; x < nextX; ++x) add(own[x], partnerOf(own[x]), parent, isCovered);
            for (; y < nextY; ++y) {
                if (partnerOf(golden[y]) == nullptr) add(nullptr, golden[y], parent, isCovered);
            }
            if (x < own.size()) add(own[x++], golden[y++], parent, isCovered);
        }
    }

    Calls childrenOf(const Call* call, size_t side) const {
        Calls children;
        for (const CallId child : call == nullptr ? std::vector<CallId>() : call->children)
            children.push_back(&(*runs_[side])[child]);
        return children;
    }

    void add(const Call* own, const Call* golden, std::optional<uint32_t> parent, bool isCovered) {
        const auto number = static_cast<uint32_t>(result_.calls.size());
        CallResult node{.parent = parent};
        if (own != nullptr) node.actual = runs_[0]->idOf(*own);
        if (golden != nullptr) node.expected = runs_[1]->idOf(*golden);
        result_.calls.push_back(node);
        const auto hasOutput = [](const Call* call) {
            return call != nullptr && !call->operands.empty() &&
                   (call->operands.back().role == Operand::Role::Output || call->isBackward);
        };
        const Call& call = own != nullptr ? *own : *golden;
        isCovered = isCovered || (isModule(call) && hasOutput(own) && hasOutput(golden));
        addAll(childrenOf(own, 0), childrenOf(golden, 1), number, isCovered);
        const int64_t first = std::ssize(result_.pairs);
        addOperands(own, golden, number, isCovered);
        result_.calls[number].pairs = {first, std::ssize(result_.pairs)};
        result_.calls[number].end = static_cast<uint32_t>(result_.calls.size());
    }

    /// A function's weights may come by position on one side and by keyword on the other.
    static const Operand* twinOf(const Call& own, const Operand& operand, const Call& golden) {
        if (isModule(own) || operand.role != Operand::Role::Parameter) return golden.find(operand.port.name);
        const size_t slot = &operand - own.operands.data();
        return slot < golden.operands.size() && golden.operands[slot].role == operand.role ? &golden.operands[slot]
                                                                                           : nullptr;
    }

    void addOperands(const Call* own, const Call* golden, uint32_t number, bool isCovered) {
        const size_t first = result_.pairs.size();
        std::vector<bool> isTaken(golden == nullptr ? 0 : golden->operands.size());
        for (uint32_t slot = 0; own != nullptr && slot < own->operands.size(); ++slot) {
            RunPair& pair =
                result_.pairs.emplace_back(RunPair{.call = number, .actual = OperandId{runs_[0]->idOf(*own), slot}});
            const Operand* twin = golden == nullptr ? nullptr : twinOf(*own, own->operands[slot], *golden);
            if (twin == nullptr) continue;
            pair.expected = {runs_[1]->idOf(*golden), static_cast<uint32_t>(twin - golden->operands.data())};
            isTaken[pair.expected->slot] = true;
            setView(own->operands[slot], *twin, pair.view);
        }
        for (uint32_t slot = 0; slot < isTaken.size(); ++slot) {
            if (!isTaken[slot])
                result_.pairs.push_back({.call = number, .expected = OperandId{runs_[1]->idOf(*golden), slot}});
        }
        const std::span pairs = std::span(result_.pairs).subspan(first);
        std::ranges::stable_sort(pairs, {}, [&](const RunPair& pair) { return result_.operandOf(pair).role; });
        for (RunPair& pair : pairs) pair.outcome = outcomeOf(pair, own, golden, isCovered);
    }

    void setView(const Operand& own, const Operand& golden, PairView& view) const {
        view.isSet = own.isSet || golden.isSet;
        if (!own.shape || !golden.shape || own.shape == golden.shape) return;
        const Shape& a = *own.shape;
        const Shape& b = *golden.shape;
        view.shard = shardOf(a, b, track_);
        view.isRegrouped = a.count() == b.count() && a.rank() != b.rank() && a.rank() > 0 && b.rank() > 0 &&
                           a.extents().back() == b.extents().back();
    }

    Outcome outcomeOf(RunPair& pair, const Call* own, const Call* golden, bool isCovered) const {
        const Call& call = own != nullptr ? *own : *golden;
        const Operand& operand = result_.operandOf(pair);
        if (operand.isLostFile()) {
            pair.details =
                std::make_shared<const PairDetails>(PairDetails{.reason = places_[own != nullptr ? 0 : 1]->damage});
            return Outcome::Unreadable;
        }
        if (names_ == nullptr || (operand.role != Operand::Role::Output && !comparesInputs_)) return Outcome::Aside;
        const bool isPaired = pair.actual && pair.expected;
        const bool areBothDumped =
            own != nullptr && golden != nullptr && !own->operands.empty() && !golden->operands.empty();
        if (operand.role == Operand::Role::Parameter && areBothDumped) return Outcome::Pending;
        // msprobe hooks the last step of a function's backward pass, which differs from device to device.
        const bool isRouted =
            call.routing == Call::Routing::Routed || (golden != nullptr && golden->routing == Call::Routing::Routed);
        if (isRouted || (call.isBackward && !isModule(call) && !isFlat_)) return Outcome::Covered;
        if (isPaired) return Outcome::Pending;
        if (const Place* other = places_[pair.actual ? 1 : 0]; other != nullptr && !other->damage.empty())
            return Outcome::Aside;
        // One rank has nobody to talk to.
        return isCovered || (call.kind == Call::Kind::Collective && track_.sharers > 1) ? Outcome::Covered
                                                                                        : Outcome::Unmatched;
    }

    RunResult& result_;
    NameMap* names_;  ///< Null in a check.
    bool comparesInputs_;
    std::array<const Run*, 2> runs_{};
    std::array<const Place*, 2> places_{};
    std::array<std::span<const Call>, 2> calls_;
    Track track_;
    bool isFlat_ = false;  ///< One side has no modules, so those of the other are passed over.
    std::unordered_map<std::string_view, const Call*> byName_;
    std::unordered_map<const Call*, const Call*> partners_;  ///< Both ways.
};

void listDumps(RunResult& result) {
    for (const Call& call : result.actual->calls) {
        if (call.type.empty() || !call.operands.front().file->isDump) continue;
        const auto number = static_cast<uint32_t>(result.calls.size());
        const int64_t first = std::ssize(result.pairs);
        const CallId id = result.actual->idOf(call);
        for (uint32_t slot = 0; slot < call.operands.size(); ++slot)
            result.pairs.push_back({.call = number, .actual = OperandId{id, slot}, .outcome = Outcome::Aside});
        result.calls.push_back({.actual = id, .end = number + 1, .pairs = {first, std::ssize(result.pairs)}});
    }
    finishOperators(result);
}

}  // namespace

void pairByStructure(RunResult& result, NameMap& names) {
    const bool comparesInputs = result.actual->holdsInputs() && result.expected->holdsInputs();
    for (const PlacePair& places : pairPlaces(*result.actual, *result.expected, result.notes))
        TrackBuilder(result, &names, places, comparesInputs).build();
}

void listAlone(RunResult& result) {
    if (!result.actual->isOfFramework()) return listDumps(result);
    for (uint32_t place = 0; place < result.actual->places.size(); ++place)
        TrackBuilder(result, nullptr, {place}, false).build();
}

}  // namespace tilescope
