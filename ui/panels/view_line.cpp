#include "ui/panels/view_line.h"

#include "ui/panels/saved_menu.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {
namespace {

using namespace std::chrono_literals;

constexpr auto kBetweenKeys = 40ms;
/// Nobody wants to hear of an open bracket while they are still typing.
constexpr auto kBeforeComplaining = 700ms;

}  // namespace

ViewLine::ViewLine(const char* name, SessionPtr session, const QString& caption, SavedTexts& views)
    : session_(std::move(session)),
      view_(new QLineEdit),
      axes_(lineEdit("axis names", 11, {})),
      trying_(tr("Trying the view")) {
    setObjectName(name);
    view_->setObjectName("view");
    view_->setAccessibleName(caption);
    view_->setFont(fixedFont());
    // A finding's list of indices can be longer than a field takes by default.
    view_->setMaxLength(1 << 20);
    view_->setPlaceholderText(tr("a line of NumPy, such as x[:8].T"));
    axes_->setAccessibleName(tr("Names of the axes"));
    axes_->setPlaceholderText(tr("axis names"));
    axes_->setToolTip(tr("As B,S,N,D. Two sides with the same names meet by name."));
    auto* layout = box<QHBoxLayout>(this, 5);
    layout->addWidget(captionLabel(caption));
    layout->addWidget(view_, 1);
    layout->addWidget(axes_);

    for (QTimer* timer : {&typing_, &pause_}) timer->setSingleShot(true);
    typing_.callOnTimeout([this] { tryTyped(); });
    pause_.callOnTimeout([this] { showProblem(); });
    for (const QLineEdit* field : {view_, axes_}) {
        connect(field, &QLineEdit::textEdited, this, [this] {
            trying_.drop();
            setProblem({});
            typing_.start(kBetweenKeys);
            pause_.start(kBeforeComplaining);
        });
        connect(field, &QLineEdit::editingFinished, this, [this] {
            pause_.stop();
            if (typing_.isActive()) tryTyped();
            showProblem();
        });
    }
    connect(new SavedMenu(view_, views), &SavedMenu::chosen, this, [this](const QString& text) {
        view_->setText(text);
        tryTyped();
    });
}

void ViewLine::present(const std::optional<SourceFacts>& source, const std::optional<TensorFacts>& stored) {
    const ReadOptions options = source ? source->options : ReadOptions();
    const bool isOwnEcho =
        source && source_ && source->name == source_->name && options.view == sent_.view && options.axes == sent_.axes;
    source_ = source;
    stored_ = stored;
    setEnabled(source.has_value());
    // What did not fit the last reading may fit this one.
    if (isOwnEcho && !problem_.isEmpty()) tryTyped();
    if (isOwnEcho) return;
    sent_ = options;
    typing_.stop();
    trying_.drop();
    view_->setText(options.view ? qs(options.view->text()) : QString());
    axes_->setText(options.axes ? qs(options.axes->text()) : QString());
    setProblem({});
}

void ViewLine::startTyping() {
    if (view_->text().isEmpty()) view_->setText("x");
    view_->setFocus();
    view_->end(false);
}

void ViewLine::tryTyped() {
    typing_.stop();
    if (!source_) return;
    trying_.drop();
    ReadOptions options = source_->options;
    const std::string view = view_->text().trimmed().toStdString();
    const std::string axes = axes_->text().trimmed().toStdString();
    try {
        options.view = view.empty() || view == "x" ? std::nullopt : std::optional(Expression::parse(view));
        options.axes = axes.empty() ? std::nullopt : std::optional(Axes::parse(axes));
    } catch (const Error& error) {
        return setProblem(wordsOf(error.problem()));
    }
    const auto take = [this, options](const Problem& problem) {
        setProblem(wordsOf(problem));
        if (!problem.empty() || (options.view == sent_.view && options.axes == sent_.axes)) return;
        sent_ = options;
        Q_EMIT edited(options);
    };
    if (!stored_) return take({});
    trying_.ask(session_, requests::TryView{source_->held, stored_->elements, options}, take,
                [this](const QString& problem) { setProblem(problem); });
}

void ViewLine::setProblem(const QString& problem) {
    problem_ = problem;
    if (problem.isEmpty() || !pause_.isActive()) showProblem();
}

void ViewLine::showProblem() {
    if (note_) note_->hide();
    if (problem_.isEmpty() || !isVisible()) return;
    if (!note_) {
        note_ = plainLabel();
        note_->setObjectName("view problem");
        note_->setParent(window());
        connect(this, &QObject::destroyed, note_, &QObject::deleteLater);
        note_->setWordWrap(true);
        note_->setMargin(7);
        note_->setFrameShape(QFrame::Box);
        fillWith(note_, QPalette::Window);
    }
    tint(note_, QPalette::WindowText, Theme::current().caution);
    note_->setText(tr("Not applied: %1").arg(problem_));
    const int room = std::min(width() - view_->x(), note_->fontMetrics().horizontalAdvance(note_->text()) + 24);
    note_->setGeometry(
        {view_->mapTo(window(), QPoint(0, view_->height() + 2)), QSize(room, note_->heightForWidth(room))});
    note_->show();
    note_->raise();
}

void ViewLine::hideEvent(QHideEvent* /*event*/) {
    if (note_) note_->hide();
}

void ViewLine::resizeEvent(QResizeEvent* /*event*/) {
    showProblem();
}

}  // namespace tilescope::ui
