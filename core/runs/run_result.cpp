#include "core/runs/run_result.h"

#include <array>

#include "core/base/language.h"
#include "core/base/text.h"

namespace tilescope {

RunPair::Figures RunPair::Figures::of(const Pair& pair, const Comparison& comparison) {
    return {pair.a->dtype(),      pair.a->shape(),    comparison.mismatches, comparison.nonFiniteMismatches,
            comparison.tolerance, comparison.metrics, comparison.peak};
}

std::string RunPair::label() const {
    std::string text = name;
    if (port && port != Port::output(0)) text += " " + port->name;
    if (occurrence > 0) text += fmt::format(" #{}", occurrence + 1);
    return folder.empty() ? text : phrase("{} in {}", text, folder);
}

std::string_view nameOf(RunPair::Outcome outcome) {
    constexpr std::array kNames{translatable("pending"),        translatable("pass"),      translatable("fail"),
                                translatable("shape_mismatch"), translatable("unmatched"), translatable("unreadable"),
                                translatable("unchecked")};
    return kNames[static_cast<size_t>(outcome)];
}

std::string RunResult::Counts::text() const {
    std::string text = phrase("{} pass, {} fail", grouped(pass), grouped(fail));
    if (unmatched > 0) text += phrase(", {} without a partner", grouped(unmatched));
    if (unchecked > 0) text += phrase(", {} unchecked", grouped(unchecked));
    if (unreadable > 0) text += phrase(", {} unreadable", grouped(unreadable));
    return text;
}

RunResult RunResult::ofOnePair(const Diagnosis& diagnosis) {
    using enum RunPair::Outcome;
    const Source& a = diagnosis.a;
    const auto dump = DumpName::parse(a.file->path.filename());
    RunPair pair{.name = dump ? dump->operatorName : a.array->name,
                 .actual = a.name(),
                 .expected = diagnosis.b.name(),
                 .outcome = diagnosis.passes()     ? Pass
                            : diagnosis.comparison ? Fail
                                                   : ShapeMismatch,
                 .reason = diagnosis.lineup.shapeMismatch.text(),
                 .warnings = diagnosis.lineup.warnings};
    if (dump) pair.operatorType = dump->operatorType;
    if (dump) pair.port = dump->port.value_or(Port{a.array->name});
    if (diagnosis.comparison) pair.figures = RunPair::Figures::of(*diagnosis.lineup.pair, *diagnosis.comparison);
    RunResult result{.actual = a.label(), .expected = diagnosis.b.label(), .pairs = {std::move(pair)}};
    if (!diagnosis.passes()) result.divergence = Divergence{0, diagnosis};
    return result;
}

RunResult::Counts RunResult::counts() const {
    Counts counts;
    for (const RunPair& pair : pairs) {
        if (pair.outcome == RunPair::Outcome::Pass) ++counts.pass;
        if (pair.fails()) ++counts.fail;
        if (pair.outcome == RunPair::Outcome::Unmatched) ++counts.unmatched;
        if (pair.outcome == RunPair::Outcome::Unreadable) ++counts.unreadable;
        if (pair.outcome == RunPair::Outcome::Unchecked) ++counts.unchecked;
    }
    return counts;
}

bool RunResult::passes() const {
    const Counts all = counts();
    return all.pass > 0 && all.fail == 0 && all.unreadable == 0 && (all.unmatched == 0 || allowsUnmatched);
}

}  // namespace tilescope
