#include "core/base/text.h"
#include "core/formats/json.h"
#include "core/report/reports.h"

namespace tilescope {
namespace {

/// A spreadsheet takes a cell that starts like a formula for one, quoted or not.
std::string textCell(const std::string& raw) {
    std::string text = validUtf8(raw);
    if (const std::string_view start = trimmed(text);
        start.find_first_of("=+-@") == 0 || text.find_first_of("\t\r") == 0)
        text.insert(0, "'");
    if (text.find_first_of(",;\"\r\n\t") == std::string::npos) return text;
    std::string cell = "\"";
    for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
    return cell + "\"";
}

std::string numberCell(std::optional<double> number) {
    return number && std::isfinite(*number) ? fmt::format("{}", *number) : "";
}

using Columns = std::vector<std::pair<std::string_view, std::string>>;

Columns columnsOf(const RunResult& result, const RunPair& pair, size_t number) {
    const Call& call = result.callOf(result.calls[pair.call]);
    const PairFigures* figures = pair.figures();
    static const Metrics kNone;
    const Metrics& metrics = figures ? figures->metrics : kNone;
    const bool isFirst = result.culprit() != nullptr && result.culprit()->pair == &pair - result.pairs.data();
    const BaselineRatios* ratios = figures ? figures->baseline.get() : nullptr;
    const Findings none;
    const Findings& findings = isFirst && result.diagnosis ? result.diagnosis->findings : none;
    const auto [actual, expected] = result.sourcesOf(pair);
    const Track& track = result.trackOf(pair.call);
    const Call* module = result.runOf(result.calls[pair.call]).moduleOf(call);
    return {
        {"Index", std::to_string(number)},
        {"Name", textCell(result.nameOf(result.calls[pair.call]))},
        {"OpType", textCell(call.type)},
        {"TensorIndex", textCell(result.operandOf(pair).port.name)},
        {"Verdict", std::string(nameOf(pair.outcome))},
        {"Divergence", isFirst             ? "first"
                       : pair.isDownstream ? "downstream"
                                           : ""},
        {"DataType", figures ? std::string(nameOf(figures->dtype)) : ""},
        {"Shape", figures ? textCell(indexText(figures->shape.extents())) : ""},
        {"Mismatches", figures ? std::to_string(figures->mismatches) : ""},
        {"CosineSimilarity", numberCell(metrics.cosine)},
        {"MaxAbsoluteError", numberCell(metrics.maxAbs)},
        {"AccumulatedRelativeError", numberCell(metrics.sumRel)},
        {"RelativeEuclideanDistance", numberCell(metrics.relL2)},
        {"KullbackLeiblerDivergence", numberCell(metrics.kl)},
        {"StandardDeviation",
         metrics.meanA ? textCell(fmt::format("({};{}),({};{})", numberCell(metrics.meanA), numberCell(metrics.stdA),
                                              numberCell(metrics.meanB), numberCell(metrics.stdB)))
                       : ""},
        {"MeanAbsoluteError", numberCell(metrics.meanAbs)},
        {"RootMeanSquareError", numberCell(metrics.rmse)},
        {"MaxRelativeError", numberCell(metrics.maxRel)},
        {"MeanRelativeError", numberCell(metrics.meanRel)},
        {"Finding", textCell(findings.empty() || findings.front().isClue() ? "" : findings.front().message)},
        {"CompareFailReason", textCell(pair.figures() != nullptr ? "" : pair.reason().text())},
        {"NPUDump", textCell(actual ? actual->text() : "")},
        {"GroundTruth", textCell(expected ? expected->text() : "")},
        {"Step", track.step ? std::to_string(*track.step) : ""},
        {"Rank", track.rank ? std::to_string(*track.rank) : ""},
        {"Module", textCell(module != nullptr ? module->module : "")},
        {"Error", numberCell(pair.error)},
        {"BaselineRelL2Ratio", numberCell(ratios != nullptr ? std::optional(ratios->relL2) : std::nullopt)},
        {"BaselineMaxAbsRatio", numberCell(ratios != nullptr ? std::optional(ratios->maxAbs) : std::nullopt)},
    };
}

}  // namespace

std::string csvReport(const RunResult& result) {
    std::string header;
    std::string rows;
    for (size_t number = 0; const RunPair& pair : result.pairs) {
        if (pair.outcome == RunPair::Outcome::Aside) continue;
        for (const auto& [name, cell] : columnsOf(result, pair, number)) {
            if (number == 0) header.append(name).push_back(',');
            rows.append(cell).push_back(',');
        }
        header.back() = rows.back() = '\n';
        ++number;
    }
    return header + rows;
}

}  // namespace tilescope
