#pragma once

#include <QTest>

#include "tests/support/fixtures.h"
#include "ui/window/window_host.h"

namespace tilescope::test {

/// Makes Qt draw offscreen, and keeps settings and caches away from the user's own. Comes before the application.
void isolateQt(const Scratch& home);
/// Puts an ssh on the PATH that runs its command here, through a shell as the real one does. Any host will do.
Address imitateSsh(const Scratch& home);
/// A real server behind tests/support/relay.py, which keeps its files in `state`.
Address relayed(const Path& state, int roundTripMilliseconds = 0, double bitsPerSecond = 1e10);

/// Works a real main window as a user does. Events go through the window, so focus and shortcuts behave as in life.
/// Each action returns once all the work that it started is done.
class Driver {
public:
    /// Where the files of a window lie unless a test says otherwise.
    static inline Address usualAddress;

    explicit Driver(const ui::Preferences& preferences = {}, QSize size = {1280, 720},
                    const Address& address = usualAddress);

    ui::MainWindow& window() { return host_.current(); }
    ui::WindowHost& frame() { return host_; }
    ui::Preferences& preferences() { return preferences_; }
    static void settle();
    void open(const Path& path, const std::string& tensor = "", const ReadOptions& options = {});
    void openPair(const Path& actual, const Path& expected);

    /// The visible widget with this name, or else a hidden one. Throws if there is none.
    template <class Widget = QWidget>
    Widget& find(const char* name, QWidget* under = nullptr) {
        const QList<Widget*> all = (under != nullptr ? under : &window())->findChildren<Widget*>(name);
        if (all.isEmpty()) throw Error("there is no widget called {}", name);
        const auto visible = std::ranges::find_if(all, &QWidget::isVisible);
        return visible != all.end() ? **visible : *all.front();
    }
    ui::Heatmap& map(const char* name) { return find<ui::Heatmap>(name); }

    void press(const char* keys);
    void holdKey(Qt::Key key, bool down);
    void type(const QString& text);
    void moveTo(QWidget& widget, QPoint position);
    void click(QWidget& widget, std::optional<QPoint> position = std::nullopt);
    void drag(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {});
    /// Does not wait.
    void sendWheel(QWidget& widget, QPoint position, int notches);
    void wheel(QWidget& widget, QPoint position, int notches);
    /// Replaces a field's text, and presses Enter.
    void fill(QWidget& field, const QString& text);
    /// Opens a combo box and clicks an item.
    void pick(QComboBox& combo, const QString& item);
    /// Opens a button's menu and clicks the entry that starts with `entry`.
    static void pickFromMenu(QPushButton& button, const QString& entry);
    /// Opens the menus that lead to the command of this name, and clicks it.
    void pickCommand(const QString& name);
    /// Types a path into the open file dialog.
    void answerDialog(const Path& path);
    void clickRow(const QString& name);
    QStringList rows();

    /// The middle of an element's cell.
    static QPoint pixelOf(const ui::Heatmap& heatmap, const Index& element);
    static QRgb colourAt(ui::Heatmap& heatmap, QPoint pixel);
    static QRgb colourOf(ui::Heatmap& heatmap, const Index& element) {
        return colourAt(heatmap, pixelOf(heatmap, element));
    }
    /// The pixels of an area that have a colour.
    static int countColour(QWidget& widget, const QRect& area, QRgb colour);
    /// The lines of the status bar.
    QString readout();
    QString fact(const char* table, const QString& name) { return find<ui::FactTable>(table).valueOf(name); }
    std::optional<Index> pinned() { return window().page().cursor().pinnedElement(); }

private:
    QPoint inWindow(QWidget& widget, QPoint position) { return widget.mapTo(&frame(), position); }

    ui::Preferences preferences_;
    ui::WindowHost host_;
};

}  // namespace tilescope::test
