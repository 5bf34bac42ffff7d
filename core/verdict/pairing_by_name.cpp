#include <algorithm>
#include <array>

#include "core/formats/atb.h"
#include "core/run/operand_opener.h"
#include "core/verdict/pairing.h"

namespace tilescope {
namespace {

/// Numbers each run's folders so that those which pair get the same number.
class FolderPairing {
public:
    FolderPairing(const Run& actual, const Run& expected) : actual_(actual) {
        const bool actualHasFewer = actual.places.size() < expected.places.size();
        const std::vector<Place>& fewer = (actualHasFewer ? actual : expected).places;
        const std::vector<Place>& more = (actualHasFewer ? expected : actual).places;
        if (fewer.size() == more.size()) return;
        for (const Place& place : more) byPath_.emplace(place.folder, byPath_.size());
        if (std::ranges::all_of(fewer, [&](const Place& place) { return byPath_.contains(place.folder); })) return;
        // One run is split over more folders than the other, as by subgraph. Only those that hold an operator count.
        byPath_.clear();
        for (const Run* run : {&actual, &expected}) {
            auto& holders = holders_[run == &actual];
            for (const Call& call : run->calls) holders[call.name].emplace(call.place, 0);
            for (auto& [name, places] : holders) {
                for (size_t count = 0; auto& [place, number] : places) number = count++;
            }
        }
    }

    size_t numberOf(const Run& run, const Call& call) const {
        if (!byPath_.empty()) return byPath_.at(run.places[call.place].folder);
        const auto& holders = holders_[&run == &actual_];
        if (holders.empty()) return call.place;
        return holders.at(call.name).at(call.place);
    }

private:
    const Run& actual_;
    std::map<std::string, size_t> byPath_;
    /// For each operator, its number in each of its folders.
    std::array<std::unordered_map<std::string, std::map<uint32_t, size_t>>, 2> holders_;
};

/// One run of an operator, or a plain tensor.
struct Identity {
    std::string name;
    bool isOperator = false;
    size_t folder = 0;
    int64_t occurrence = 0;

    auto operator<=>(const Identity&) const = default;
};

/// A plain tensor is in a lost file if its name starts with that file's.
bool liesIn(const std::set<Identity>& lost, Identity identity) {
    while (!lost.empty() && !lost.contains(identity)) {
        if (identity.isOperator || identity.name.empty()) return false;
        const size_t slash = identity.name.rfind('/');
        identity.name.resize(slash == std::string::npos ? 0 : slash);
    }
    return !lost.empty();
}

/// Where a plain tensor can meet an operator's: "conv1" is that operator's first output.
std::string looseName(const std::string& name, const Port& port) {
    return asInFileName(port.name.empty() || port == Port::output(0) ? name : name + "." + port.name);
}

std::optional<int64_t> sliceNumberOf(const Call& call) {
    return call.operands.empty() || !call.operands.front().file ? std::nullopt : call.operands.front().file->slice;
}

template <class Visit>
void forEachOperand(const Run& run, const Call& call, const Visit& visit) {
    for (uint32_t slot = 0; slot < call.operands.size(); ++slot)
        visit(OperandId{run.idOf(call), slot}, call.operands[slot]);
}

class NamePairing {
public:
    NamePairing(RunResult& result, NameMap& names)
        : result_(result),
          actual_(*result.actual),
          expected_(*result.expected),
          graph_(*result.graph),
          names_(names),
          folders_(actual_, expected_),
          comparesInputs_(actual_.holdsInputs() && expected_.holdsInputs() && !expected_.isOfFramework()) {}

    void run() {
        for (const Call& call : expected_.calls) index(call);
        settleClaims();
        for (const Call& call : actual_.calls) addActual(call);
        for (const Call& call : expected_.calls) addLeftOver(call);
        finishOperators(result_);
    }

private:
    bool counts(const Operand& operand) const { return operand.role == Operand::Role::Output || comparesInputs_; }

    Identity identityOf(const Run& run, const Call& call, const std::string& name) const {
        if (call.kind == Call::Kind::Tensor) return {withoutProcessNumber(name)};
        return {asInFileName(name) + (call.launch == Launch::Kernel ? "." + call.type : ""), true,
                folders_.numberOf(run, call), call.occurrence};
    }

    /// Those that an actual call may stand for.
    std::vector<Identity> identitiesOf(const Call& call) const {
        std::vector<std::string> names = graph_.goldenNames(call.name);
        names.push_back(call.name);
        std::vector<Identity> identities;
        for (const std::string& name : names) identities.push_back(identityOf(actual_, call, names_.mapped(name)));
        return identities;
    }

    /// A module is the golden of the operator that is named after its path.
    Identity goldenIdentityOf(const Call& call) const {
        return identityOf(expected_, call,
                          call.kind == Call::Kind::Module && !call.isBackward ? call.module : call.name);
    }

