#pragma once

#include "core/compare/lineup.h"
#include "core/findings/findings.h"
#include "ui/panels/attribute_form.h"
#include "ui/plots/histogram_plot.h"
#include "ui/state/workspace.h"

// What the Diff page shows. All of it is computed off the interface thread.

namespace tilescope::ui {

struct OpenedPair;

/// What takes a pass over the values. Each part is missing until it is computed.
struct PairAnalysis {
    std::optional<Survey> survey;
    Summaries summaries;
    std::optional<Comparison> comparison;
    std::optional<Findings> findings;

    /// Computes the missing parts, and passes a copy to `advanced` after each.
    PairAnalysis completed(const OpenedPair& opened, const ToleranceOptions& options, const Task& task,
                           const std::function<void(const PairAnalysis&)>& advanced) const;
};

/// As far as opening got.
struct OpenedPair {
    FileStamps files;
    std::vector<Source> sources;
    Lineup lineup;  ///< Both sides of its pair are tensors.

    PairAnalysis analysis;
    Problem problem;
    bool isOwn = false;  ///< Two sources as their options say, and nothing that a run or a check has made of them.
    /// For a check: its operator, and the tolerance that was applied.
    std::optional<AttributeForm::Subject> subject;
    std::optional<ToleranceOptions> applied;
    QString actualRemark;  ///< What a side is, if not what its file holds.
    QString expectedRemark;
    KernelStandard kernel;
    std::optional<Pair> baseline;  ///< Against expected, on actual's axes.

    Warnings warnings() const;
    /// Warns, and does without it, if it does not suit the shape.
    void useTiling(const KernelTiling& tiling);

    static OpenedPair open(const std::array<SourceName, 2>& names, const OptionBook& book,
                           const ToleranceOptions& options, const KernelOptions& kernel, const Task& task);
    /// For a pair that is more than its two files: a shard, a sum over ranks, masks, or a reference.
    static OpenedPair ofRun(const RunPairShown& shown, const Task& task);
    /// A dump's output, beside what its inputs give.
    static OpenedPair check(const Path& dump, const CheckOptions& options, const Task& task);
};

}  // namespace tilescope::ui
