#pragma once

#include <QPushButton>

#include "ui/state/machine.h"
#include "ui/support/message_bar.h"

namespace tilescope::ui {

/// Says what is wrong with the connection, and offers the next step. Hidden while all is well.
class LinkBar : public MessageBar {
    Q_OBJECT

public:
    explicit LinkBar(Machine& machine);

private:
    void showState();

    Machine& machine_;
    QPushButton* action_;
};

}  // namespace tilescope::ui
