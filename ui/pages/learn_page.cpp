#include "ui/pages/learn_page.h"

#include <QApplication>

#include "core/img2col/presets.h"
#include "core/session/exports.h"
#include "ui/heatmap/picture_export.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"

namespace tilescope::ui {

LearnPage::LearnPage(Workspace& outer)
    : PicturePage(outer.machine()),
      lesson_(outer.notes().lessonStep.first),
      step_(outer.notes().lessonStep.second),
      contents_(new QWidget),
      list_(new QListWidget),
      sheet_(new QWidget),
      title_(plainLabel()),
      text_(plainLabel()),
      position_(plainLabel()),
      remark_(new MessageBar("remark")),
      back_(button("back", tr("Back"), "[", [this] { turn(-1); })),
      next_(button("next step", tr("Next"), "]", [this] { turn(1); })),
      try_(button("try it", tr("Try It on My Tensor"), {},
                  [this] { Q_EMIT tryAsked(lessons()[lesson_].steps.front().scene); })),
      stages_(new QStackedWidget),
      layout_(new LayoutStage(workspace_.session())),
      convolution_(new ConvolutionView(workspace_.session())),
      diff_(new DiffPage(workspace_, preferences_)) {
    // A session may come from a release with other lessons.
    if (lesson_ >= lessons().size() || step_ >= lessons()[lesson_].steps.size()) lesson_ = step_ = 0;
    setObjectName("learn");
    list_->setObjectName("lessons");
    list_->setFrameShape(QFrame::NoFrame);
    list_->setSpacing(2);
    list_->viewport()->setBackgroundRole(QPalette::Window);
    for (const Lesson& lesson : lessons())
        list_->addItem(QString("%1   %2").arg(list_->count() + 1).arg(lesson.title()));
    contents_->setFixedWidth(list_->sizeHintForColumn(0) + 44);
    auto* left = box<QVBoxLayout>(contents_, 6, 8);
    left->addWidget(list_, 1);
    left->addWidget(button("projector", tr("Projector Mode"), "F11", [this] { Q_EMIT projectorAsked(); }));

    text_->setObjectName("lesson text");
    text_->setWordWrap(true);
    text_->setAlignment(Qt::AlignTop);
    position_->setForegroundRole(QPalette::PlaceholderText);
    auto* heading = box<QHBoxLayout>(nullptr, 8);
    heading->addWidget(title_);
    heading->addWidget(position_);
    heading->addStretch();
    for (QPushButton* control : {try_, back_, next_}) heading->addWidget(control);
    auto* words = box<QVBoxLayout>(nullptr, 4, 10);
    words->addLayout(heading);
    words->addWidget(text_);
    for (QWidget* stage : std::initializer_list<QWidget*>{layout_, convolution_, diff_}) stages_->addWidget(stage);
    auto* sheet = box<QVBoxLayout>(sheet_, 0);
    fillWith(sheet_, QPalette::Window);
    sheet->addLayout(words);
    sheet->addWidget(rule(Qt::Horizontal));
    sheet->addWidget(stages_, 1);
    sheet->addWidget(remark_);
    auto* right = box<QVBoxLayout>(nullptr, 0);
    right->addWidget(notice());
    right->addWidget(sheet_, 1);
    auto* layout = box<QHBoxLayout>(this, 0);
    layout->addWidget(contents_);
    layout->addWidget(rule(Qt::Vertical));
    layout->addLayout(right, 1);

    connect(list_, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0 && static_cast<size_t>(row) != lesson_) showStep(row, 0);
    });
    connect(layout_, &LayoutStage::readoutChanged, this, &LearnPage::setReadout);
    connect(convolution_, &ConvolutionView::readoutChanged, this, &LearnPage::setReadout);
    connect(diff_, &PicturePage::readoutChanged, this, [this] { setReadout(diff_->readout()); });
    connect(diff_, &PicturePage::stateChanged, this, &PicturePage::stateChanged);
    connect(layout_, &LayoutStage::remarked, this, [this](const QString& text, std::optional<bool> right) {
        using enum MessageBar::Tone;
        remark_->say(text, right ? (*right ? Good : Bad) : Caution);
    });
    setProjecting(false);
}

LearnPage::~LearnPage() {
    delete diff_;  // Before the workspace that it uses.
}

void LearnPage::showEvent(QShowEvent* /*event*/) {
    if (text_->text().isEmpty()) showStep(lesson_, step_);
}

