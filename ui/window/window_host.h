#pragma once

#include <memory>

#include "ui/window/main_window.h"

namespace tilescope::ui {

/// Owns the main window. A window has one language and one machine, so a change of either replaces it.
class WindowHost : public QObject {
    Q_OBJECT

public:
    WindowHost(Preferences& preferences, MachinePtr machine);

    MainWindow& window() const { return *window_; }

signals:
    void preferencesChanged();

private:
    void makeWindow(const Document& document);
    /// Opens the sources there, or else asks which.
    void moveTo(const Address& address, const std::vector<SourceName>& sources);

    Preferences& preferences_;
    MachinePtr machine_;
    std::unique_ptr<MainWindow> window_;
};

}  // namespace tilescope::ui
