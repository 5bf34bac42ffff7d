#include "core/verdict/run_request.h"
#include <fmt/format.h>

namespace tilescope {

bool DiffOptions::set(std::string_view name, const std::string& text) {
    for (const auto& [prefix, reading] : {std::pair<std::string_view, ReadOptions*>{"", &both},
                                          {"a-", &actual},
                                          {"b-", &expected},
                                          {"baseline-", &kernel.reading}}) {
        if (!name.starts_with(prefix) || std::ranges::count(ReadOptions::kNames, name.substr(prefix.size())) == 0)
            continue;
        reading->set(name.substr(prefix.size()), text);
        return true;
    }
    if (name == "rtol") {
        tolerance.rtol = parseTolerance(text);
    } else if (name == "atol") {
        tolerance.atol = parseTolerance(text);
    } else if (name == "allow") {
        tolerance.allowedShare = parseShare(text);
    } else if (name == "allow-unmatched") {
        allowsUnmatched = true;
    } else if (name == "graph") {
        graph = text;
    } else if (name == "map") {
        map = text;
    } else if (name == "attr") {
        attributes.add(text);
    } else if (name == "baseline") {
        kernel.baseline = SourceName{text};
    } else if (name == "tiling" || name == "cores" || name == "deal") {
        kernel.tiling.set(name, text);
    } else {
        return false;
    }
    return true;
}

std::vector<std::pair<std::string, std::string>> DiffOptions::texts() const {
    std::vector<std::pair<std::string, std::string>> texts = kernel.tiling.texts();
    for (const auto& [prefix, reading] :
         {std::pair("", &both), {"a-", &actual}, {"b-", &expected}, {"baseline-", &kernel.reading}}) {
        for (const auto& [name, text] : reading->texts()) texts.emplace_back(prefix + name, text);
    }
    if (tolerance.rtol) texts.emplace_back("rtol", fmt::to_string(*tolerance.rtol));
    if (tolerance.atol) texts.emplace_back("atol", fmt::to_string(*tolerance.atol));
    if (tolerance.allowedShare > 0) texts.emplace_back("allow", fmt::to_string(tolerance.allowedShare));
    if (allowsUnmatched) texts.emplace_back("allow-unmatched", "");
    if (graph) texts.emplace_back("graph", *graph);
    if (map) texts.emplace_back("map", *map);
    if (kernel.baseline) texts.emplace_back("baseline", kernel.baseline->text());
    for (const std::string& text : attributes.texts()) texts.emplace_back("attr", text);
    return texts;
}

std::string RunRequest::command(Program program) const {
    const bool isWindow = program == Program::Window;
    const std::string common = options.forCheck().words();
    if (isCheck())
        return (isWindow ? "tilescope " + pathWord(actual) + " --check" : "tilescope-cli check " + pathWord(actual)) +
               common;
    return (isWindow ? "tilescope " : "tilescope-cli diff ") + pathWord(actual) + " " + pathWord(expected) +
           optionWords(options.both) + optionWords(options.actual, "a-") + optionWords(options.expected, "b-") +
           common + kernelWords(options.kernel) + (options.allowsUnmatched ? " --allow-unmatched" : "") +
           (options.map ? " --map " + pathWord(*options.map) : "");
}

}  // namespace tilescope
