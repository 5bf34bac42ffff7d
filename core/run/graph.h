#pragma once

#include <map>
#include <unordered_map>

#include "core/run/run.h"

namespace tilescope {

/// What a compiled graph says about its operators, which go by the names that their dumps have.
class Graph {
public:
    struct Output {
        std::optional<GoldenName> golden;
        std::optional<Origin> origin;
        std::optional<Shape> shape;
    };

    /// An empty one without a path. Throws, naming the file, if it is no graph.
    static Graph read(const std::optional<Path>& path);
    /// Of JSON or of protobuf text.
    static Graph parse(std::string_view text);

    const Output* output(const std::string& operatorName, const Port& port) const;
    /// An operator's attributes as one would type them, by name.
    std::map<std::string, std::string> attributes(const std::string& operatorName) const;
    /// False only if the graph has the operator, and without the marks of a fusion.
    bool mayBeFused(const std::string& operatorName) const;
    /// The goldens of all of an operator's outputs.
    std::vector<std::string> goldenNames(const std::string& operatorName) const;

private:
    struct Node {
        std::vector<Output> outputs;
        std::vector<std::pair<std::string, std::string>> attributes;
    };

    std::unordered_map<std::string, Node> nodes_;
};

}  // namespace tilescope
