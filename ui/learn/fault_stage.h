#pragma once

#include "core/lesson/fault_scene.h"
#include "ui/figure/stage.h"
#include "ui/pages/diff_page.h"

namespace tilescope::ui {

/// The real Diff page on a made-up fault, with a button for each fault that it might be.
class FaultStage : public Stage {
    Q_OBJECT

public:
    FaultStage();
    ~FaultStage() override;

    /// In the order of ExampleFault.
    static QStringList faultNames();
    void present(const std::shared_ptr<const FaultScene>& scene, bool conceals);
    QWidget* controls() const override { return choices_; }
    Paragraphs heading() const override { return diff_->heading(); }

private:
    bool isBusy() const override;

    // Lessons need no server, and leave the user's own files and choices alone.
    Workspace workspace_;
    Preferences preferences_{.showsSidePanel = false};
    DiffPage* diff_;
    QWidget* choices_;
    QString problem_;
    JobSlot staging_;
};

}  // namespace tilescope::ui
