#pragma once

#include "core/session/pairs.h"
#include "ui/pages/tensor_page.h"
#include "ui/panels/attribute_form.h"
#include "ui/panels/diff_bar.h"
#include "ui/panels/findings_bar.h"
#include "ui/panels/guess_panel.h"
#include "ui/panels/kernel_bar.h"
#include "ui/panels/metric_table.h"
#include "ui/panels/sides_bar.h"
#include "ui/panels/worst_list.h"
#include "ui/plots/axis_bars.h"

namespace tilescope::ui {

/// Actual, expected and their difference under the verdict.
class DiffPage : public TensorPage {
    Q_OBJECT

public:
    DiffPage(Workspace& workspace, Preferences& preferences);

    QString commandLine() const override;
    Paragraphs heading() const override;
    bool isBusy() const { return opening_.busy() || analysing_.busy(); }
    /// For a lesson: only the verdict and the pictures, and with `conceals` nothing that names the fault.
    void showBare(bool conceals);
    void stepToMismatch(Direction direction);
    void goToWorst();
    ViewLine& viewLine() const override { return sides_->viewLine(activeSide()); }
    bool canReport() const { return opened_.isOwn && opened_.viewed && opened_.analysis.diagnosis; }
    void askToExportReport();
    void nextKind() { bar_->nextKind(); }
    void setViewKind(SpaceKind kind) { view_.setKind(kind); }
    /// Shows expected in actual's place.
    void blink(bool on) { actualMap_->standInFor(on ? expectedMap_ : nullptr); }

    KernelBar& kernelBar() const { return *kernel_; }

private:
    void load() override;
    std::vector<Side> sides() const override;
    size_t activeSide() const override {
        return &activeHeatmap() == expectedMap_ || &activeHeatmap() == apartMap_ ? 1 : 0;
    }
    void keepOnly(const Box& logical) override;
    std::vector<Heatmap*> lineHeatmaps() const override {
        return opened_.paired ? std::vector{actualMap_, expectedMap_} : TensorPage::lineHeatmaps();
    }
    std::optional<Tolerance> tolerance() const override { return opened_.analysis.tolerance; }
    Held<Pair> pair() const override { return opened_.pair; }
    std::optional<Content> errors() const override { return differenceOf(opened_.pair, DifferenceKind::Absolute); }
    void arrangeBars() override;

    QString remarkOn(const Index& element) const override;

    ToleranceOptions toleranceOptions() const;
    KernelOptions kernelOptions() const;

    void connectAttributes();
    void presentCheck(CheckedDump checked);
    void present(OpenedPair opened, const std::optional<AttributeForm::Subject>& subject = std::nullopt);
    /// What a side is, if not what its file holds.
    QString remarkOf(size_t side) const;
    void showSides();
    void setOptions(size_t side, const ReadOptions& options);
    void offerGuesses();
    QString reasonForNoPair() const;
    void analyse();
    /// Keeps the summaries and the findings that it has, unless there are new ones.
    void showAnalysis(PairAnalysis analysis);
    void showFindings();
    void showDifference();
    void recolour();
    void mend(const Finding& finding);
    void showEvidence(const Finding& finding);
    std::optional<Content> differenceOf(const Held<Pair>& pair, DifferenceKind kind) const;
    void goToBar(bool stored, size_t axis, Range indices);
    template <class Request>
    void pinFound(Request request);

    ViewState view_;
    ViewState apartView_;  ///< Of the expected side, while its shape is another.
    OpenedPair opened_;
    bool isBare_ = false;
    bool conceals_ = false;
    Held<Array> mistaken_;        ///< What its heatmap shows.
    SourceName baselinesGolden_;  ///< A baseline is for the golden that it was first used with.
    DiffBar* bar_;
    SidesBar* sides_;
    AttributeForm* attributes_;
    KernelBar* kernel_;
    FindingsBar* findings_;
    GuessPanel* guesses_;
    Heatmap* actualMap_;
    Heatmap* mistakenMap_;
    Heatmap* expectedMap_;
    Heatmap* differenceMap_;
    Heatmap* baselineMap_;
    Heatmap* apartMap_;
    ViewBar* viewBar_;
    ViewBar* apartBar_;
    AxisBars* axisBars_;
    MetricTable* metrics_;
    WorstList* worst_;
    JobSlot opening_;
    JobSlot analysing_;
    JobSlot walking_;
};

}  // namespace tilescope::ui
