#include "tests/support/window_driver.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QFileDialog>
#include <QLoggingCategory>
#include <QMenu>

#include "core/base/text.h"
#include "ui/support/text.h"

namespace tilescope::test {
namespace {

void visitRows(QTreeView& view, const std::function<void(const QModelIndex&)>& visit) {
    for (QModelIndex at = view.model()->index(0, 0); at.isValid(); at = view.indexBelow(at)) visit(at);
}

}  // namespace

void isolateQt(const Scratch& home) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("LANGUAGE", "en");
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"})
        qputenv(name, home.path().c_str());
    // The offscreen platform warns of every window hint that it lacks.
    QLoggingCategory::setFilterRules("default.warning=false");
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
}

Address imitateSsh(const Scratch& home) {
    permissions(home.write("bin/ssh", "#!/bin/sh\nshift\nexec sh -c \"$*\"\n"), std::filesystem::perms::owner_all);
    qputenv("PATH",
            (home / "bin:").c_str() + QByteArray(Path(TILESCOPE_CLI).parent_path().c_str()) + ":" + qgetenv("PATH"));
    return {.host = "npu7"};
}

Address relayed(const Path& state, int roundTripMilliseconds, double bitsPerSecond) {
    return {.command =
                fmt::format("exec /usr/bin/python3 {} {} {} {}", shellWord(TILESCOPE_TEST_DATA "/../support/relay.py"),
                            shellWord(state.string()), roundTripMilliseconds, bitsPerSecond),
            .program = TILESCOPE_CLI};
}

Driver::Driver(const ui::Preferences& preferences, QSize size, const Address& address)
    : preferences_(preferences), host_(preferences_, std::make_shared<ui::Machine>(address)) {
    frame().resize(size);
    frame().show();
    if (!QTest::qWaitForWindowActive(&frame())) throw Error("the window never became active");
}

void Driver::settle() {
    ui::JobHub::instance().settle();
}

void Driver::open(const Path& path, const std::string& tensor, const ReadOptions& options) {
    if (options != ReadOptions()) window().workspace().setOptions({path, tensor}, options);
    window().open({{path, tensor}});
    settle();
}

void Driver::openPair(const Path& actual, const Path& expected) {
    window().open({{actual, ""}, {expected, ""}});
    settle();
}

void Driver::press(const char* keys) {
    QTest::keySequence(frame().windowHandle(), QKeySequence(keys));
    settle();
}

void Driver::holdKey(Qt::Key key, bool down) {
    QTest::keyEvent(down ? QTest::Press : QTest::Release, frame().windowHandle(), key);
    settle();
}

void Driver::type(const QString& text) {
    for (const QChar letter : text) QTest::keyClick(frame().windowHandle(), letter.toLatin1());
    settle();
}

void Driver::moveTo(QWidget& widget, QPoint position) {
    QTest::mouseMove(frame().windowHandle(), inWindow(widget, position));
    settle();
}

void Driver::click(QWidget& widget, std::optional<QPoint> position) {
    QTest::mouseClick(frame().windowHandle(), Qt::LeftButton, {},
                      inWindow(widget, position.value_or(widget.rect().center())));
    settle();
}

void Driver::drag(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers) {
    QTest::mousePress(frame().windowHandle(), Qt::LeftButton, modifiers, inWindow(widget, from));
    for (const QPoint point : {(from + to) / 2, to}) moveTo(widget, point);
    QTest::mouseRelease(frame().windowHandle(), Qt::LeftButton, modifiers, inWindow(widget, to));
    settle();
}

void Driver::sendWheel(QWidget& widget, QPoint position, int notches) {
    QWheelEvent event(inWindow(widget, position), widget.mapToGlobal(position), {}, {0, 120 * notches}, Qt::NoButton,
                      {}, Qt::NoScrollPhase, false);
    QApplication::sendEvent(frame().windowHandle(), &event);
}

void Driver::wheel(QWidget& widget, QPoint position, int notches) {
    sendWheel(widget, position, notches);
    settle();
}

void Driver::fill(QWidget& field, const QString& text) {
    click(field, QPoint(8, field.height() / 2));
    press("Ctrl+A");
    press("Backspace");
    type(text);
    press("Return");
}

