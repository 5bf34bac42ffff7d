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
    if (const auto layout = std::dynamic_pointer_cast<const LayoutScene>(scene)) {
        layout_->present(layout, conceals);
        setCurrentWidget(layout_);
    } else if (const auto board = std::dynamic_pointer_cast<const BoardScene>(scene)) {
        board_->present(board, conceals);
        setCurrentWidget(board_);
    } else if (const auto fault = std::dynamic_pointer_cast<const FaultScene>(scene)) {
        fault_->present(fault, conceals);
        setCurrentWidget(fault_);
    } else {
        convolution_->presentScene(std::static_pointer_cast<const ConvolutionScene>(scene));
        setCurrentWidget(convolution_);
    }
    return current();
}

}  // namespace tilescope::ui
