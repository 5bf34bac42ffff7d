#pragma once

#include "core/compare/lineup.h"
#include "core/findings/findings.h"
#include "ui/pages/tensor_page.h"
#include "ui/panels/attribute_form.h"
#include "ui/panels/diff_bar.h"
#include "ui/panels/findings_bar.h"
#include "ui/panels/worst_list.h"
#include "ui/plots/axis_bars.h"

namespace tilescope::ui {

/// Actual, expected and their difference under the verdict.
class DiffPage : public TensorPage {
    Q_OBJECT

public:
    DiffPage(Workspace& workspace, Preferences& preferences);

    QString commandLine() const override;
    void stepToMismatch(Direction direction);
    void goToWorst();
    void nextKind() { bar_->nextKind(); }
    void setViewKind(SpaceKind kind) { view_.setKind(kind); }
    /// Shows expected in actual's place.
    void blink(bool on) { actualMap_->standInFor(on ? expectedMap_ : nullptr); }

    /// As the user has typed it.
    const ToleranceOptions& typedTolerance() const { return bar_->tolerance(); }
    void setTolerance(const ToleranceOptions& tolerance) { bar_->setTolerance(tolerance); }

signals:
    void toleranceEdited();

private:
    /// What takes a pass over the values. Each part is missing until it is computed.
    struct Analysis {
        std::optional<Survey> survey;
        Summaries summaries;
        std::optional<Comparison> comparison;
        std::optional<Findings> findings;

        /// Computes the missing parts, and passes a copy to `advanced` after each.
        Analysis completed(const Pair& pair, const ToleranceOptions& options, const Task& task,
                           const std::function<void(const Analysis&)>& advanced) const;
    };
    struct Opened {
        std::map<Path, FileStamp> files;
        std::vector<Source> sources;
        Lineup lineup;
        Analysis analysis;
        QString problem;
        /// For a check: its operator, and the tolerance that was applied.
        std::optional<AttributeForm::Subject> subject;
        std::optional<ToleranceOptions> applied;
    };
    static Opened open(const std::array<SourceName, 2>& names, const OptionBook& book, const ToleranceOptions& options,
                       const Task& task);

    static Opened check(const Path& dump, const CheckOptions& options, const Task& task);
    void load() override;
    std::vector<Side> sides() const override;
    size_t activeSide() const override { return &activeHeatmap() == expectedMap_ ? 1 : 0; }
    std::vector<Heatmap*> lineHeatmaps() const override { return {actualMap_, expectedMap_}; }
    std::optional<Tolerance> tolerance() const override;

    ToleranceOptions toleranceOptions() const;
    CheckOptions checkOptions() const;
    void connectAttributes();
    void present(Opened opened);
    void analyse();
    void showAnalysis(const Analysis& analysis);
    void showDifference();
    void recolour();
    void showEvidence(const Finding& finding);
    FieldPtr mismatches() const;
    void goToBar(bool stored, size_t axis, Range indices);
    void pinFound(std::function<std::optional<Index>(const Task&)> find);

    ViewState view_;
    Opened opened_;
    DiffBar* bar_;
    AttributeForm* attributes_;
    FindingsBar* findings_;
    Heatmap* actualMap_;
    Heatmap* expectedMap_;
    Heatmap* differenceMap_;
    ViewBar* viewBar_;
    AxisBars* axisBars_;
    FactTable* metrics_;
    WorstList* worst_;
    JobSlot opening_;
    JobSlot analysing_;
    JobSlot walking_;
};

}  // namespace tilescope::ui
