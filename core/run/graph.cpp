#include "core/run/graph.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <span>

#include "core/base/text.h"
#include "core/formats/json.h"
#include "core/formats/proto_text.h"
#include "core/run/name_map.h"

namespace tilescope {
namespace {

using GraphJson = nlohmann::ordered_json;

/// Protobuf text does not tell a list of one from a value.
std::span<const GraphJson> itemsOf(const GraphJson& object, const char* key) {
    const GraphJson& value = memberOf(object, key);
    if (value.is_array()) return value.get_ref<const GraphJson::array_t&>();
    return {&value, value.is_null() ? 0U : 1U};
}

/// Protobuf's JSON puts 64-bit integers in quotes, and leaves a zero out.
int64_t integerOf(const GraphJson& value) {
    if (value.is_string()) return parseDigits(value.get<std::string>()).value_or(-1);
    if (value.is_number_float() && std::abs(value.get<double>()) >= 0x1p63) return -1;
    return value.is_null() ? 0 : value.get<int64_t>();
}

Graph::Output graphOutputOf(const GraphJson& description) {
    std::map<std::string, const GraphJson*> attributes;
    for (const GraphJson& attribute : itemsOf(description, "attr"))
        attributes[attribute.at("key")] = &memberOf(attribute, "value");
    const auto valueOf = [&](const char* key, const char* field) {
        return attributes.contains(key) ? memberOf(*attributes[key], field) : GraphJson();
    };

    Graph::Output output;
    if (const GraphJson name = valueOf("_datadump_origin_name", "s"); !name.is_null())
        output.golden = {name, Port::output(integerOf(valueOf("_datadump_origin_output_index", "i")))};
    const GraphJson dims = valueOf("origin_shape", "list");
    std::vector<int64_t> extents;
    for (const GraphJson& dim : itemsOf(dims, "i")) extents.push_back(integerOf(dim));
    if (extents.empty() || std::ranges::min(extents) < 0) return output;
    output.shape = Shape(extents);
    const GraphJson name = valueOf("origin_format", "s");
    // A graph calls any shape NCHW, whatever its rank.
    if (const auto format = name.is_null() ? std::nullopt : Format::find(name.get<std::string>());
        format && format->plain() && format->name().size() == extents.size()) {
        output.origin = (*format)->home;
    }
    return output;
}

/// The numbers, flags and words at any depth of an attribute's value.
void collectLeaves(const GraphJson& value, std::vector<std::string>& leaves) {
    if (value.is_primitive()) {
        leaves.push_back(value.is_string() ? value.get<std::string>() : value.dump());
        return;
    }
    for (const auto& [key, inner] : value.items()) {
        if (key != "val_type") collectLeaves(inner, leaves);
    }
}

std::vector<std::pair<std::string, std::string>> attributesOf(const GraphJson& op) {
    std::vector<std::pair<std::string, std::string>> texts;
    for (const GraphJson& attribute : itemsOf(op, "attr")) {
        const GraphJson& key = memberOf(attribute, "key");
        const GraphJson& value = memberOf(attribute, "value");
        // The compiler's own notes start with an underscore, and are most of a graph.
        if (!key.is_string() || key.get<std::string>().starts_with('_') || value.empty()) continue;
        std::vector<std::string> leaves;
        collectLeaves(value, leaves);
        texts.emplace_back(key, joined(leaves, ","));
    }
    return texts;
}

}  // namespace

Graph Graph::read(const std::optional<Path>& path) {
    return path ? about(*path, [&] { return parse(readJsonText(*path)); }) : Graph();
}

Graph Graph::parse(std::string_view text) {
    Graph graph;
    const auto add = [&](const GraphJson& op) {
        Node node{.attributes = attributesOf(op)};
        for (const GraphJson& description : itemsOf(op, "output_desc"))
            node.outputs.push_back(graphOutputOf(description));
        graph.nodes_[asInFileName(op.at("name"))] = std::move(node);
    };
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    try {
        if (trimmed(text).starts_with('{') || trimmed(text).starts_with('[')) {
            forEachJsonValue(text, {"graph", "[]", "op", "[]"}, [&](auto, const GraphJson& op) { add(op); });
        } else {
            about(translated("expected a compiled graph as JSON or protobuf text"), [&] {
                forEachTextMessage(text, {"graph", "op"}, add);
            });
        }
    } catch (const GraphJson::exception& error) {
        throw Error("expected a compiled graph with graph[].op[]: {}", error.what());
    }
    if (graph.nodes_.empty()) throw Error("expected a compiled graph with graph[].op[], found no operator");
    return graph;
}

const Graph::Output* Graph::output(const std::string& operatorName, const Port& port) const {
    const auto node = nodes_.find(operatorName);
    const int64_t slot = parseDigits(port.name.substr(port.name.find('.') + 1)).value_or(-1);
    const bool isThere =
        node != nodes_.end() && port.isOutput() && slot >= 0 && slot < std::ssize(node->second.outputs);
    return isThere ? &node->second.outputs[slot] : nullptr;
}

bool Graph::mayBeFused(const std::string& operatorName) const {
    const auto isMark = [](const auto& attribute) {
        return attribute.first == "pass_name_ub" || attribute.first == "fusion_scope";
    };
    const auto node = nodes_.find(operatorName);
    return node == nodes_.end() || std::ranges::any_of(node->second.attributes, isMark);
}

std::vector<std::string> Graph::goldenNames(const std::string& operatorName) const {
    std::vector<std::string> names;
    if (!nodes_.contains(operatorName)) return names;
    for (const Output& output : nodes_.at(operatorName).outputs) {
        if (output.golden) names.push_back(output.golden->name);
    }
    return names;
}

std::map<std::string, std::string> Graph::attributes(const std::string& operatorName) const {
    const auto node = nodes_.find(operatorName);
    if (node == nodes_.end()) return {};
    return {node->second.attributes.begin(), node->second.attributes.end()};
}

}  // namespace tilescope
