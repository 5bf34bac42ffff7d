#pragma once

#include "core/check/check_options.h"
#include "core/findings/findings.h"
#include "core/session/runs.h"
#include "core/session/tensors.h"

namespace tilescope {

struct LinedUpPair;

/// What takes a pass over the values. Each part is missing until it is computed.
struct PairAnalysis {
    Summaries summaries;
    std::optional<Survey> survey;
    std::optional<Tolerance> tolerance;  ///< These two come with the survey.
    Warnings warnings;                   ///< Those of the opening too.
    std::optional<Comparison> comparison;
    std::optional<Findings> findings;
    std::optional<TensorFacts> mistaken;  ///< The reference with the mistake that the first finding names.
    Held<Diagnosis> diagnosis;            ///< Comes with the findings, for a report.

    bool passes() const { return comparison && comparison->passes(); }
};

/// As far as opening got. Of each two, the actual one comes first.
struct OpenedPair {
    using Tensors = std::optional<std::array<TensorFacts, 2>>;

    Held<LinedUpPair> held;
    FileStamps files;
    std::optional<std::array<SourceFacts, 2>> sources;
    std::array<std::optional<Reading>, 2> readings;
    Tensors stored;
    Tensors viewed;  ///< Each in its own axes.
    Tensors paired;  ///< Both in the actual one's. None if the shapes do not line up.
    Held<Pair> pair;

    Held<Pair> baseline;  ///< Against expected, on actual's axes.
    Problem shapeMismatch;
    Problem unfitTiling;  ///< Why it does without the kernel's tiles.
    Problem problem;
    Warnings warnings;
    bool isOwn = false;  ///< Two sources as their options say, and nothing that a run or a check has made of them.
    bool hasTiling = false;
    std::optional<ToleranceOptions> applied;  ///< By a check.
    PairAnalysis analysis;
};

/// A dump's outputs, beside what its inputs give.
struct CheckedDump {
    struct Output {
        OpenedPair pair;
        std::string variant;
    };

    FileStamps files;
    std::optional<DumpName> name;  ///< If its operator is known.
    ops::AttributeTexts given;     ///< By the user and the graph.
    ops::AttributeTexts found;
    std::string attributes;
    std::string tail;
    std::vector<Output> outputs;  ///< None if there is a problem.
    size_t telling = 0;
    Warnings warnings;
    Warnings unusedAttributes;
    Problem doubt;
    Problem problem;
};

namespace requests {

/// Each side's options, with its share of those for both. Only the headers tell which side is raw.
struct ShareOptions {
    using Reply = std::array<ReadOptions, 2>;
    std::array<Wanted, 2> sources;
    ReadOptions both;
};

struct OpenPair {
    using Reply = OpenedPair;
    std::array<Wanted, 2> sources;
    ReadOptions both;
    ToleranceOptions tolerance;
    KernelOptions kernel;
    bool isForPictures = false;      ///< A small pair then comes with its whole analysis.
    std::optional<PairOfRun> inRun;  ///< Which may have found its mistake.
    std::optional<Path> report;      ///< As for JudgeRun.
};

/// For a pair that is more than its two files: a shard, a sum over ranks, masks, or a reference.
struct OpenPairOfRun {
    using Reply = OpenedPair;
    PairOfRun pair;
};

struct CheckDump {
    using Reply = CheckedDump;
    Path dump;
    CheckOptions options;
    KernelTiling tiling;
    std::optional<Path> report;
};

/// Advances with each part.
struct Analyse {
    using Reply = PairAnalysis;
    Held<LinedUpPair> pair;
    Layout layout;  ///< Of its actual side, which the reply must fit.
    ToleranceOptions tolerance;
    std::optional<Survey> survey;  ///< If it is known.
    bool wantsSummaries = false;
    bool wantsFindings = true;
};

}  // namespace requests

}  // namespace tilescope
