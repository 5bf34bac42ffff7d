#include "ui/window/window_host.h"

namespace tilescope::ui {

WindowHost::WindowHost(Preferences& preferences, MachinePtr machine)
    : preferences_(preferences), machine_(std::move(machine)) {
    makeWindow({});
}

void WindowHost::makeWindow(const Document& document) {
    // The program ends with its last window, so the old one stays until the new one shows.
    const std::unique_ptr<MainWindow> old = std::move(window_);
    if (old) old->notePlace();
    window_ = std::make_unique<MainWindow>(preferences_, machine_, document);
    connect(window_.get(), &MainWindow::preferencesChanged, this, &WindowHost::preferencesChanged);
    // Queued, since the signals come from the window that is to go.
    connect(
        window_.get(), &MainWindow::languageChosen, this, [this] { makeWindow(window_->workspace().document()); },
        Qt::QueuedConnection);
    connect(window_.get(), &MainWindow::machineChosen, this, &WindowHost::moveTo, Qt::QueuedConnection);
    if (old) window_->show();
}

void WindowHost::moveTo(const Address& address, const std::vector<SourceName>& sources) {
    machine_ = std::make_shared<Machine>(address, machine_->prompter());
    makeWindow({});
    sources.empty() ? window_->browseOnceConnected() : window_->open(sources);
}

}  // namespace tilescope::ui
