#include "ui/learn/convolution_stage.h"

namespace tilescope::ui {

void ConvolutionStage::presentScene(const std::shared_ptr<const ConvolutionScene>& scene) {
    player()->pause();
    const auto fail = [this](const QString& problem) { showMessage(problem); };
    const auto convolve = [=, this](const ConvolutionOperands& operands) {
        if (!operands.input) throw Error(operands.problem);
        staging_.ask(
            session_, requests::Convolve{operands.input->elements, scene->geometry().options(), {}, scene->groups()},
            [this, scene, colouring = operands.colouring](const Convolved& convolution) {
                setStored(scene->isStored());
                present(convolution, colouring);
                goToMark(*scene);
                Q_EMIT stateChanged();
            },
            fail);
    };
    staging_.ask(session_, requests::OpenOperands{.sample = scene->geometry().input().shape(), .isForPictures = true},
                 convolve, fail);
}

void ConvolutionStage::goToMark(const ConvolutionScene& scene) {
    const Index& mark = scene.mark();
    if (scene.sweep())
        return goTo(*scene.sweep(), {scene.geometry().rowShape().offsetOf({mark[0], 0, mark[2], mark[3]}), 0});
    const Spatial<Slide>& slides = scene.geometry().options().slides;
    goTo(SweepUnit::Window, {});
    showCopies({mark[0], mark[1], 0, mark[2] + slides[1].before, mark[3] + slides[2].before});
}

}  // namespace tilescope::ui