void Driver::pick(QComboBox& combo, const QString& item) {
    const QModelIndex index = combo.model()->index(combo.findText(item), 0);
    if (!index.isValid()) throw Error("there is no item {}", item.toStdString());
    QTest::mouseClick(&combo, Qt::LeftButton, {}, QPoint(combo.width() - 8, combo.height() / 2));
    QAbstractItemView& list = *combo.view();
    list.scrollTo(index);
    // A combo box ignores a click that follows its opening with no move between.
    const QPoint middle = list.visualRect(index).center();
    QMouseEvent move(QEvent::MouseMove, middle, list.viewport()->mapToGlobal(middle), Qt::NoButton, Qt::NoButton, {});
    QApplication::sendEvent(list.viewport(), &move);
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, middle);
    if (list.isVisible()) throw Error("the click on {} did nothing", item.toStdString());
    frame().activateWindow();
    settle();
}

void Driver::pickFromMenu(QPushButton& button, const QString& entry) {
    QMenu* menu = button.menu();
    // The button runs an event loop of its own while the menu is open.
    QTimer::singleShot(0, menu, [menu, entry] {
        for (QAction* action : menu->actions()) {
            if (action->text().section('\t', 0, 0) == entry)
                QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
        }
        menu->close();
    });
    QTest::mouseClick(&button, Qt::LeftButton);
    button.window()->activateWindow();
    settle();
}

void Driver::pickCommand(const QString& name) {
    std::vector<QAction*> path{window().findChild<QAction*>(name)};
    if (path.front() == nullptr) throw Error("there is no command called {}", name.toStdString());
    const auto menuOf = [](const QAction* action) { return qobject_cast<QMenu*>(action->associatedObjects().back()); };
    auto& bar = *window().findChild<QMenuBar*>();
    while (!bar.actions().contains(path.front())) path.insert(path.begin(), menuOf(path.front())->menuAction());
    click(bar, bar.actionGeometry(path.front()).center());
    for (QAction* action : std::span(path).subspan(1)) {
        QMenu* menu = menuOf(action);
        if (!QTest::qWaitFor([menu] { return menu->isVisible(); })) throw Error("a menu never opened");
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
    }
    settle();
}

void Driver::answerDialog(const Path& path) {
    auto* dialog = QApplication::activeModalWidget();
    if (dialog == nullptr) throw Error("no file dialog is open");
    auto& name = find<QLineEdit>("fileNameEdit", dialog);
    name.setFocus();
    name.clear();
    name.insert(ui::pathText(path));
    QTest::keyClick(&name, Qt::Key_Return);
    settle();
    frame().activateWindow();
    settle();
}

void Driver::clickRow(const QString& name) {
    auto& view = find<QTreeView>("sources");
    std::optional<QPoint> position;
    visitRows(view, [&](const QModelIndex& row) {
        if (!position && row.data() == name) position = view.visualRect(row).center();
    });
    if (!position) throw Error("there is no row {}", name.toStdString());
    click(*view.viewport(), position);
}

QStringList Driver::rows() {
    QStringList names;
    visitRows(find<QTreeView>("sources"), [&](const QModelIndex& row) { names << row.data().toString(); });
    return names;
}

QPoint Driver::pixelOf(const ui::Heatmap& heatmap, const Index& element) {
    const QPointF middle =
        heatmap.viewport().pixelsOf(heatmap.view().plane().pointOf(heatmap.view().space().cellOf(element))).center();
    return {static_cast<int>(middle.x()), static_cast<int>(middle.y())};
}

QRgb Driver::colourAt(ui::Heatmap& heatmap, QPoint pixel) {
    // Close up, the middle of a cell holds its value.
    const QSizeF cell = heatmap.viewport().cellSize();
    return heatmap.grab().toImage().pixel(
        pixel - QPoint(static_cast<int>(cell.width() / 2.6), static_cast<int>(cell.height() / 3)) *
                    (cell.height() > 12 && cell.width() > 20 ? 1 : 0));
}

int Driver::countColour(QWidget& widget, const QRect& area, QRgb colour) {
    const QImage image = widget.grab(area).toImage();
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) count += image.pixel(x, y) == colour;
    }
    return count;
}

QString Driver::readout() {
    QStringList lines;
    for (const QLabel* label : window().findChildren<QLabel*>("readout"))
        lines << static_cast<const ui::ElidedLabel*>(label)->fullText();
    return lines.join('\n');
}

}  // namespace tilescope::test
