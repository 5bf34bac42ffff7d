#include "core/printout/tensor_report.h"

#include "core/compare/statistics.h"
#include "core/io/viewing.h"
#include "core/number/number_text.h"

namespace tilescope {
namespace {

void addStatistics(const Statistics& statistics, DType dtype, TensorReport& entry) {
    // A mask hides many positions with −∞, where an overflow or a logarithm gives a few.
    const bool isMask = statistics.minusInfinity > std::max<int64_t>(statistics.finite.count() / 100, 1);
    entry.showsNonFinite = statistics.nan + statistics.plusInfinity + (isMask ? 0 : statistics.minusInfinity) > 0;
    const Moments& finite = statistics.finite;
    entry.json["stats"] = {{"min", orNull(finite.min())},
                           {"max", orNull(finite.max())},
                           {"mean", orNull(finite.mean())},
                           {"std", orNull(finite.deviation())},
                           {"zeros", statistics.zeros},
                           {"nan", statistics.nan},
                           {"inf", statistics.infinities()},
                           {"padding", statistics.padding},
                           {"dirty_padding", statistics.dirtyPadding}};

    if (finite.count() > 0) {
        entry.statistics +=
            fmt::format("{}min {}  max {}  mean {}  std {}  ", isComplex(dtype) ? "modulus: " : "",
                        valueText(dtype, finite.min().value_or(0)), valueText(dtype, finite.max().value_or(0)),
                        numberText(finite.mean().value_or(0)), numberText(finite.deviation().value_or(0)));
    }
    entry.statistics +=
        fmt::format("zeros {}  NaN {}  Inf {}", statistics.zeros, statistics.nan, statistics.infinities());
    if (statistics.padding > 0)
        entry.statistics += fmt::format("  padding {} ({} dirty)", statistics.padding, statistics.dirtyPadding);
}

/// What the file itself says, for a tensor that cannot be read.
Json recordedFacts(const StoredArray& array) {
    const Recorded& recorded = array.recorded;
    return {{"name", array.name},
            {"dtype", array.dtype ? Json(nameOf(*array.dtype)) : Json()},
            {"layout", recorded.format ? Json(recorded.format->name()) : Json()},
            {"origin", recorded.origin ? Json(nameOf(*recorded.origin)) : Json()},
            {"shape", recorded.shape ? Json(recorded.shape->extents()) : Json()},
            {"storage_shape", array.shape ? Json(array.shape->extents()) : Json()}};
}

void inspect(const Source& source, bool stats, const Task& task, TensorReport& entry) {
    const StoredArray& array = *source.array;
    const Reading reading = interpret(source);
    entry.warnings = warningsAbout(source.label(), reading.warnings);
    const Tensor outline = outlineOf(source, reading, entry.warnings, task);
    entry.json.update(describe(source.options, reading, {outline.dtype, outline.layout}));
    entry.text = description(source.options, reading, {outline.dtype, outline.layout});
    if (array.core) {
        entry.json["core"] = *array.core;
        entry.text += fmt::format(", from core {}", *array.core);
    }
    if (const auto& part = reading.part) {
        entry.json["slice"] = {{"of", part->whole.shape().extents()}, {"from", cornerOf(part->box)}};
        entry.text +=
            fmt::format(", the slice of {} from {} on", part->whole.shape().text(), indexText(cornerOf(part->box)));
    }
    const auto noteUnknown = [&](const char* key, const std::string& unknown, bool overridden) {
        if (unknown.empty() || overridden) return;
        entry.json[key] = unknown;
        entry.text += fmt::format(", recorded as {}", unknown);
    };
    noteUnknown("dtype", array.unknownType, source.options.dtype.has_value());
    noteUnknown("layout", array.recorded.unknownFormat, source.options.format.has_value());
    if (!array.problem.empty()) throw Error("{}", array.problem).about(source.label());
    if (!stats) return;
    Warnings saidAlready;
    addStatistics(statisticsOf(viewOf(source, load(source, reading, task), saidAlready, task), task), outline.dtype,
                  entry);
}

}  // namespace

TensorReport TensorReport::of(const Source& source, bool withStatistics, const Task& task) {
    TensorReport report{recordedFacts(*source.array)};
    try {
        task.check();
        inspect(source, withStatistics, task, report);
    } catch (const Error& error) {
        report.problem = error.what();
        report.warnings.push_back(report.problem);
        report.json["error"] = report.problem;
        report.text += report.text.empty() ? "unreadable" : "; unreadable";
    }
    return report;
}

std::string TensorReport::lines(const std::string& name) const {
    return line("  {}  {}", name, text) + (statistics.empty() ? "" : line("    {}", statistics));
}

void reportOverflows(const TensorFile& record, const std::vector<BlamedOverflow>& overflows, Json& report,
                     std::string& text) {
    if (!report.contains("overflows")) report["overflows"] = Json::array();
    if (overflows.empty()) text += line("{} records no overflow", record.path.filename().string());
    for (const BlamedOverflow& blamed : overflows) {
        const auto& [overflow, culprit] = blamed;
        report["overflows"].push_back({{"record", record.path.string()},
                                       {"unit", overflow.unit},
                                       {"model", overflow.model},
                                       {"stream", overflow.stream},
                                       {"task", overflow.task},
                                       {"context", overflow.context ? Json(*overflow.context) : Json()},
                                       {"thread", overflow.thread ? Json(*overflow.thread) : Json()},
                                       {"status", overflow.status ? Json(*overflow.status) : Json()},
                                       {"operator", culprit ? Json(culprit->dump->operatorName) : Json()},
                                       {"dump", culprit ? Json(culprit->path.string()) : Json()}});
        text += line("OVERFLOW: {}", blamed.text());
    }
}

}  // namespace tilescope
