// The JSON of `diff` for two runs, and of `check` for a folder.

#include "core/printout/comparisons.h"

namespace tilescope {
namespace {

template <class Value>
Json nullable(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

Json nullIfEmpty(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

Json digestJson(const Run* run, const std::optional<OperandId>& id) {
    if (!id || !(*run)[*id].digest) return {};
    const Digest& digest = *(*run)[*id].digest;
    return {{"max", nullable(digest.max)},
            {"min", nullable(digest.min)},
            {"mean", nullable(digest.mean)},
            {"norm", nullable(digest.norm)}};
}

Json pairJson(const RunResult& result, const RunPair& pair) {
    const CallResult& node = result.calls[pair.call];
    const Call& call = result.callOf(node);
    auto [actual, expected] = result.sourcesOf(pair);
    const PairFigures* figures = pair.figures();
    // A dump that could not be checked is meant as a whole.
    const bool isWholeDump = result.request.isCheck() && !call.isOfFramework() && !expected;
    if (isWholeDump) actual->tensor.clear();
    Json json = Json::object();
    json.get_ref<Json::object_t&>().reserve(20);
    json.emplace("name", result.nameOf(node));
    json.emplace("type", nullIfEmpty(call.type));
    json.emplace("tensor", isWholeDump ? Json() : nullIfEmpty(result.operandOf(pair).port.name));
    json.emplace("occurrence", call.occurrence);
    json.emplace("actual", actual ? Json(actual->text()) : Json());
    json.emplace("expected", expected ? Json(expected->text()) : Json());
    json.emplace("verdict", nameOf(pair.outcome));
    json.emplace("downstream", pair.isDownstream);
    if (pair.details && !pair.details->found.empty()) json.emplace("found", pair.details->found);
    if (call.isOfFramework()) {
        json.emplace("step", nullable(result.trackOf(pair.call).step));
        json.emplace("rank", nullable(result.trackOf(pair.call).rank));
        json.emplace("error", nullable(pair.error));
    }
    if (figures == nullptr) {
        json.emplace("reason", pair.outcome == RunPair::Outcome::Pass ? "" : pair.reason().text());
        if (!actual && result.operandOf(pair).digest)
            json.emplace("statistics", Json{{"actual", digestJson(result.actual.get(), pair.actual)},
                                            {"expected", digestJson(result.expected.get(), pair.expected)}});
        return json;
    }
    json.emplace("count", figures->shape.count());
    json.emplace("mismatches", figures->mismatches);
    json.emplace("rtol", figures->tolerance.rtol);
    json.emplace("atol", figures->tolerance.atol);
    json.emplace("peak", figures->peak);
    json.emplace("metrics", metricsJson(figures->metrics));
    if (figures->baseline) json.emplace("baseline", baselineJson(*figures->baseline));
    return json;
}

Json faultJson(const RunResult& result, const Fault& fault) {
    const CallResult& node = result.calls[fault.call];
    const Call* module = result.runOf(node).moduleOf(result.callOf(node));
    const Site* site = result.siteOf(fault);
    return {{"call", result.nameOf(node)},
            {"module", module != nullptr ? Json(module->module) : Json()},
            {"step", nullable(result.trackOf(fault.call).step)},
            {"rank", nullable(rankOf(result, fault))},
            {"cause", nameOf(fault.cause)},
            {"source", site != nullptr ? Json(sourceText(*site)) : Json()},
            {"message", nullIfEmpty(fault.sentence)}};
}

Json inputsJson(const RunResult& result) {
    Json inputs = Json::array();
    if (result.culprit() == nullptr) return inputs;
    for (const RunPair& input : result.pairsOf(result.calls[result.culprit()->call])) {
        if (result.operandOf(input).role == Operand::Role::Output) continue;
        inputs.push_back({{"tensor", result.operandOf(input).port.name},
                          {"verdict", isKnownGood(result, input) ? "pass"
                                      : input.fails()            ? "fail"
                                                                 : "unchecked"},
                          {"from", input.from ? Json(result.labelOf(result.pairs[*input.from])) : Json()}});
    }
    return inputs;
}

}  // namespace

Json runJson(const RunResult& result, const RunSummary& summary) {
    const RunResult::Counts counts = result.counts();
    const Fault* culprit = result.culprit();
    Json json{{"verdict", result.passes() ? "pass" : "fail"},
              {"counts",
               {{"pass", counts.pass},
                {"fail", counts.fail},
                {"unmatched", counts.unmatched},
                {"unreadable", counts.unreadable}}},
              {"first_divergence", culprit != nullptr ? Json(result.nameOf(result.calls[culprit->call])) : Json()},
              {"culprit", culprit != nullptr ? faultJson(result, *culprit) : Json()},
              {"suspects", Json::array()},
              {"findings", nullptr},
              {"clues", nullptr},
              {"inputs", inputsJson(result)},
              {"command", nullIfEmpty(summary.command)},
              {"notes", Json::array()},
              {"warnings", nullptr},
              {"pairs", Json::array()}};
    json.update(findingsJson(result.diagnosis ? result.diagnosis->findings : Findings()));
    for (size_t number = 1; number < result.faults.size(); ++number)
        json["suspects"].push_back(faultJson(result, result.faults[number]));
    for (const RunSummary::Line& each : summary.lines) {
        if (each.topic == RunSummary::Topic::Note || each.topic == RunSummary::Topic::Covered)
            json["notes"].push_back(each.text());
    }
    if (result.request.isCheck()) {
        json["counts"].erase("unmatched");
        json["counts"]["unchecked"] = counts.unchecked + counts.unreadable;
        json.erase("inputs");
    } else if (result.actual->isOfFramework()) {
        json["counts"]["covered"] = counts.covered;
        json["counts"]["unchecked"] = counts.unchecked;
        json["msprobe_config"] =
            summary.configuration.empty() ? Json() : Json::parse(summary.configuration, nullptr, false);
    }
    Json& pairs = json["pairs"];
    for (const RunPair& pair : result.pairs) {
        if (pair.outcome != RunPair::Outcome::Aside) pairs.push_back(pairJson(result, pair));
    }
    return json;
}

}  // namespace tilescope
