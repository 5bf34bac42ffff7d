// What a tab must know of all input, whichever widget it is for.

#include <QApplication>
#include <QKeyEvent>

#include "ui/window/main_window.h"

namespace tilescope::ui {
namespace {

/// Under X11 a field would take Ctrl+K, Ctrl+E and more for Emacs's keys. It keeps those that all users know.
bool isCommandInField(const QKeyEvent& key) {
    constexpr std::array kEditing{Qt::Key_A, Qt::Key_C, Qt::Key_V, Qt::Key_X, Qt::Key_Y, Qt::Key_Z};
    const bool isLetter = key.key() >= Qt::Key_A && key.key() <= Qt::Key_Z;
    return key.modifiers() == Qt::ControlModifier && isLetter && std::ranges::count(kEditing, key.key()) == 0;
}

}  // namespace

bool MainWindow::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::WindowDeactivate && watched == window()) diff_->blink(false);
    if (!event->isInputEvent() || !isVisible()) return false;
    auto* widget = qobject_cast<QWidget*>(watched);
    const bool isInside = isAncestorOf(widget);
    if (!isCurrent_ && isInside && (type == QEvent::MouseButtonPress || type == QEvent::Wheel)) Q_EMIT activated();
    if (!isCurrent_) return false;
    noteInput(*event);
    if (!isInside) return false;
    if (type == QEvent::KeyPress || type == QEvent::KeyRelease || type == QEvent::ShortcutOverride)
        return handleKey(*widget, *static_cast<QKeyEvent*>(event));
    const Qt::MouseButton pressed = type == QEvent::MouseButtonPress || type == QEvent::MouseButtonDblClick
                                        ? static_cast<QMouseEvent*>(event)->button()
                                        : Qt::NoButton;
    if (pressed != Qt::BackButton && pressed != Qt::ForwardButton) return false;
    goThroughHistory(pressed == Qt::BackButton ? -1 : 1);
    return true;
}

bool MainWindow::handleKey(QWidget& widget, QKeyEvent& key) {
    const bool isField = widget.inherits("QLineEdit");
    if (key.type() == QEvent::ShortcutOverride) return isField && isCommandInField(key);
    // Space is held, not pressed, so it cannot be a shortcut.
    if (key.key() != Qt::Key_Space || !diff_->isVisible()) return false;
    if (key.type() == QEvent::KeyRelease && !key.isAutoRepeat()) diff_->blink(false);
    const QWidget* focus = focusWidget();
    if (focus != nullptr &&
        (focus->inherits("QLineEdit") || focus->inherits("QAbstractButton") || focus->inherits("QComboBox")))
        return false;
    if (key.type() == QEvent::KeyPress && !key.isAutoRepeat()) diff_->blink(true);
    return true;
}

void MainWindow::noteInput(const QEvent& event) {
    const QEvent::Type type = event.type() == QEvent::ShortcutOverride ? QEvent::KeyPress : event.type();
    if (type != QEvent::MouseButtonPress && type != QEvent::KeyPress && type != QEvent::Wheel) return;
    bool goesOn = type == QEvent::Wheel;
    if (type == QEvent::KeyPress) {
        const auto& key = static_cast<const QKeyEvent&>(event);
        if (key.key() >= Qt::Key_Shift && key.key() <= Qt::Key_Alt) return;
        const bool isTyping = qobject_cast<QLineEdit*>(focusWidget()) != nullptr && !key.text().isEmpty();
        goesOn = isTyping || key.isAutoRepeat();
    }
    if (!goesOn || type != gesture_ || gestureEnd_.hasExpired()) history_.note(workspace_.document());
    gesture_ = goesOn ? type : QEvent::None;
    gestureEnd_.setRemainingTime(std::chrono::seconds(type == QEvent::Wheel ? 1 : 3));
}

void MainWindow::goThroughHistory(int by) {
    const Document& now = workspace_.document();
    std::optional<Document> wanted = history_.step(now, by);
    gesture_ = QEvent::None;
    if (!wanted) return;
    const auto isListed = [&](const SourceName& root) { return std::ranges::count(now.roots, root) > 0; };
    if (wanted->runText() != now.runText() || !std::ranges::all_of(wanted->roots, isListed)) {
        Q_EMIT replacementAsked(*wanted);
        return;
    }
    const bool isInRun = run_->active() && wanted->page == Page::Diff && wanted->call;
    if (isInRun) {
        // Only the run knows how it has lined the pair up.
        if (wanted->call != now.call || wanted->selected != now.selected) run_->select(*wanted->call);
        std::tie(wanted->selected, wanted->partner, wanted->isChecking) =
            std::tie(now.selected, now.partner, now.isChecking);
    }
    const bool isOther = wanted->selected != now.selected;
    workspace_.restore(*wanted);
    showPage(wanted->page);
    if (isOther) tree_->followWorkspace();
}

}  // namespace tilescope::ui
