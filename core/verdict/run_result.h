#pragma once

#include "core/compare/distance.h"
#include "core/findings/findings.h"
#include "core/run/run.h"
#include "core/verdict/run_request.h"

namespace tilescope {

/// How the two operands of a pair are brought together, beyond reading them.
struct PairView {
    /// The actual operand is one of `count` equal parts of the expected one.
    struct Shard {
        uint8_t axis;
        uint16_t number;
        uint16_t count;
    };

    std::optional<Shard> shard;
    bool isPartialSum = false;  ///< The operands of all ranks add up to the expected one.
    bool hasMask = false;       ///< Hidden values become −∞.
    bool masksDiffer = false;   ///< So that its infinities on one side are ours, and no overflow.
    bool isSet = false;         ///< Each row is sorted.
    bool isRegrouped = false;   ///< One side has merged some axes, such as the batch and the tokens.
    bool isRecomputed = false;  ///< In place of the golden stands what the call's own inputs give.

    bool isPlain() const { return !shard && !isPartialSum && !hasMask && !isSet && !isRegrouped && !isRecomputed; }
};

struct PairFigures {
    DType dtype;
    Shape shape;
    int64_t mismatches;
    int64_t nonFiniteMismatches;
    Tolerance tolerance;
    Metrics metrics;
    double peak;
    std::shared_ptr<const BaselineRatios> baseline;

    static PairFigures of(const Pair& pair, const Comparison& comparison);
};

/// What only some pairs have.
struct PairDetails {
    std::optional<PairFigures> figures;
    Problem reason;  ///< Why there are none.
    Warnings warnings;
    /// How the actual and the expected side were read, if not as their files say.
    std::shared_ptr<const std::pair<ReadOptions, ReadOptions>> options;
    std::optional<SourceName> reference;  ///< What a check calls the values that it computed.
    ops::AttributeTexts found;            ///< The attributes that it had to search for.
};

/// One operand of a call, with its partner if it has one.
struct RunPair {
    enum class Outcome : uint8_t {
        Pending,
        Pass,
        Fail,
        ShapeMismatch,
        Unmatched,
        Unreadable,
        Unchecked,
        Covered,  ///< It cannot be compared, and need not be: the borders of its module are.
        Aside,    ///< Neither listed nor counted, as an input is beside a golden of outputs.
    };

    uint32_t call = 0;
    std::optional<OperandId> actual;
    std::optional<OperandId> expected;
    Outcome outcome = Outcome::Pending;
    bool isDownstream = false;  ///< It fails because of an earlier fault.
    PairView view;
    std::optional<float> error;    ///< rel_l2, or the largest relative difference of the statistics.
    std::optional<uint32_t> from;  ///< The earlier output that holds the same values.
    std::shared_ptr<const PairDetails> details;

    bool fails() const { return outcome == Outcome::Fail || outcome == Outcome::ShapeMismatch; }
    const PairFigures* figures() const { return details && details->figures ? &*details->figures : nullptr; }
    Problem reason() const;
};

/// "shape_mismatch".
std::string_view nameOf(RunPair::Outcome outcome);

/// A call of either run, or of both, and what became of it.
struct CallResult {
    /// In the order of how much they need the user's eye.
    enum class State : uint8_t {
        Pending,
        Covered,
        Pass,
        Unchecked,
        Unmatched,
        Unreadable,
        Downstream,
        Suspect,
        Culprit
    };

    std::optional<CallId> actual;
    std::optional<CallId> expected;
    std::optional<uint32_t> parent;
    uint32_t end = 0;  ///< The calls inside it follow it, up to this one.
    Range pairs;
    State state = State::Pending;
    State worstInside = State::Pending;
    bool isRecomputed = false;
    std::optional<float> error;  ///< The largest among its outputs.

