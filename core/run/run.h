#pragma once

#include <variant>

#include "core/formats/dump_name.h"
#include "core/io/source.h"

namespace tilescope {

enum class CallId : uint32_t {};

struct OperandId {
    CallId call;
    uint32_t slot;

    auto operator<=>(const OperandId&) const = default;
};

/// Where and when calls ran. Operator dumps have only their folder, and msprobe's calls a step and perhaps a rank.
struct Place {
    std::optional<int64_t> step;
    std::optional<int64_t> rank;
    std::string folder;  ///< Within the run.
    Problem damage;      ///< Why its last calls, or all of them, are missing.
};

/// A line of the user's code.
struct Site {
    std::string file;
    int64_t line = 0;
    std::string text;
    std::optional<uint32_t> caller;  ///< The site from which this one's function was called.
};

/// What msprobe notes of a tensor, also where it does not save it. The figures are rounded to the tensor's type.
struct Digest {
    std::optional<double> max, min, mean, norm;
    std::optional<uint64_t> checksum;

    /// −∞ alone is taken for a mask.
    bool showsNonFinite() const;
    bool operator==(const Digest&) const = default;
};

/// The golden that stands for an output of a compiled operator.
struct GoldenName {
    std::string name;
    Port port;
};

/// Where an operand's values lie.
struct OperandFile {
    SourceName source;
    std::string realName;          ///< Which a number may stand for on the disk.
    size_t array = 0;              ///< Its number in the file.
    std::optional<int64_t> slice;  ///< The thread, of several that shared the operator out.
    bool isDump = false;           ///< The file holds all of the operator's tensors, or all its inputs or outputs.
    std::shared_ptr<const TensorFile> listing;  ///< Of a container that is too slow to list twice.
    std::optional<GoldenName> golden;           ///< As the dump itself records it.
    std::string problem;                        ///< Why it cannot be read.
};

struct Operand {
    enum class Role : uint8_t { Parameter, Input, Output };

    Port port;  ///< Without a name for a tensor of no call, and for a whole file that cannot be read.
    Role role = Role::Output;
    bool isSet = false;          ///< The order along its last axis means nothing, as with a token's experts.
    std::optional<DType> dtype;  ///< As it was computed. A file may hold it in a wider type.
    std::optional<Shape> shape;
    std::optional<Digest> digest;
    std::shared_ptr<const OperandFile> file;  ///< Null if it has only its digest.

    bool isLostFile() const {
        return file && port.name.empty() && file->source.tensor.empty() && !file->problem.empty();
    }
};

/// A value of a call that is no tensor. Each element of a list is one, as "kwargs.dim.0".
struct Argument {
    using Value = std::variant<bool, int64_t, double, std::string>;

    Port port;
    Value value;
    bool mayDiffer = false;  ///< A type, a device or a process group.

    std::string text() const;
    /// None for text.
    std::optional<double> number() const;
};

struct Call {
    enum class Kind : uint8_t {
        Tensor,    ///< A tensor of a plain file, which stands for itself.
        Operator,  ///< Of a compiled graph, or its golden.
        Module,
        Function,  ///< Of a framework: what msprobe calls an API.
        Collective,
    };
    /// Its part in a mixture of experts.
    enum class Routing : uint8_t {
        None,
        Scores,   ///< A router that gives only the scores of the experts.
        Choice,   ///< Its integer output holds what was chosen for each token.
        Experts,  ///< The module around the loop over the experts.
        Routed,   ///< In that loop, where the rows of a tensor depend on the choice.
    };

    std::string name;    ///< As the dump has it: "conv1", "Module.model.norm.RMSNorm.forward.0".
    std::string type;    ///< "Conv2D", "RMSNorm", "Functional.linear".
    std::string module;  ///< A module's path: "model.norm".
    Kind kind = Kind::Tensor;
    Routing routing = Routing::None;
    Launch launch = Launch::Graph;
    bool isBackward = false;
    bool isTimed = false;  ///< Its place in the order of execution is known.
    uint32_t place = 0;
    int64_t occurrence = 0;  ///< How often its operator, module or function has run before, in its place.
    std::optional<uint32_t> site;
    std::optional<CallId> parent;
    std::optional<CallId> forward;   ///< Of a backward call.
    std::optional<CallId> nextRank;  ///< The same call on another rank. These links form a ring.
    std::vector<CallId> children;
    std::vector<Operand> operands;  ///< Parameters, then inputs, then outputs.
    std::vector<Argument> arguments;

    bool isOfFramework() const { return kind != Kind::Tensor && kind != Kind::Operator; }
    /// A function's name without its prefix and the underscores around it: "add" for "Tensor.__add__".
    std::string_view function() const;
    bool isAttention() const;
    const Operand* find(std::string_view port) const;
};

/// All that one execution has left behind, as a tree of calls. It is made by importRun and holds no values.
struct Run {
    Path path;
    std::vector<Place> places;
    std::vector<Site> sites;
    std::vector<Call> calls;  ///< In execution order, in which a module stands where it ended.
    std::vector<Path> files;  ///< All that it was made of, or points to.
    ReadOptions rawOptions;   ///< For raw bytes.
    ReadOptions typedOptions;
    Warnings warnings;

    const Call& operator[](CallId id) const { return calls[static_cast<size_t>(id)]; }
    Call& operator[](CallId id) { return calls[static_cast<size_t>(id)]; }
    const Operand& operator[](OperandId id) const { return (*this)[id.call].operands[id.slot]; }
    CallId idOf(const Call& call) const { return static_cast<CallId>(&call - calls.data()); }

    /// Whether its calls are those of a model, as msprobe dumps them.
    bool isOfFramework() const {
        return !calls.empty() && (calls.front().isOfFramework() || !places.front().damage.empty());
    }
    bool holdsInputs() const;
    /// The call on all ranks that make it, itself included, in the order of the ranks.
    std::vector<CallId> onAllRanks(CallId id) const;
    /// The call itself if it is a module, else the module around it. Null if there is none.
    const Call* moduleOf(const Call& call) const;
    /// The earliest parameter or output that passes a test. Ranks run side by side.
    std::optional<OperandId> firstResult(const std::function<bool(const Operand&)>& test) const;
};

}  // namespace tilescope
