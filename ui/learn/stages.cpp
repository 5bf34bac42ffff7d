#include "ui/learn/stages.h"

namespace tilescope::ui {

Stages::Stages()
    : layout_(new LayoutStage(here_.session())),
      board_(new BoardStage(here_.session())),
      convolution_(new ConvolutionStage(here_.session())),
      fault_(new FaultStage) {
    setObjectName("stages");
    for (Stage* stage : all()) addWidget(stage);
}

Stage& Stages::present(const ScenePtr& scene, bool conceals) {
    // A stage becomes the current one first, since only that one's readout is shown.
    if (const auto layout = std::dynamic_pointer_cast<const LayoutScene>(scene)) {
        setCurrentWidget(layout_);
        layout_->present(layout, conceals);
    } else if (const auto board = std::dynamic_pointer_cast<const BoardScene>(scene)) {
        setCurrentWidget(board_);
        board_->present(board, conceals);
    } else if (const auto fault = std::dynamic_pointer_cast<const FaultScene>(scene)) {
        setCurrentWidget(fault_);
        fault_->present(fault, conceals);
    } else {
        setCurrentWidget(convolution_);
        convolution_->presentScene(std::static_pointer_cast<const ConvolutionScene>(scene));
    }
    return current();
}

}  // namespace tilescope::ui