    bool fails() const { return state >= State::Downstream; }
};

/// "downstream".
std::string_view nameOf(CallResult::State state);

/// The calls of one step on one rank. Operator dumps and plain files make one track.
struct Track {
    std::optional<int64_t> step;
    std::optional<int64_t> rank;
    Range calls;
    /// The actual ranks that share one golden, and this one's place among them.
    uint16_t sharers = 1;
    uint16_t share = 0;

    /// "step 0, rank 1", or nothing.
    std::string text() const;
};

enum class Cause : uint8_t { Weight, Argument, BetweenCalls, Kernel, Unknown, Type, Collective };
/// "between_calls".
std::string_view nameOf(Cause cause);

struct Fault {
    uint32_t call;
    Cause cause;
    std::string sentence;
    std::optional<uint32_t> pair;  ///< The one that shows it, which may belong to a later or an inner call.
    std::optional<double> errorBefore;
};

struct RunResult {
    struct Counts {
        int64_t pass = 0;
        int64_t fail = 0;
        int64_t unmatched = 0;
        int64_t unreadable = 0;
        int64_t unchecked = 0;
        int64_t covered = 0;

        /// "16 pass, 2 fail", and the others unless they are 0.
        std::string text() const;
    };

    RunRequest request;
    std::shared_ptr<const Run> actual;
    std::shared_ptr<const Run> expected;  ///< Null in a check.
    std::shared_ptr<const Graph> graph;
    /// By the expected tensor and the number of its shard. Null without a baseline.
    std::shared_ptr<const std::map<std::pair<SourceName, int>, Baseline>> baselines;
    std::vector<Path> baselineFiles;
    std::vector<Track> tracks;
    std::vector<CallResult> calls;       ///< Each before those inside it.
    std::vector<RunPair> pairs;          ///< In the order in which their calls ended.
    std::vector<Fault> faults;           ///< The culprit, and then the further suspects.
    std::optional<Diagnosis> diagnosis;  ///< Of the only pair, or of the one that shows the culprit, if it has values.
    std::vector<Problem> notes;          ///< What the verdict rests on, or leaves out.
    Warnings warnings;

    /// So that a single pair can have a report too.
    static RunResult ofOnePair(const Diagnosis& diagnosis, RunRequest request);

    Counts counts() const;
    bool passes() const;
    const Fault* culprit() const { return faults.empty() ? nullptr : faults.data(); }

    /// The actual run's, or else the expected one's.
    const Run& runOf(const CallResult& call) const { return call.actual ? *actual : *expected; }
    const Call& callOf(const CallResult& call) const {
        return runOf(call)[call.actual ? *call.actual : *call.expected];
    }
    const Operand& operandOf(const RunPair& pair) const {
        return pair.actual ? (*actual)[*pair.actual] : (*expected)[*pair.expected];
    }
    const Site* siteOf(const CallResult& call) const;
    /// For a fault between the calls of a module, the line inside it at which the values are first off.
    const Site* siteOf(const Fault& fault) const {
        return siteOf(calls[fault.cause == Cause::BetweenCalls ? pairs[*fault.pair].call : fault.call]);
    }
    const Track& trackOf(uint32_t call) const;
    std::span<const RunPair> pairsOf(const CallResult& call) const {
        return std::span(pairs).subspan(call.pairs.begin, call.pairs.size());
    }
    /// None for a side that is missing or has only statistics.
    std::pair<std::optional<SourceName>, std::optional<SourceName>> sourcesOf(const RunPair& pair) const;

    /// How far the baseline's tensor is from the pair's expected one. Null if it has none.
    const Baseline* baselineOf(const RunPair& pair) const;
    /// The request's baseline and tiling, as far as they suit a pair.
    KernelStandard kernelStandardOf(const RunPair& pair) const;

    /// As the dump has it. A file that cannot be read goes by its own name.
    std::string nameOf(const CallResult& result) const;
    /// "conv1 #2 in 0/1", "model.layers.1.mlp", "Tensor.mean in model.norm".
    std::string labelOf(const CallResult& result) const;
    /// With the port, unless that is the first output.
    std::string labelOf(const RunPair& pair) const;
};

}  // namespace tilescope
