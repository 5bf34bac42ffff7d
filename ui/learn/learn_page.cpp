#include "ui/learn/learn_page.h"

#include <QApplication>

#include "ui/learn/handout.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"

namespace tilescope::ui {
namespace {

constexpr size_t kMostKeysInOneRow = 6;

/// A step's text is about its own labels and colours.
void dropLooks(SceneKeys& typed) {
    for (const char* key : {"label", "colour"}) typed.erase(key);
}

size_t sandboxNumber() {
    return builtInLessons().size() - 1;
}

}  // namespace

LearnPage::LearnPage(Workspace& workspace, Preferences& preferences)
    : PicturePage(workspace.machine()),
      place_(workspace.notes().lesson),
      contents_(new QWidget),
      list_(new QListWidget),
      title_(new ElidedLabel),
      readout_(new ElidedLabel),
      position_(plainLabel()),
      text_(plainLabel()),
      remark_(new MessageBar("remark")),
      code_(new CodePane),
      stages_(new Stages),
      keys_(new KeyBar(preferences.layouts)),
      footer_(new QWidget),
      another_(button("draw another", tr("Another Question"), tr("Draw one of the same kind at random"),
                      [this] {
                          drawn_ = shown_.scene->drawn(random_);
                          showScene();
                      })),
      try_(button("try it", tr("Try It on My Tensor"), {},
                  [this] { Q_EMIT tryAsked(lesson().steps.front().shown(typed()).scene); })),
      back_(button("back", tr("Back"), "[", [this] { turn(-1); })),
      next_(button("next step", tr("Next"), "]", [this] { turn(1); })) {
    setObjectName("learn");
    assemble();
    connect(list_, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0 && static_cast<size_t>(row) != place_.number) showStep(row, 0);
    });
    for (Stage* stage : stages_->all()) {
        connect(stage, &Stage::readoutChanged, this, [this, stage](const QStringList& lines) {
            if (stage == &stages_->current()) setReadout(lines);
        });
        connect(stage, &Stage::stateChanged, this, &PicturePage::stateChanged);
        // Queued, since a right answer presents the stage anew.
        connect(stage, &Stage::answered, this, &LearnPage::judge, Qt::QueuedConnection);
        if (const Player* player = stage->player())
            connect(player, &Player::moved, this, [this] { code_->light(stages_->phase()); });
    }
    connect(this, &PicturePage::readoutChanged, this,
            [this] { readout_->setFullText(isProjecting_ ? readout().value(0) : QString()); });
    connect(keys_, &KeyBar::edited, this, &LearnPage::edit);
    connect(keys_, &KeyBar::refused, this,
            [this](const QString& reason) { remark_->say(reason, MessageBar::Tone::Bad); });
    connect(keys_, &KeyBar::resetAsked, this, [this] {
        place_.typed.erase(place_.number);
        showScene();
    });
    setProjecting(false);
}

void LearnPage::assemble() {
    list_->setObjectName("lessons");
    list_->setFrameShape(QFrame::NoFrame);
    list_->setSpacing(2);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->viewport()->setBackgroundRole(QPalette::Window);
    contents_->setFixedWidth(fontMetrics().horizontalAdvance('0') * 23 + 16);
    auto* left = box<QVBoxLayout>(contents_, 6, 8);
    left->addWidget(list_, 1);
    left->addWidget(button("projector", tr("Projector Mode"), "F11", [this] { Q_EMIT projectorAsked(); }));

    text_->setObjectName("lesson text");
    text_->setWordWrap(true);
    text_->setAlignment(Qt::AlignTop);
    text_->setMinimumWidth(1);
    position_->setForegroundRole(QPalette::PlaceholderText);
    auto* heading = box<QHBoxLayout>(nullptr, 8);
    heading->addWidget(title_, 1);
    heading->addWidget(readout_, 2);
    heading->addWidget(position_);
    auto* words = box<QVBoxLayout>(nullptr, 2);
    words->setContentsMargins(10, 4, 4, 0);
    words->addLayout(heading);
    words->addWidget(text_, 1);
    words->addWidget(remark_);
    auto* header = box<QHBoxLayout>(nullptr, 8);
    header->addLayout(words, 11);
    header->addWidget(code_, 9, Qt::AlignTop);

    auto* controls = box<QHBoxLayout>(nullptr, 6);
    for (const Stage* stage : stages_->all()) controls->addWidget(stage->controls(), 100, Qt::AlignBottom);
    controls->addStretch(1);
    for (QPushButton* control : {another_, try_, back_, next_}) controls->addWidget(control, 0, Qt::AlignBottom);
    rows_ = box<QHBoxLayout>(footer_, 6);
    footer_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    stages_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    rows_->setContentsMargins(10, 3, 10, 3);
    rows_->addWidget(keys_);
    rows_->addLayout(controls, 1);

    auto* right = box<QVBoxLayout>(nullptr, 0);
    right->addWidget(notice());
    right->addLayout(header);
    right->addWidget(rule(Qt::Horizontal));
    right->addWidget(stages_, 1);
    right->addWidget(footer_);
    auto* layout = box<QHBoxLayout>(this, 0);
    layout->addWidget(contents_);
    layout->addWidget(rule(Qt::Vertical));
    layout->addLayout(right, 1);
}

