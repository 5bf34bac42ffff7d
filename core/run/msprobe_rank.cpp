#include "core/run/msprobe_rank.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <unordered_map>

#include "core/base/text.h"
#include "core/formats/json.h"
#include "core/formats/limits.h"
#include "core/run/msprobe_call.h"
#include "core/run/msprobe_stack.h"

namespace tilescope {
namespace {

using Json = nlohmann::ordered_json;

class RankReader {
public:
    RankReader(Run& run, const Task& task) : run_(run), task_(task) {}

    /// Returns the damage, if there is any.
    Problem read(const MsprobeText& text, const JsonPath& path,
                 void (RankReader::*take)(const std::string&, const Json&)) {
        if (!text.read) return {};
        try {
            forEachJsonValue(text.read(), path, [&](auto keys, const Json& value) {
                task_.check();
                (this->*take)(keys.back(), value);
            });
            return {};
        } catch (const Error& error) {
            return error.problem().about(text.name);
        }
    }

    void addCall(const std::string& key, const Json& entry) {
        if (!entry.is_object()) return;
        Call call = msprobeCallOf(key, entry);
        // The gradients of a module's parameters are outputs of its backward call.
        const auto [known, isNew] = ids_.emplace(call.name, static_cast<CallId>(run_.calls.size()));
        if (isNew) return add(std::move(call));
        std::vector<Operand>& operands = run_[known->second].operands;
        std::ranges::move(call.operands, std::back_inserter(operands));
        std::ranges::stable_sort(operands, {}, &Operand::role);
    }

    void addParent(const std::string& key, const Json& value) {
        // Megatron adds the micro step.
        const Json& parent = value.is_array() && !value.empty() ? value.front() : value;
        if (parent.is_string()) parents_[key] = parent.get<std::string>();
    }

    void addStack(const std::string& key, const Json& value) {
        if (!value.is_array() || value.empty()) return;
        const bool isShared = value.size() == 2 && value.front().is_array();
        const auto site = sites_.siteOf(isShared ? value.back() : value, run_.sites);
        for (const Json& name : isShared ? value.front() : Json::array({key})) {
            const auto id = name.is_string() ? ids_.find(name.get_ref<const std::string&>()) : ids_.end();
            if (id != ids_.end()) run_[id->second].site = site;
        }
    }

    /// Returns a call at which a cycle was broken, if there was one.
    std::string buildTree() {
        std::string cycle;
        const size_t dumped = run_.calls.size();
        // A module that was not dumped itself is added to the calls as it is met.
        for (size_t number = 0; number < run_.calls.size(); ++number) {
            const auto id = static_cast<CallId>(number);
            linkForward(run_[id]);
            const std::optional<CallId> parent = parentOf(id);
            size_t depth = 0;
            for (auto above = parent; above && depth < kMaxNesting; above = run_[*above].parent)
                depth = above == id ? kMaxNesting : depth + 1;
            if (depth < kMaxNesting) {
                run_[id].parent = parent;
            } else if (cycle.empty()) {
                cycle = run_[id].name;
            }
        }
        limitDepth(cycle);
        restoreOrder(dumped);
        for (Call& call : run_.calls) {
            if (call.parent) run_[*call.parent].children.push_back(run_.idOf(call));
        }
        return cycle;
    }

private:
    void add(Call call) {
        constexpr size_t kMostCalls = 20'000'000;
        if (run_.calls.size() == kMostCalls) throw Error("it has more calls than the limit of {}", kMostCalls);
        run_.calls.push_back(std::move(call));
    }

    std::optional<CallId> find(const std::string& name) const {
        const auto found = ids_.find(name);
        return found == ids_.end() ? std::nullopt : std::optional(found->second);
    }

    void linkForward(Call& call) {
        if (call.isBackward) call.forward = find(inDirection(call.name, false));
        if (call.forward && !call.site) call.site = run_[*call.forward].site;
    }

    std::optional<CallId> parentOf(CallId id) {
        const auto named = parents_.find(run_[id].name);
        std::string name = named == parents_.end() ? std::string() : named->second;
        // msprobe loses the backward call of a module that takes its tensors by keyword, but the forward tree has it.
        const auto forward = run_[id].isBackward ? parents_.find(inDirection(run_[id].name, false)) : parents_.end();
        if (forward != parents_.end()) {
            if (const std::string mirrored = inDirection(forward->second, true); find(mirrored)) name = mirrored;
        }
        Call module = msprobeCallOf(name, Json::object());
        if (module.kind != Call::Kind::Module) return std::nullopt;
        const auto [known, isNew] = ids_.emplace(module.name, static_cast<CallId>(run_.calls.size()));
        if (isNew) run_.calls.push_back(std::move(module));
        return known->second;
    }

    /// Children come before their parents, so a chain can grow at its top after it was measured.
    void limitDepth(std::string& cycle) {
        for (Call& call : run_.calls) {
            size_t depth = 0;
            for (auto above = call.parent; above && depth < kMaxNesting; above = run_[*above].parent) ++depth;
            if (depth < kMaxNesting) continue;
            call.parent.reset();
            if (cycle.empty()) cycle = call.name;
        }
    }

    /// Moves each module that was not dumped to where its last call ended.
    void restoreOrder(size_t dumped) {
        if (dumped == run_.calls.size()) return;
        std::vector<std::pair<size_t, size_t>> ends;
        for (size_t number = 0; number < run_.calls.size(); ++number)
            ends.emplace_back(number < dumped ? number : 0, number);
        for (size_t number = 0; number < dumped; ++number) {
            for (auto above = run_.calls[number].parent; above; above = run_[*above].parent) {
                if (static_cast<size_t>(*above) >= dumped) ends[static_cast<size_t>(*above)].first = number;
            }
        }
        std::ranges::sort(ends);
        std::vector<CallId> moved(ends.size());
        std::vector<Call> calls;
        for (const auto& [end, number] : ends) {
            moved[number] = static_cast<CallId>(calls.size());
            calls.push_back(std::move(run_.calls[number]));
        }
        for (Call& call : calls) {
            for (std::optional<CallId>* link : {&call.parent, &call.forward}) {
                if (*link) *link = moved[static_cast<size_t>(**link)];
            }
        }
        run_.calls = std::move(calls);
    }

    Run& run_;
    const Task& task_;
    std::unordered_map<std::string, CallId> ids_;
    std::unordered_map<std::string, std::string> parents_;
    SiteReader sites_;
};

}  // namespace

void readMsprobeRank(const MsprobeTexts& texts, Run& rank, const Task& task) {
    RankReader reader(rank, task);
    const Problem damage = reader.read(texts.dump, {"data", "*"}, &RankReader::addCall);
    rank.places = {Place()};
    if (!damage.empty())
        rank.places.front().damage =
            damage.so(phrase("{} before that can be read", counted(std::ssize(rank.calls), "call")));
    if (const Problem lost = reader.read(texts.construct, {"*"}, &RankReader::addParent); !lost.empty())
        rank.warnings.push_back(lost.so(translated("some calls have lost the module around them")));
    if (const Problem lost = reader.read(texts.stack, {"*"}, &RankReader::addStack); !lost.empty())
        rank.warnings.push_back(lost.so(translated("some calls have lost their source lines")));
    if (const std::string cycle = reader.buildTree(); !cycle.empty()) {
        rank.warnings.push_back(
            Problem(phrase("{} lies in a cycle of modules, or more than {} deep, so it is moved to the top",
                           excerpt(cycle), kMaxNesting))
                .about(texts.construct.name));
    }
}

}  // namespace tilescope
