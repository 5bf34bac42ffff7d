#pragma once

#include "core/compare/tolerance.h"
#include "core/formats/dump_name.h"
#include "core/ops/operator.h"
#include "core/run/graph.h"

namespace tilescope {

/// The attributes that the user gives, each for all operators that have it, for one type, or for one operator.
class AttributeBook {
public:
    /// Takes `[OPERATOR.]NAME=VALUE`. Throws if no operator has such an attribute, or the value is not of its kind.
    void add(std::string_view assignment);
    /// An empty scope is for all. An empty value takes the entry back.
    void set(const std::string& scope, std::string_view name, std::string_view value);

    /// Those for one dump, over the graph's. A name wins over a type, and a type over all.
    ops::AttributeTexts textsFor(const ops::Operator& definition, const DumpName& dump, const Graph& graph = {}) const;
    /// The entries that apply to none of the dumps, as they were typed.
    std::vector<std::string> unusedBy(std::span<const DumpName> dumps) const;
    /// " --attr Conv2D.pads=1,1,1,1", quoted for a shell.
    std::string words() const;
    /// As add() takes them.
    std::vector<std::string> texts() const;
    template <class Archive>
    void serialize(Archive& archive) {
        archive(entries_);
    }

private:
    struct Entry {
        std::string scope;
        std::string name;
        std::string value;

        std::string text() const;
        /// 0 if it does not apply, and the more the narrower its scope is.
        int claimOn(const ops::Operator& definition, const DumpName& dump) const;
    };

    std::vector<Entry> entries_;
};

/// All that the user says about a check.
struct CheckOptions {
    AttributeBook attributes;
    std::optional<Path> graph;
    ToleranceOptions tolerance;

    /// As arguments of either program.
    std::string words() const;
};

}  // namespace tilescope