    void index(const Call& call) {
        const Identity identity = goldenIdentityOf(call);
        forEachOperand(expected_, call, [&](OperandId id, const Operand& operand) {
            if (operand.isLostFile()) return void(lostExpected_.insert(identity));
            byIdentity_[{identity, operand.port}].push_back(id);
            if (call.occurrence == 0 && !call.parent)
                loose_[identity.isOperator].emplace(looseName(call.name, operand.port), id);
        });
    }

    /// Files such as x.npy and x.pt share a name, and pair in their order. The slices of an operator share a golden.
    std::optional<OperandId> find(const Call& call, const std::string& own, const Port& port) const {
        const std::string& name = names_.mapped(own);
        if (const auto found = byIdentity_.find({identityOf(actual_, call, name), port}); found != byIdentity_.end()) {
            return std::ranges::min(found->second, {}, [&](OperandId each) {
                return std::pair(sliceNumberOf(expected_[each.call]) != sliceNumberOf(call), taken_.contains(each));
            });
        }
        const auto& others = loose_[call.kind == Call::Kind::Tensor];
        const auto loose = others.find(looseName(name, port));
        if (loose == others.end() || call.occurrence != 0 || call.parent ||
            (taken_.contains(loose->second) && !sliceNumberOf(call)))
            return std::nullopt;
        return loose->second;
    }

    bool isDump(OperandId id) const { return expected_[id].file && expected_[id].file->isDump; }

    /// The casts and changes of layout behind an operator all record its golden. The last whose shape fits gets it.
    void settleClaims() {
        OperandOpener actual(actual_, {});
        OperandOpener expected(expected_, {});
        std::map<std::pair<OperandId, std::optional<int64_t>>, std::vector<OperandId>> claims;
        for (const Call& call : actual_.calls) {
            forEachOperand(actual_, call, [&](OperandId id, const Operand& operand) {
                if (!operand.file || !operand.file->golden || isRenamed(call, operand)) return;
                const auto golden = find(call, operand.file->golden->name, operand.file->golden->port);
                if (golden && !isDump(*golden)) claims[{*golden, operand.file->slice}].push_back(id);
            });
        }
        for (const auto& [claim, claimants] : claims) {
            const OperandId golden = claim.first;
            const auto fits = [&](OperandId id) {
                try {
                    return lineUp(actual.open(actual_[id]), expected.open(expected_[golden]), {}).pair.has_value();
                } catch (const Error&) {
                    return false;  // Comparing it says why.
                }
            };
            const auto last =
                claimants.size() == 1 ? claimants.rend() : std::find_if(claimants.rbegin(), claimants.rend(), fits);
            claimed_[last == claimants.rend() ? claimants.back() : *last] = golden;
            reserved_.insert(golden);
        }
    }

    bool isRenamed(const Call& call, const Operand& operand) const {
        const Graph::Output* output = graph_.output(call.name, operand.port);
        return names_.mapped(call.name) != call.name || (output != nullptr && output->golden);
    }

    std::optional<OperandId> partnerOf(const Call& call, OperandId id, const Operand& operand) {
        if (const auto claim = claimed_.find(id); claim != claimed_.end()) {
            names_.noteMatch(operand.file->golden->name);
            return claim->second;
        }
        const auto own = find(call, call.name, operand.port);
        if (own) names_.noteMatch(call.name);
        if (!isRenamed(call, operand)) return own && reserved_.contains(*own) ? std::nullopt : own;
        // A fused operator may keep the name of its first part, whose golden is not its own. Another dump is.
        if (names_.mapped(call.name) != call.name || (own && isDump(*own))) return own;
        const GoldenName& name = *graph_.output(call.name, operand.port)->golden;
        const auto golden = find(call, name.name, name.port);
        if (golden) names_.noteMatch(name.name);
        return golden ? golden : own;
    }

    void addActual(const Call& call) {
        CallResult node{.actual = actual_.idOf(call)};
        const size_t first = result_.pairs.size();
        forEachOperand(actual_, call, [&](OperandId id, const Operand& operand) {
            RunPair pair{.actual = id};
            if (operand.isLostFile()) {
                for (Identity& identity : identitiesOf(call)) lostActual_.insert(std::move(identity));
            } else if (counts(operand)) {
                pair.expected = partnerOf(call, id, operand);
            }
            if (pair.expected) {
                taken_.insert(*pair.expected);
                node.expected = pair.expected->call;
            }
            const auto isLost = [&](const Identity& identity) { return liesIn(lostExpected_, identity); };
            const bool isExcused = !pair.expected && !lostExpected_.empty() && problemOf(operand).empty() &&
                                   std::ranges::any_of(identitiesOf(call), isLost);
            // The borders of an eager call speak for a kernel that the other run lacks.
            const bool isCovered = call.parent && !pair.expected && problemOf(operand).empty();
            add(std::move(pair), !counts(operand) || isExcused || isCovered);
        });
        finish(node, first);
    }

