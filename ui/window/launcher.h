#pragma once

#include "ui/window/main_window.h"

namespace tilescope::ui {

/// Opens what a command line names. Only the machine that has the files knows what the names stand for, so it takes
/// some questions first. It deletes itself when it is done.
class Launcher : public QObject {
    Q_OBJECT

public:
    struct Order {
        std::vector<SourceName> sources;  ///< One or two.
        DiffOptions options;
        bool checks = false;  ///< The one source, against its own inputs.
    };

    Launcher(MainWindow& window, Order order, std::function<void(const Order&)> opened = {});

private:
    using SideOptions = std::array<ReadOptions, 2>;

    void identify();
    void shareWithBaseline();
    void shareOptions();
    void open(const SideOptions& options);

    MainWindow& window_;
    Order order_;
    std::function<void(const Order&)> opened_;
    JobSlot slot_;
};

}  // namespace tilescope::ui
