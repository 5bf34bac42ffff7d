#include "core/run/graph.h"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/base/text.h"
#include "core/formats/json.h"
#include "core/run/name_map.h"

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

Graph::Output graphOutputOf(const json& description) {
    std::map<std::string, const json*> attributes;
    for (const json& attribute : memberOf(description, "attr"))
        attributes[attribute.at("key")] = &memberOf(attribute, "value");
    const auto valueOf = [&](const char* key, const char* field) {
        return attributes.contains(key) ? memberOf(*attributes[key], field) : json();
    };

    Graph::Output output;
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

Graph Graph::read(const std::optional<Path>& path) {
    Graph graph;
    if (path) about(*path, [&] { graph.parse(*path); });
    return graph;
}

void Graph::parse(const Path& path) {
    const json whole = parseJson(readJsonText(path));
    try {
        for (const json& graph : whole.at("graph")) {
            for (const json& op : memberOf(graph, "op")) {
                attributes_[asInFileName(op.at("name"))] = attributesOf(op);
                std::map<Port, Output>& outputs = outputs_[asInFileName(op.at("name"))];
                for (int64_t slot = 0; const json& description : memberOf(op, "output_desc"))
                    outputs[Port::output(slot++)] = graphOutputOf(description);
            }
        }
    } catch (const json::exception& error) {
        throw Error("expected a compiled graph with graph[].op[]: {}", error.what());
    }
}

const Graph::Output* Graph::output(const std::string& operatorName, const Port& port) const {
    const auto outputs = outputs_.find(operatorName);
    return outputs != outputs_.end() && outputs->second.contains(port) ? &outputs->second.at(port) : nullptr;
}

std::vector<std::string> Graph::goldenNames(const std::string& operatorName) const {
    std::vector<std::string> names;
    if (!outputs_.contains(operatorName)) return names;
    for (const auto& [port, output] : outputs_.at(operatorName)) {
        if (output.golden) names.push_back(output.golden->name);
    }
    return names;
}

std::map<std::string, std::string> Graph::attributes(const std::string& operatorName) const {
    const auto found = attributes_.find(operatorName);
    return found == attributes_.end() ? std::map<std::string, std::string>() : found->second;
}

}  // namespace tilescope
