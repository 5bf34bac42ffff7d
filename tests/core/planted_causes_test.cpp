// These two print the figures of docs/findings.md. TILESCOPE_SEED gives them other cases.

#include <cstdlib>

#include "core/base/text.h"
#include "core/findings/findings.h"
#include "tests/support/files.h"

namespace tilescope::test {
namespace {

struct PlantedCase {
    std::string data;
    std::string fault;
    Diagnosis diagnosis;

    std::optional<Finding> cause() const {
        const auto found = std::ranges::find_if(diagnosis.findings, [](const Finding& each) {
            return each.kind >= Finding::Kind::Part && each.kind <= Finding::Kind::Unrelated;
        });
        return found != diagnosis.findings.end() ? std::optional(*found) : std::nullopt;
    }
    bool isNamed() const {
        return std::ranges::any_of(diagnosis.findings, [&](const Finding& each) { return nameOf(each.kind) == fault; });
    }
    std::string text() const { return fmt::format("{}: {}", diagnosis.a.array->name, cause().value().message); }

    /// Whether it names a cause that is neither the planted one nor just as true of such a pair.
    bool isMisnamed() const {
        using enum Finding::Kind;
        const std::optional<Finding> found = cause();
        if (!found || nameOf(found->kind) == fault) return false;
        if (found->kind == Unrelated)
            return fault != "none" && found->message.find("unknown order") == std::string::npos;
        if (found->kind == Steps) return data != "integers" || diagnosis.comparison.value().metrics.maxAbs > 1;
        if (found->kind == Constant) return data != "constant" && diagnosis.survey.value().a.values.deviation() > 0;
        // One tile that holds all of a tiny tensor moves nothing.
        if (found->kind == Part) return fault != "rearranged" || data != "tiny";
        return fault != "permuted" || !found->isAny({SameMembers, Shifted, Rearranged});
    }
};

class PlantedCauses : public FileTest {
protected:
    std::vector<PlantedCase> planted(const std::string& group, int rounds) const {
        const char* seed = std::getenv("TILESCOPE_SEED");  // NOLINT(concurrency-mt-unsafe)
        const Path script = Path(TILESCOPE_TEST_DATA) / "../support/plant_causes.py";
        const Outcome made = runShell(fmt::format("/usr/bin/python3 {} {} {} {}", shellWord(script.string()), group,
                                                  seed != nullptr ? requireCount(seed) : 1, rounds),
                                      scratch.path());
        if (made.status != 0) throw std::runtime_error(made.err);
        const auto goldens = TensorFile::open(scratch / "expected.pt");
        std::vector<PlantedCase> cases;
        for (const Source& actual : sourcesOf(TensorFile::open(scratch / "actual.pt"))) {
            const std::vector<std::string_view> words = split(actual.array->name, ' ');
            Diagnosis diagnosis = Diagnosis::of(actual, {goldens, &goldens->find(actual.array->name)}, {});
            if (diagnosis.passes()) continue;
            EXPECT_FALSE(diagnosis.findings.empty()) << actual.array->name;
            if (diagnosis.comparison) diagnosis.comparison->samples.reset();
            cases.push_back({std::string(words[1]), std::string(words[2]), std::move(diagnosis)});
        }
        return cases;
    }
};

TEST_F(PlantedCauses, AreNamedInTheOutputsOfRealLayers) {
    constexpr int kRounds = 60;
    std::map<std::string, int> named;
    std::vector<std::string> wrong;
    for (const PlantedCase& each : planted("layers", kRounds)) {
        named[each.fault] += each.isNamed() ? 1 : 0;
        if (each.isMisnamed()) wrong.push_back(each.text());
    }
    for (const auto& [fault, count] : named) {
        fmt::print("{} {} of {}\n", fault, count, kRounds);
        EXPECT_GE(count, kRounds * (fault == "block" ? 75 : 90) / 100) << fault;
    }
    fmt::print("{} wrong\n{}\n", wrong.size(), joined(wrong, "\n"));
    EXPECT_EQ(named.size(), 15);
    EXPECT_LE(200 * wrong.size(), named.size() * kRounds);
}

TEST_F(PlantedCauses, AreRarelyWrongOnDataThatInvitesChance) {
    size_t findings = 0;
    std::vector<std::string> wrong;
    const std::vector<PlantedCase> cases = planted("traps", 2000);
    for (const PlantedCase& each : cases) {
        findings += each.cause() ? 1 : 0;
        if (each.isMisnamed()) wrong.push_back(each.text());
    }
    fmt::print("{} failing pairs, {} causes, {} wrong\n{}\n", cases.size(), findings, wrong.size(),
               joined(wrong, "\n"));
    EXPECT_GT(findings, 800);
    EXPECT_LE(200 * wrong.size(), findings);
}

}  // namespace
}  // namespace tilescope::test
