#include "app/cli/command.h"
#include "core/compare/statistics.h"
#include "core/io/reading.h"
#include "core/number/number_text.h"

namespace tilescope::cli {
namespace {

struct InfoOptions {
    std::string source;
    ReadOptions read;
    bool stats = false;
};

struct Entry {
    Json json;
    std::string text;
};

void addStatistics(const Statistics& statistics, DType dtype, Entry& entry) {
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
    entry.text += "\n    ";
    if (finite.count() > 0) {
        entry.text +=
            fmt::format("{}min {}  max {}  mean {}  std {}  ", isComplex(dtype) ? "modulus: " : "",
                        valueText(dtype, finite.min().value_or(0)), valueText(dtype, finite.max().value_or(0)),
                        numberText(finite.mean().value_or(0)), numberText(finite.deviation().value_or(0)));
    }
    entry.text += fmt::format("zeros {}  NaN {}  Inf {}", statistics.zeros, statistics.nan, statistics.infinities());
    if (statistics.padding > 0)
        entry.text += fmt::format("  padding {} ({} dirty)", statistics.padding, statistics.dirtyPadding);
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

void inspect(const Source& source, bool stats, Console& console, const Task& task, Entry& entry) {
    const StoredArray& array = *source.array;
    const Reading reading = interpret(source);
    for (const std::string& warning : reading.warnings) console.warn({source.label() + ": " + warning});
    entry.json.update(describe(reading.dtype, reading.layout));
    entry.text = description(reading.dtype, reading.layout);
    const auto noteUnknown = [&](const char* key, const std::string& unknown, bool overridden) {
        if (unknown.empty() || overridden) return;
        entry.json[key] = unknown;
        entry.text += fmt::format(", recorded as {}", unknown);
    };
    noteUnknown("dtype", array.unknownType, source.options.dtype.has_value());
    noteUnknown("layout", array.recorded.unknownFormat, source.options.format.has_value());
    if (!array.problem.empty()) throw Error("{}: {}", source.label(), array.problem);
    if (stats) addStatistics(summarize(load(source, reading, task), task).statistics, reading.dtype, entry);
}

ExitCode run(const InfoOptions& options, Console& console) {
    const std::vector<Source> sources = openSources(options.source, options.read);
    const TensorFile& file = *sources.front().file;
    size_t nameWidth = 0;
    for (const Source& source : sources) nameWidth = std::max(nameWidth, source.array->name.size());

    Json tensors = Json::array();
    std::string text = fmt::format("{}: {}{}\n", file.path.string(), nameOf(file.kind),
                                   file.operatorName.empty() ? "" : " of " + file.operatorName);
    for (const Source& source : sources) {
        Entry entry{recordedFacts(*source.array), ""};
        try {
            inspect(source, options.stats, console, console.task().step(std::ssize(tensors), std::ssize(sources)),
                    entry);
        } catch (const Error& error) {
            if (sources.size() == 1) throw;
            console.warn({error.what()});
            entry.json["error"] = error.what();
            entry.text += entry.text.empty() ? "unreadable" : "; unreadable";
        }
        text += fmt::format("  {:<{}}  {}\n", source.array->name, nameWidth, entry.text);
        tensors.push_back(std::move(entry.json));
    }
    Json report{{"file", file.path.string()}, {"format", nameOf(file.kind)}};
    if (!file.operatorName.empty()) report["operator"] = file.operatorName;
    report["tensors"] = std::move(tensors);
    console.result(std::move(report), text);
    return kSuccess;
}

}  // namespace

Run declareInfo(Arguments& arguments) {
    const auto options = std::make_shared<InfoOptions>();
    arguments.required("SOURCE", "", "A file, or one tensor of it",
                       [=](const std::string& text) { options->source = text; });
    arguments.flag("--stats", "Read the values too: extremes, mean, NaN, infinities and padding", options->stats);
    arguments.readOptions(options->read);
    return [options](Console& console) { return run(*options, console); };
}

}  // namespace tilescope::cli
