#pragma once

#include "ui/pages/opened_pair.h"
#include "ui/pages/tensor_page.h"
#include "ui/panels/attribute_form.h"
#include "ui/panels/diff_bar.h"
#include "ui/panels/findings_bar.h"
#include "ui/panels/guess_panel.h"
#include "ui/panels/kernel_bar.h"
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
    void stepToMismatch(Direction direction);
    void goToWorst();
    ViewLine& viewLine() const override { return sides_->viewLine(activeSide()); }
    bool showsOwnPair() const { return opened_.isOwn && !opened_.lineup.viewed.empty(); }
    void askToExportReport();
    void nextKind() { bar_->nextKind(); }
    void setViewKind(SpaceKind kind) { view_.setKind(kind); }
    /// Shows expected in actual's place.
    void blink(bool on) { actualMap_->standInFor(on ? expectedMap_ : nullptr); }

    /// As the user has typed it.
    const ToleranceOptions& typedTolerance() const { return bar_->tolerance(); }
    void setTolerance(const ToleranceOptions& tolerance) { bar_->setTolerance(tolerance); }

    KernelBar& kernelBar() const { return *kernel_; }

signals:
    void toleranceEdited();

private:
    void load() override;
    std::vector<Side> sides() const override;
    size_t activeSide() const override {
        return &activeHeatmap() == expectedMap_ || &activeHeatmap() == apartMap_ ? 1 : 0;
    }
    void keepOnly(const Box& logical) override;
    std::vector<Heatmap*> lineHeatmaps() const override {
        return opened_.lineup.pair ? std::vector{actualMap_, expectedMap_} : TensorPage::lineHeatmaps();
    }
    std::optional<Tolerance> tolerance() const override;
    ArrayPtr leeway() const override { return opened_.lineup.pair ? opened_.lineup.pair->leeway : nullptr; }

    QString remarkOn(const Index& element) const override;

    ToleranceOptions toleranceOptions() const;
    KernelOptions kernelOptions() const;
    CheckOptions checkOptions() const;
    void connectAttributes();
    void present(OpenedPair opened);
    void showSides();
    void setOptions(size_t side, const ReadOptions& options);
    void offerGuesses();
    QString reasonForNoPair() const;
    void analyse();
    void showAnalysis(const PairAnalysis& analysis);
    void showFindings(Findings findings);
    void showDifference();
    void recolour();
    void mend(const Finding& finding);
    void showEvidence(const Finding& finding);
    ArrayPtr mismatches() const;
    void goToBar(bool stored, size_t axis, Range indices);
    void pinFound(std::function<std::optional<Index>(const Task&)> find);

    ViewState view_;
    ViewState apartView_;  ///< Of the expected side, while its shape is another.
    OpenedPair opened_;
    ArrayPtr mistaken_;           ///< What its heatmap shows.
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
    FactTable* metrics_;
    WorstList* worst_;
    JobSlot opening_;
    JobSlot analysing_;
    JobSlot walking_;
};

}  // namespace tilescope::ui
