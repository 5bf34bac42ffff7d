#include "ui/learn/fault_stage.h"

#include "core/session/exports.h"

namespace tilescope::ui {

FaultStage::FaultStage() : diff_(new DiffPage(workspace_, preferences_)), choices_(new QWidget(this)) {
    box<QVBoxLayout>(this, 0)->addWidget(diff_);
    choices_->hide();
    auto* row = box<QHBoxLayout>(choices_, 6);
    for (int64_t number = 0; const QString& name : faultNames()) {
        row->addWidget(button("fault choice", name, {}, [this, number] { Q_EMIT answered(Index{number}); }));
        ++number;
    }
    row->addStretch();
    connect(diff_, &PicturePage::readoutChanged, this, [this] { Q_EMIT readoutChanged(diff_->readout()); });
    connect(diff_, &PicturePage::stateChanged, this, &FaultStage::stateChanged);
}

FaultStage::~FaultStage() {
    delete diff_;  // Before the workspace that it uses.
}

QStringList FaultStage::faultNames() {
    return {tr("Wrong C0"), tr("Lost Tail Block"), tr("Dirty Padding"), tr("Tiles Read as ND")};
}

void FaultStage::present(const std::shared_ptr<const FaultScene>& scene, bool conceals) {
    problem_.clear();
    diff_->showBare(conceals);
    staging_.ask(
        workspace_.session(),
        requests::WriteExample{requests::WriteExample::Fault{scene->fault(), scene->dtype(), scene->layout()}},
        [this, scene](const Example& example) {
            // Padding shows only in the storage.
            diff_->setViewKind(scene->fault() == ExampleFault::DirtyPadding ? SpaceKind::Stored
                                                                            : Space::bestLogicalKind(scene->layout()));
            workspace_.choose(example.actual, example.expected);
        },
        [this](const QString& problem) { diff_->say(problem_ = problem, MessageBar::Tone::Bad); });
}

bool FaultStage::isBusy() const {
    if (staging_.busy() || diff_->isBusy()) return true;
    throwIfAny((problem_.isEmpty() ? diff_->problem() : problem_).toStdString());
    return false;
}

}  // namespace tilescope::ui