void LearnPage::showEvent(QShowEvent* /*event*/) {
    if (shown_.scene) return;
    const LessonPlace wanted = place_;
    showStep(wanted.number, wanted.step);
    if (wanted.file.empty()) return;
    openLesson(wanted.file, wanted.step);
    if (wanted.number <= sandboxNumber()) showStep(wanted.number, wanted.step);
}

void LearnPage::listLessons() {
    if (lessons_.empty()) lessons_ = translatedLessons();
    const QSignalBlocker quiet(list_);
    for (size_t number = list_->count(); number < lessons_.size(); ++number) {
        const QString title = qs(lessons_[number].title);
        const QString place = QString::number(number + 1).rightJustified(2, u'\u2007');  // A space as wide as a digit.
        list_->addItem(number < sandboxNumber() ? place + "   " + title : title);
    }
}

void LearnPage::openSandbox() {
    showStep(sandboxNumber(), 0);
    if (auto* shape = keys_->findChild<QLineEdit*>("lesson shape"); shape->isVisible()) {
        shape->setFocus();
        shape->selectAll();
    }
}

void LearnPage::openLesson(const Path& file, size_t step) {
    listLessons();
    try {
        const Lesson own = Lesson::read(file);
        const size_t number = sandboxNumber() + 1;
        lessons_.resize(number);
        lessons_.push_back(own);
        const QSignalBlocker quiet(list_);
        delete list_->item(static_cast<int>(number));
        if (std::exchange(place_.file, file) != file) place_.typed.erase(number);
        notice()->hide();
        showStep(number, step);
    } catch (const Error& error) {
        say(problem_ = wordsOf(error.problem()), MessageBar::Tone::Bad);
    }
}

void LearnPage::reload() {
    if (!place_.file.empty()) openLesson(Path(place_.file), place_.number > sandboxNumber() ? place_.step : 0);
}

void LearnPage::showStep(size_t lesson, size_t step) {
    listLessons();
    // A session may come from a release with other lessons.
    if (lesson >= lessons_.size()) lesson = step = 0;
    if (step >= lessons_[lesson].steps.size()) step = 0;
    if (lesson == place_.number && step != place_.step && place_.typed.contains(lesson))
        dropLooks(place_.typed[lesson]);
    place_.number = lesson;
    place_.step = step;
    problem_.clear();
    drawn_.clear();
    list_->setCurrentRow(static_cast<int>(lesson));
    title_->setFullText(qs(lessons_[lesson].title));
    const size_t steps = lessons_[lesson].steps.size();
    position_->setText(steps > 1 ? tr("%1 of %2").arg(step + 1).arg(steps) : QString());
    back_->setEnabled(lesson + step > 0);
    next_->setEnabled(step + 1 < steps || lesson + 1 < lessons_.size());
    // A field that hides would hand the keys to the next one, where [ and ] would be typed.
    if (!list_->hasFocus()) setFocus();
    showScene();
}

SceneKeys LearnPage::typed() const {
    return place_.typed.contains(place_.number) ? place_.typed.at(place_.number) : SceneKeys();
}

void LearnPage::edit(const std::string& key, const std::string& text) {
    SceneKeys& keys = place_.typed[place_.number];
    keys[key] = text;
    if (text.empty()) keys.erase(key);
    drawn_.clear();
    showScene();
}

void LearnPage::showScene() {
    shown_ = lesson().steps[place_.step].shown(typed(), drawn_);
    isAnswered_ = false;
    text_->setText(qs(shown_.text));
    remark_->say(
        shown_.refusal.empty() ? QString() : tr("This step shows its own example. %1.").arg(wordsOf(shown_.refusal)),
        MessageBar::Tone::Caution);
    showControls();
}