    void addLeftOver(const Call& call) {
        const size_t first = result_.pairs.size();
        // No operator stands for a module that is made of others.
        const bool isOptional = call.kind == Call::Kind::Module ? !call.children.empty() : call.parent.has_value();
        forEachOperand(expected_, call, [&](OperandId id, const Operand& operand) {
            if (!counts(operand) || taken_.contains(id) || (isOptional && problemOf(operand).empty())) return;
            if (operand.isLostFile() || !liesIn(lostActual_, goldenIdentityOf(call))) add({.expected = id}, false);
        });
        if (result_.pairs.size() > first) finish({.expected = expected_.idOf(call)}, first);
    }

    static Problem problemOf(const Operand& operand) {
        if (!operand.file || operand.file->problem.empty()) return {};
        return Problem(operand.file->problem).about(operand.file->source.text());
    }

    void add(RunPair pair, bool isAside) {
        using enum RunPair::Outcome;
        pair.call = static_cast<uint32_t>(result_.calls.size());
        pair.outcome = isAside ? Aside : pair.actual && pair.expected ? Pending : Unmatched;
        for (const auto& [run, id] : {std::pair(&expected_, pair.expected), std::pair(&actual_, pair.actual)}) {
            if (isAside || !id || problemOf((*run)[*id]).empty()) continue;
            // A dump that is cut short counts once, however many of its tensors are lost.
            const bool isRepeat = (*run)[*id].file->isDump && !damaged_.emplace(run, id->call).second;
            pair.outcome = isRepeat || pair.outcome == Aside ? Aside : Unreadable;
            pair.details = std::make_shared<const PairDetails>(PairDetails{.reason = problemOf((*run)[*id])});
        }
        result_.pairs.push_back(std::move(pair));
    }

    void finish(CallResult node, size_t firstPair) {
        node.pairs = {static_cast<int64_t>(firstPair), std::ssize(result_.pairs)};
        node.end = static_cast<uint32_t>(result_.calls.size() + 1);
        result_.calls.push_back(node);
    }

    RunResult& result_;
    const Run& actual_;
    const Run& expected_;
    const Graph& graph_;
    NameMap& names_;
    FolderPairing folders_;
    bool comparesInputs_;
    std::map<std::pair<Identity, Port>, std::vector<OperandId>> byIdentity_;
    std::array<std::unordered_map<std::string, OperandId>, 2> loose_;  ///< Plain tensors, and those of operators.
    std::set<Identity> lostActual_;
    std::set<Identity> lostExpected_;
    std::set<OperandId> taken_;
    std::map<OperandId, OperandId> claimed_;
    std::set<OperandId> reserved_;
    std::set<std::pair<const Run*, CallId>> damaged_;
};

}  // namespace

void finishOperators(RunResult& result) {
    result.tracks = {{.calls = {0, std::ssize(result.calls)}}};
    std::unordered_map<CallId, uint32_t> numbers;
    for (uint32_t number = 0; number < result.calls.size(); ++number) {
        if (const auto id = result.calls[number].actual; id && (*result.actual)[*id].parent) numbers[*id] = number;
    }
    if (numbers.empty()) return;
    std::vector<CallResult> nested;
    for (const CallResult& node : result.calls) {
        if (node.actual && numbers.contains(*node.actual)) continue;
        const auto parent = static_cast<uint32_t>(nested.size());
        nested.push_back(node);
        for (const CallId child : node.actual ? (*result.actual)[*node.actual].children : std::vector<CallId>()) {
            if (!numbers.contains(child)) continue;
            nested.emplace_back(result.calls[numbers[child]]).parent = parent;
            nested.back().end = static_cast<uint32_t>(nested.size());
        }
        nested[parent].end = static_cast<uint32_t>(nested.size());
    }
    result.calls = std::move(nested);
    result.tracks.front().calls.end = std::ssize(result.calls);
    for (uint32_t number = 0; number < result.calls.size(); ++number) {
        const Range pairs = result.calls[number].pairs;
        for (RunPair& pair : std::span(result.pairs).subspan(pairs.begin, pairs.size())) pair.call = number;
    }
}

void pairByName(RunResult& result, NameMap& names) {
    NamePairing(result, names).run();
}

std::optional<Namesake> namesakeOf(const SourceName& actual, const Path& other,
                                   const std::optional<DumpName>& otherName) {
    const auto name = DumpName::parse(actual.path.filename());
    const bool isSameOperator =
        name && otherName && otherName->operatorName == name->operatorName &&
        (name->launch == Launch::Graph || otherName->isGolden() || otherName->operatorType == name->operatorType);
    if (!isSameOperator && other.filename() != actual.path.filename()) return std::nullopt;
    std::string tensor = name && name->port ? name->port->name : actual.tensor;
    if (name && tensor.empty()) tensor = Port::output(0).name;
    const bool isGolden = isSameOperator && otherName->port;
    if (isGolden && tensor != otherName->port->name) return std::nullopt;
    // A file of the same kind in the same folder is another run of the operator.
    if (other.parent_path() == actual.path.parent_path() && isGolden == (name && name->port)) return std::nullopt;
    return Namesake{{other, isGolden ? "" : tensor}, isGolden};
}

}  // namespace tilescope
