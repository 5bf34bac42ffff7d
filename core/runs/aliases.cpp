#include "core/runs/aliases.h"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/base/text.h"
#include "core/formats/json.h"
#include "core/formats/name_mapping.h"

namespace tilescope {
namespace {

using nlohmann::json;

const json& memberOf(const json& object, const char* key) {
    static const json none;
    const auto found = object.find(key);
    return found == object.end() ? none : *found;
}

/// Protobuf's JSON puts 64-bit integers in quotes, and leaves a zero out.
int64_t integerOf(const json& value) {
    if (value.is_string()) return parseDigits(value.get<std::string>()).value_or(-1);
    return value.is_null() ? 0 : value.get<int64_t>();
}

Aliases::GraphOutput graphOutputOf(const json& description) {
    std::map<std::string, const json*> attributes;
    for (const json& attribute : memberOf(description, "attr"))
        attributes[attribute.at("key")] = &memberOf(attribute, "value");
    const auto valueOf = [&](const char* key, const char* field) {
        return attributes.contains(key) ? memberOf(*attributes[key], field) : json();
    };

    Aliases::GraphOutput output;
    if (const json name = valueOf("_datadump_origin_name", "s"); !name.is_null())
        output.golden = {name, Port::output(integerOf(valueOf("_datadump_origin_output_index", "i")))};
    const json dims = valueOf("origin_shape", "list");
    std::vector<int64_t> extents;
    for (const json& dim : memberOf(dims, "i")) extents.push_back(integerOf(dim));
    if (extents.empty() || std::ranges::min(extents) < 0) return output;
    output.shape = Shape(extents);
    const json name = valueOf("origin_format", "s");
    // A graph calls any shape NCHW, whatever its rank.
    if (const auto format = name.is_null() ? std::nullopt : Format::find(name.get<std::string>());
        format && format->plain() && format->name().size() == extents.size()) {
        output.origin = (*format)->home;
    }
    return output;
}

/// The numbers, flags and words at any depth of an attribute's value.
void collectLeaves(const json& value, std::vector<std::string>& leaves) {
    if (value.is_primitive()) {
        leaves.push_back(value.is_string() ? value.get<std::string>() : value.dump());
        return;
    }
    for (const auto& [key, inner] : value.items()) {
        if (key != "val_type") collectLeaves(inner, leaves);
    }
}

std::map<std::string, std::string> attributesOf(const json& op) {
    std::map<std::string, std::string> texts;
    for (const json& attribute : memberOf(op, "attr")) {
        const json& key = memberOf(attribute, "key");
        const json& value = memberOf(attribute, "value");
        // The compiler's own notes start with an underscore, and are most of a graph.
        if (!key.is_string() || key.get<std::string>().starts_with('_') || value.empty()) continue;
        std::vector<std::string> leaves;
        collectLeaves(value, leaves);
        texts[key] = joined(leaves, ",");
    }
    return texts;
}

}  // namespace

Aliases Aliases::read(const std::optional<Path>& graph, const std::optional<Path>& map) {
    Aliases aliases;
    if (graph) about(graph->string(), [&] { aliases.readGraph(*graph); });
    if (!map) return aliases;
    for (const auto& [actual, expected] : readNamePairs(*map)) {
        if (aliases.mapped_.emplace(actual, expected).first->second != expected)
            throw Error("it maps {} to two names", excerpt(actual)).about(map->string());
    }
    for (const auto& [actual, expected] : std::map(aliases.mapped_))
        aliases.mapped_.emplace(asInFileName(actual), expected);
    return aliases;
}

void Aliases::readGraph(const Path& path) {
    const json whole = parseJson(readJsonText(path));
    try {
        for (const json& graph : whole.at("graph")) {
            for (const json& op : memberOf(graph, "op")) {
                attributes_[asInFileName(op.at("name"))] = attributesOf(op);
                std::map<Port, GraphOutput>& outputs = graph_[asInFileName(op.at("name"))];
                for (int64_t slot = 0; const json& description : memberOf(op, "output_desc"))
                    outputs[Port::output(slot++)] = graphOutputOf(description);
            }
        }
    } catch (const json::exception& error) {
        throw Error("expected a compiled graph with graph[].op[]: {}", error.what());
    }
}

std::string Aliases::asInFileName(std::string name) {
    std::ranges::replace_if(
        name, [](char c) { return c == '/' || c == '\\' || c == '.' || c == ' '; }, '_');
    return name;
}

const std::string& Aliases::mapped(const std::string& name) const {
    const auto found = mapped_.find(name);
    return found == mapped_.end() ? name : found->second;
}

const Aliases::GraphOutput* Aliases::graphOutput(const std::string& operatorName, const Port& port) const {
    const auto outputs = graph_.find(operatorName);
    return outputs != graph_.end() && outputs->second.contains(port) ? &outputs->second.at(port) : nullptr;
}

std::vector<std::string> Aliases::goldenNames(const std::string& operatorName) const {
    std::vector<std::string> names;
    if (!graph_.contains(operatorName)) return names;
    for (const auto& [port, output] : graph_.at(operatorName)) {
        if (output.golden) names.push_back(output.golden->first);
    }
    return names;
}

std::map<std::string, std::string> Aliases::graphAttributes(const std::string& operatorName) const {
    const auto found = attributes_.find(operatorName);
    return found == attributes_.end() ? std::map<std::string, std::string>() : found->second;
}

}  // namespace tilescope
