#pragma once

#include "ui/pages/tensor_page.h"
#include "ui/panels/guess_panel.h"
#include "ui/panels/read_bar.h"
#include "ui/panels/target_bar.h"
#include "ui/support/text.h"

namespace tilescope::ui {

/// One tensor as it is stored, beside what it would become.
class InspectPage : public TensorPage {
    Q_OBJECT

public:
    InspectPage(Workspace& workspace, Preferences& preferences);

    QString problem() const override {
        return targetProblem_.empty() ? TensorPage::problem() : qs(targetProblem_.text());
    }
    QString commandLine() const override;
    bool canExport() const { return target_.has_value(); }
    bool hasSeveralTensors() const { return opened_.source && opened_.source->hasSiblings; }
    /// Asks where to, and converts the tensor or all those of its file.
    void askToExport(bool wholeFile);
    /// The same for all the tensors in and below a folder.
    void askToExportFolder(const Path& folder);
    TargetBar& targetBar() const { return *targetBar_; }
    ViewLine& viewLine() const override { return *viewLine_; }
    void toggleColourByOrigin() { byOrigin_->toggle(); }

private:
    void load() override;
    std::vector<Side> sides() const override;
    size_t activeSide() const override { return &activeHeatmap() == targetMap_ ? 1 : 0; }
    void keepOnly(const Box& logical) override;
    void arrangeBars() override;

    void present(OpenedTensor opened);
    void showSummary(const Summaries& summaries);
    void showSource();
    bool showsTarget() const;
    void showTarget();
    void recolour();
    const TargetOptions& target() const { return workspace().document().target; }

    ViewState sourceView_;
    ViewState targetView_;
    OpenedTensor opened_;
    std::optional<TensorFacts> target_;
    Problem targetProblem_;
    ReadBar* readBar_;
    ViewLine* viewLine_;
    GuessPanel* guesses_;
    TargetBar* targetBar_;
    Heatmap* sourceMap_;
    Heatmap* targetMap_;
    ViewBar* sourceBar_;
    ViewBar* targetViewBar_;
    QGridLayout* panes_;
    QCheckBox* byOrigin_;
    FactTable* statistics_;
    JobSlot opening_;
    JobSlot summarizing_;
};

}  // namespace tilescope::ui
