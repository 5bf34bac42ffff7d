#pragma once

#include <map>

#include "core/formats/dump_name.h"
#include "core/io/source.h"

namespace tilescope {

/// What the expected run calls the actual run's tensors, by a compiled graph and by the user's own map.
class Aliases {
public:
    /// What a graph says of one output of a compiled operator.
    struct GraphOutput {
        std::optional<std::pair<std::string, Port>> golden;
        std::optional<Origin> origin;
        std::optional<Shape> shape;
    };

    /// Throws, naming the file, if one is not what it should be.
    static Aliases read(const std::optional<Path>& graph, const std::optional<Path>& map);

    /// As a dump's file name spells it: with '_' for each slash, backslash, dot and blank.
    static std::string asInFileName(std::string name);

    /// By the map. Any other name stays as it is.
    const std::string& mapped(const std::string& name) const;
    const GraphOutput* graphOutput(const std::string& operatorName, const Port& port) const;
    /// An operator's attributes as one would type them, by name.
    std::map<std::string, std::string> graphAttributes(const std::string& operatorName) const;
    /// The goldens of all of an operator's outputs.
    std::vector<std::string> goldenNames(const std::string& operatorName) const;

private:
    void readGraph(const Path& path);

    std::map<std::string, std::string> mapped_;
    std::map<std::string, std::map<Port, GraphOutput>> graph_;
    std::map<std::string, std::map<std::string, std::string>> attributes_;
};

}  // namespace tilescope
