#include "core/runs/pairing.h"

#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace tilescope {
namespace {

/// Numbers each run's folders so that those which pair get the same number.
class FolderPairing {
public:
    FolderPairing(const RunIndex& actual, const RunIndex& expected) : actual_(actual) {
        const bool actualHasFewer = actual.folders().size() < expected.folders().size();
        const std::vector<Path>& fewer = (actualHasFewer ? actual : expected).folders();
        const std::vector<Path>& more = (actualHasFewer ? expected : actual).folders();
        if (fewer.size() == more.size()) return;
        for (const Path& folder : more) byPath_.emplace(folder, byPath_.size());
        if (std::ranges::all_of(fewer, [&](const Path& folder) { return byPath_.contains(folder); })) return;
        // One run is split over more folders than the other, as by subgraph. Only those that hold an operator count.
        byPath_.clear();
        for (const RunIndex* run : {&actual, &expected}) {
            for (const RunEntry& entry : run->entries()) {
                if (run->fileOf(entry).dump) holders_[run == &actual][entry.name].insert(run->fileOf(entry).folder);
            }
        }
    }

    size_t numberOf(const RunIndex& run, const RunEntry& entry) const {
        const size_t folder = run.fileOf(entry).folder;
        if (!byPath_.empty()) return byPath_.at(run.folders()[folder]);
        const auto& holders = holders_[&run == &actual_];
        if (holders.empty()) return folder;
        const std::set<size_t>& folders = holders.at(entry.name);
        return std::distance(folders.begin(), folders.find(folder));
    }

private:
    const RunIndex& actual_;
    std::map<Path, size_t> byPath_;
    std::array<std::unordered_map<std::string, std::set<size_t>>, 2> holders_;
};

class Pairing {
public:
    Pairing(const RunIndex& actual, const RunIndex& expected, const Aliases& aliases)
        : actual_(actual),
          expected_(expected),
          aliases_(aliases),
          folders_(actual, expected),
          comparesInputs_(actual.holdsInputs() && expected.holdsInputs()) {}

    std::vector<Match> run() {
        for (const RunEntry& entry : expected_.entries()) indexExpected(entry);
        std::vector<Match> matches;
        for (const RunEntry& entry : actual_.entries()) {
            if (!counts(entry)) continue;
            if (isLostFile(entry)) {
                for (const std::string& call : callsOf(entry)) lostActual_.insert(call);
            }
            const RunEntry* partner = isLostFile(entry) ? nullptr : partnerOf(entry);
            if (partner == nullptr && !isLostFile(entry) && isExcused(entry)) continue;
            taken_.insert(partner);
            matches.push_back({&entry, partner});
        }
        for (const RunEntry& entry : expected_.entries()) {
            if (!counts(entry) || taken_.contains(&entry)) continue;
            if (isLostFile(entry) || !liesIn(lostActual_, callOf(expected_, entry, entry.name)))
                matches.push_back({nullptr, &entry});
        }
        return matches;
    }

private:
    static bool isLostFile(const RunEntry& entry) {
        return !entry.problem.empty() && entry.tensor.empty() && !entry.port;
    }
    bool counts(const RunEntry& entry) const { return !entry.port || entry.port->isOutput() || comparesInputs_; }

    /// One run of an operator under a name, or a plain tensor.
    std::string callOf(const RunIndex& run, const RunEntry& entry, const std::string& name) const {
        if (!run.fileOf(entry).dump) return name;
        return fmt::format("{}\n{}\n{}", Aliases::asInFileName(name), folders_.numberOf(run, entry), entry.occurrence);
    }

    /// Those that an actual entry may stand for.
    std::vector<std::string> callsOf(const RunEntry& entry) const {
        std::vector<std::string> calls{callOf(actual_, entry, aliases_.mapped(entry.name))};
        for (const std::string& name : aliases_.goldenNames(entry.name))
            calls.push_back(callOf(actual_, entry, aliases_.mapped(name)));
        return calls;
    }

    /// A plain tensor is in a lost file if its name starts with that file's.
    static bool liesIn(const std::unordered_set<std::string>& lost, std::string call) {
        while (!lost.empty() && !lost.contains(call)) {
            if (call.empty() || call.find('\n') != std::string::npos) return false;
            const size_t slash = call.rfind('/');
            call.resize(slash == std::string::npos ? 0 : slash);
        }
        return !lost.empty();
    }

    bool isExcused(const RunEntry& entry) const {
        return entry.problem.empty() && std::ranges::any_of(callsOf(entry), [&](const std::string& call) {
                   return liesIn(lostExpected_, call);
               });
    }

    /// Where a plain tensor can meet an operator's: "conv1" is that operator's first output.
    static std::string looseName(const std::string& name, const std::optional<Port>& port) {
        return Aliases::asInFileName(!port || port == Port::output(0) ? name : name + "." + port->name);
    }

    void indexExpected(const RunEntry& entry) {
        const std::string call = callOf(expected_, entry, entry.name);
        if (isLostFile(entry)) {
            lostExpected_.insert(call);
            return;
        }
        byKey_[entry.port ? call + "\n" + entry.port->name : call].push_back(&entry);
        if (entry.occurrence == 0)
            (entry.port ? looseOperators_ : loosePlain_).emplace(looseName(entry.name, entry.port), &entry);
    }

    /// Files such as x.npy and x.pt share a name, and pair in their order.
    const RunEntry* find(const RunEntry& entry, const std::string& name, const std::optional<Port>& port) const {
        const std::string call = callOf(actual_, entry, aliases_.mapped(name));
        if (const auto found = byKey_.find(port ? call + "\n" + port->name : call); found != byKey_.end()) {
            const auto free =
                std::ranges::find_if(found->second, [&](const RunEntry* each) { return !taken_.contains(each); });
            return free != found->second.end() ? *free : found->second.front();
        }
        const auto& others = port ? loosePlain_ : looseOperators_;
        const auto loose = others.find(looseName(aliases_.mapped(name), port));
        return loose != others.end() && entry.occurrence == 0 && !taken_.contains(loose->second) ? loose->second
                                                                                                 : nullptr;
    }

    const RunEntry* partnerOf(const RunEntry& entry) const {
        const RunEntry* own = find(entry, entry.name, entry.port);
        const auto* output = entry.port ? aliases_.graphOutput(entry.name, *entry.port) : nullptr;
        // A fused operator may keep the name of its first part, whose golden is not its own. Another dump is.
        if (output == nullptr || !output->golden || aliases_.mapped(entry.name) != entry.name ||
            (own != nullptr && expected_.fileOf(*own).isDump)) {
            return own;
        }
        const RunEntry* golden = find(entry, output->golden->first, output->golden->second);
        return golden != nullptr ? golden : own;
    }

    const RunIndex& actual_;
    const RunIndex& expected_;
    const Aliases& aliases_;
    FolderPairing folders_;
    bool comparesInputs_;
    std::unordered_map<std::string, std::vector<const RunEntry*>> byKey_;
    std::unordered_map<std::string, const RunEntry*> looseOperators_;
    std::unordered_map<std::string, const RunEntry*> loosePlain_;
    std::unordered_set<std::string> lostActual_;
    std::unordered_set<std::string> lostExpected_;
    std::unordered_set<const RunEntry*> taken_;
};

}  // namespace

std::vector<Match> pairRuns(const RunIndex& actual, const RunIndex& expected, const Aliases& aliases) {
    return Pairing(actual, expected, aliases).run();
}

}  // namespace tilescope
