#pragma once

#include <QStackedWidget>

#include "ui/learn/board_stage.h"
#include "ui/learn/convolution_stage.h"
#include "ui/learn/fault_stage.h"
#include "ui/learn/layout_stage.h"

namespace tilescope::ui {

/// A stage for each kind of scene, of which one is shown.
class Stages : public QStackedWidget {
public:
    Stages();

    /// With `conceals`, a question keeps its answer to itself, and takes clicks for answers.
    Stage& present(const ScenePtr& scene, bool conceals);
    Stage& current() const { return *static_cast<Stage*>(currentWidget()); }
    std::array<Stage*, 4> all() const { return {layout_, board_, convolution_, fault_}; }
    Phase phase() const { return &current() == layout_ ? layout_->phase() : Phase::Compute; }

private:
    Machine here_;
    LayoutStage* layout_;
    BoardStage* board_;
    ConvolutionStage* convolution_;
    FaultStage* fault_;
};

}  // namespace tilescope::ui
