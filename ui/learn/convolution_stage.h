#pragma once

#include "core/lesson/convolution_scene.h"
#include "ui/img2col/convolution_view.h"

namespace tilescope::ui {

/// The pictures of the Img2col page, for a lesson's made-up input.
class ConvolutionStage : public ConvolutionView {
public:
    explicit ConvolutionStage(const SessionPtr& session) : ConvolutionView(session), session_(session) {}

    void presentScene(const std::shared_ptr<const ConvolutionScene>& scene);

private:
    bool isBusy() const override { return staging_.busy() || ConvolutionView::isBusy(); }
    void goToMark(const ConvolutionScene& scene);

    SessionPtr session_;
    JobSlot staging_;
};

}  // namespace tilescope::ui
