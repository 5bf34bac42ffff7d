#pragma once

#include "core/findings/findings.h"
#include "core/formats/dump_name.h"

namespace tilescope {

/// One row of a comparison of two runs.
struct RunPair {
    enum class Outcome : uint8_t { Pending, Pass, Fail, ShapeMismatch, Unmatched, Unreadable, Unchecked };
    struct Figures {
        DType dtype;
        Shape shape;
        int64_t mismatches;
        int64_t nonFiniteMismatches;
        Tolerance tolerance;
        Metrics metrics;
        double peak;

        static Figures of(const Pair& pair, const Comparison& comparison);
    };

    std::string name;  ///< Its operator's, or else its own.
    std::string operatorType;
    std::optional<Port> port;
    std::string folder;  ///< Within a run of several devices or iterations.
    int64_t occurrence = 0;
    std::optional<SourceName> actual;
    std::optional<SourceName> expected;
    /// How the actual and the expected side were read. Null if as their files say.
    std::shared_ptr<const std::pair<ReadOptions, ReadOptions>> options;

    Outcome outcome = Outcome::Pending;
    bool isDownstream = false;       ///< It fails, but after the first divergence.
    std::optional<Carried> carried;  ///< What it was judged against, if not by the element rule.
    std::optional<Figures> figures;
    std::string reason;  ///< Why there are no figures.
    Warnings warnings;

    bool fails() const { return outcome == Outcome::Fail || outcome == Outcome::ShapeMismatch; }
    /// "conv1", with the port unless that is the first output, and with the occurrence unless that is the first.
    std::string label() const;
};

/// "shape_mismatch".
std::string_view nameOf(RunPair::Outcome outcome);

/// The first pair that fails.
struct Divergence {
    /// What is known of one of its operator's inputs.
    struct Input {
        Port port;
        bool good = false;  ///< Else unknown: it was not compared, and is no copy of an output that was.
        std::string from;   ///< The operator whose output it is.
    };

    size_t pair;
    Diagnosis diagnosis;
    std::vector<Input> inputs;
};

struct RunResult {
    struct Counts {
        int64_t pass = 0;
        int64_t fail = 0;
        int64_t unmatched = 0;
        int64_t unreadable = 0;
        int64_t unchecked = 0;

        /// "16 pass, 2 fail", and the others unless they are 0.
        std::string text() const;
    };

    Path actual;
    Path expected;
    bool allowsUnmatched = false;
    /// For a check of each operator against its own inputs, which has no expected run: the options as arguments.
    std::optional<std::string> checkWords;
    std::vector<RunPair> pairs;
    std::optional<Divergence> divergence;
    Warnings warnings;

    /// So that a single pair can have a report too.
    static RunResult ofOnePair(const Diagnosis& diagnosis);

    Counts counts() const;
    bool passes() const;
    const RunPair* firstDivergence() const { return divergence ? &pairs[divergence->pair] : nullptr; }
};

}  // namespace tilescope
