#include "ui/window/link_bar.h"

#include "ui/support/widgets.h"

namespace tilescope::ui {

LinkBar::LinkBar(Machine& machine)
    : MessageBar("link"), machine_(machine), action_(button("link action", {}, {}, [this] {
          if (machine_.state() == Machine::State::Connected) return hide();
          machine_.state() == Machine::State::Connecting ? machine_.giveUp() : machine_.reconnect();
      })) {
    setButton(action_);
    connect(&machine, &Machine::stateChanged, this, &LinkBar::showState);
    connect(&machine, &Machine::reconnected, this, [this] {
        if (machine_.hasRecovered()) say(tr("Connected again. %1.").arg(machine_.reason()), Tone::Good);
    });
    showState();
}

void LinkBar::showState() {
    action_->setText(tr("Reconnect"));
    switch (machine_.state()) {
        case Machine::State::Connecting:
            action_->setText(tr("Cancel"));
            return say(tr("Connecting to %1…").arg(machine_.name()), Tone::Caution);
        case Machine::State::Connected: action_->setText(tr("Dismiss")); return say({}, Tone::Good);
        case Machine::State::Stalled:
            return say(tr("%1 does not answer. Still waiting…").arg(machine_.name()), Tone::Caution);
        case Machine::State::Lost: return say(tr("%1.").arg(machine_.reason()), Tone::Bad);
    }
}

}  // namespace tilescope::ui