void LearnPage::showControls() {
    setReadout({});
    const Stage& current = stages_->present(shown_.scene, conceals());
    code_->present(visibleCode(shown_.code, conceals()));
    code_->light(stages_->phase());
    for (const Stage* stage : stages_->all())
        stage->controls()->setVisible(stage == &current && (stage->player() == nullptr) == conceals());
    const bool isSandbox = place_.number == sandboxNumber();
    another_->setVisible(shown_.scene->answer().has_value());
    try_->setVisible(place_.step + 1 == lesson().steps.size() && !isProjecting_);

    SceneKeys fields;
    const SceneKeys own = typed();
    for (const std::string& key : lesson().editable) {
        const bool isKept = lesson().steps[place_.step].keepsShape && (key == "shape" || key == "dtype");
        const bool tells = conceals() && (key == "label" || key == "colour");
        // What was refused stays in its field, to be put right.
        if (!shown_.refusal.empty() && own.contains(key)) fields[key] = own.at(key);
        if (shown_.scene->keys().contains(key) && !isKept && !tells) fields.emplace(key, shown_.scene->keys().at(key));
    }
    keys_->present(fields, !own.empty());
    keys_->setVisible(!isProjecting_ || isSandbox);
    rows_->setDirection(fields.size() > kMostKeysInOneRow ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    Q_EMIT stateChanged();
}

void LearnPage::judge(const std::optional<Index>& answer) {
    if (!conceals()) return;
    isAnswered_ = answer == shown_.scene->answer();
    remark_->say(qs(shown_.scene->remarkOn(answer)), isAnswered_ ? MessageBar::Tone::Good : MessageBar::Tone::Bad);
    if (isAnswered_) showControls();
}

void LearnPage::turn(int by) {
    if (!(by > 0 ? next_ : back_)->isEnabled()) return;
    if (by > 0 && place_.step + 1 == lesson().steps.size()) return showStep(place_.number + 1, 0);
    if (by < 0 && place_.step == 0) return showStep(place_.number - 1, lessons_[place_.number - 1].steps.size() - 1);
    showStep(place_.number, place_.step + by);
}

void LearnPage::setProjecting(bool projecting) {
    isProjecting_ = projecting;
    Theme::scalePictureText(projecting ? 1.5 : 1);
    const auto sized = [&](QFont font, double usual, double projected) {
        font.setPointSizeF(QApplication::font().pointSizeF() * (projecting ? projected : usual));
        return font;
    };
    title_->setFont(sized(boldFont(), 1.4, 1.6));
    QFont literal = QApplication::font();
    literal.setStyleStrategy(QFont::PreferNoShaping);  // Or "->" would show as an arrow, which nobody can type.
    text_->setFont(sized(literal, 1.15, 1.45));
    for (QWidget* part : std::initializer_list<QWidget*>{readout_, position_, remark_})
        part->setFont(sized(QApplication::font(), 1, 1.25));
    code_->setSize(sized(fixedFont(), 0.92, 1.15), 8);
    contents_->setVisible(!projecting);
    readout_->setVisible(projecting);
    for (Heatmap* heatmap : findChildren<Heatmap*>()) heatmap->applyTheme();
    for (QWidget* part : stages_->findChildren<QWidget*>()) {
        if (auto* caption = dynamic_cast<Caption*>(part)) caption->applyFont();
    }
    findChild<MemoryStrip*>()->updateGeometry();
    if (shown_.scene) showControls();
}

void LearnPage::togglePlayback() {
    if (Player* player = stages_->current().player()) player->togglePlayback();
}

void LearnPage::exportAnimation(const Path& path) {
    if (const auto* view = qobject_cast<ConvolutionView*>(&stages_->current()))
        return publisher().writeAnimation(view->copyOffScreen(kAnimationSize), path);
    const auto stages = std::make_shared<Stages>();
    Stage::goOffScreen(*stages, kAnimationSize);
    // The last of the lit lines, so that all frames have one height.
    const auto litLine = [stages, code = shown_.code] {
        const auto line = std::ranges::find(code.rbegin(), code.rend(), stages->phase(), &CodeLine::phase);
        return Paragraphs{{line == code.rend() ? " " : codeText({*line}, 120).trimmed(), Paragraph::Style::Code}};
    };
    publisher().writeAnimation({stages, &stages->present(shown_.scene, false)}, path, litLine);
}

void LearnPage::exportHandout(const Path& path, bool withAnswers) {
    if (!publisher().accepts(path, ".pdf")) return;
    SceneKeys keys = typed();
    std::vector<ShownStep> steps;
    dropLooks(keys);
    for (const LessonStep& step : lesson().steps)
        steps.push_back(steps.size() == place_.step ? shown_ : step.shown(keys));
    publisher().writeShots(handoutOf(qs(lesson().title), std::move(steps), withAnswers, path), path);
}

}  // namespace tilescope::ui