void LearnPage::showStep(size_t lesson, size_t step) {
    lesson_ = lesson;
    step_ = step;
    const Lesson& shown = lessons()[lesson];
    const Scene& scene = shown.steps[step].scene;
    list_->setCurrentRow(static_cast<int>(lesson));
    title_->setText(shown.title());
    position_->setText(tr("%1 of %2").arg(step + 1).arg(shown.steps.size()));
    text_->setText(shown.steps[step].text());
    const bool last = step + 1 == shown.steps.size();
    back_->setEnabled(lesson + step > 0);
    next_->setEnabled(!last || lesson + 1 < lessons().size());
    try_->setVisible(last);
    remark_->hide();
    staging_.drop();
    setReadout({});
    switch (scene.kind) {
        case Scene::Kind::Img2col: showConvolution(scene); break;
        case Scene::Kind::Diff: showFault(scene); break;
        default: showStage(layout_); layout_->present(scene);
    }
    Q_EMIT stateChanged();
}

void LearnPage::showStage(QWidget* stage) {
    // The stack would hand the keys to the new stage's first field, where [ and ] would be typed.
    if (!list_->hasFocus()) setFocus();
    stages_->setCurrentWidget(stage);
}

void LearnPage::showConvolution(const Scene& scene) {
    staging_.ask(workspace_.session(), requests::OpenOperands{scene.layout.shape()},
                 [this, scene](const ConvolutionOperands& operands) {
                     staging_.ask(
                         workspace_.session(),
                         requests::Convolve{operands.input.value().elements, sampleOptions(), {}, scene.withFilter},
                         [this, scene](const Convolved& convolution) { presentConvolution(scene, convolution); });
                 });
}

void LearnPage::presentConvolution(const Scene& scene, const Convolved& convolution) {
    const Index mark = scene.mark.value_or(Index(4));
    showStage(convolution_);
    convolution_->setStored(scene.asStored);
    convolution_->present(convolution, Colouring{{{1, 9}}});
    const Spatial<Slide>& slides = convolution.geometry->options().slides;
    convolution_->goTo(scene.sweep.value_or(SweepUnit::Window),
                       {convolution.geometry->rowShape().offsetOf({0, 0, mark[2], mark[3]}), 0});
    if (!scene.sweep)
        convolution_->showCopies({mark[0], mark[1], 0, mark[2] + slides[1].before, mark[3] + slides[2].before});
}

void LearnPage::showFault(const Scene& scene) {
    staging_.ask(
        workspace_.session(),
        requests::WriteExample{requests::WriteExample::Fault{scene.fault, scene.dtype, scene.layout}},
        [this, scene](const Example& example) {
            diff_->setViewKind(scene.asStored ? SpaceKind::Stored : Space::bestLogicalKind(scene.layout));
            workspace_.choose(example.actual, example.expected);
            showStage(diff_);
        },
        [this](const QString& problem) { say(problem, MessageBar::Tone::Bad); });
}

void LearnPage::turn(int by) {
    if (!(by > 0 ? next_ : back_)->isEnabled()) return;
    if (by > 0 && step_ + 1 == lessons()[lesson_].steps.size()) return showStep(lesson_ + 1, 0);
    if (by < 0 && step_ == 0) return showStep(lesson_ - 1, lessons()[lesson_ - 1].steps.size() - 1);
    showStep(lesson_, step_ + by);
}

void LearnPage::setProjecting(bool projecting) {
    const double scale = projecting ? 1.5 : 1;
    Theme::scalePictureText(scale);
    const auto sized = [&](double factor, QFont::Weight weight) {
        QFont font = QApplication::font();
        font.setPointSizeF(font.pointSizeF() * factor * scale);
        font.setWeight(weight);
        return font;
    };
    title_->setFont(sized(1.5, QFont::DemiBold));
    text_->setFont(sized(1.2, QFont::Normal));
    text_->setMinimumHeight(2 * text_->fontMetrics().lineSpacing());
    for (QWidget* part : std::initializer_list<QWidget*>{position_, remark_, back_, next_, try_, layout_, convolution_})
        part->setFont(sized(1, QFont::Normal));
    for (const QWidget* stage : std::initializer_list<QWidget*>{layout_, convolution_}) {
        for (QLabel* label : stage->findChildren<QLabel*>()) {
            if (label->foregroundRole() == QPalette::PlaceholderText) label->setFont(smallFont());
        }
    }
    contents_->setVisible(!projecting);
    for (Heatmap* heatmap : findChildren<Heatmap*>()) heatmap->applyTheme();
    findChild<MemoryStrip*>()->updateGeometry();
}

void LearnPage::togglePlayback() {
    if (stages_->currentWidget() == layout_) layout_->togglePlayback();
    if (stages_->currentWidget() == convolution_) convolution_->sweep().togglePlayback();
}

std::function<void()> LearnPage::picture(const Path& path) {
    return exportPicture(*sheet_, path);
}

}  // namespace tilescope::ui
