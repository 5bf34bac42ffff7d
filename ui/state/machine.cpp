#include "ui/state/machine.h"

#include <QCoreApplication>

#include "core/engine/local_session.h"
#include "ui/support/text.h"

namespace tilescope::ui {

Machine::Machine(Address address, const Path& prompter)
    : address_(std::move(address)), prompter_(prompter), session_(localSession()) {
    if (address_.isLocal()) return;
    std::vector<std::string> variables{"SSH_ASKPASS_REQUIRE=never"};
    if (!prompter.empty())
        variables = {"SSH_ASKPASS_REQUIRE=force", "SSH_ASKPASS=" + prompter.native(),
                     std::string(kPromptVariable) + "=1"};
    session_ = remote_ = std::make_shared<RemoteSession>(
        address_, variables, [this](State state, const Problem& reason) { post(state, reason); });
    start();
}

Machine::~Machine() {
    if (remote_) remote_->disconnect();
}

QString Machine::name() const {
    return qs(address_.name());
}

void Machine::post(State state, const Problem& reason) {
    QMetaObject::invokeMethod(
        this, [this, state, text = wordsOf(reason)] { enter(state, text); }, Qt::QueuedConnection);
}

void Machine::enter(State state, const QString& reason) {
    const State before = std::exchange(state_, state);
    if (state == State::Lost) reason_ = reason;
    Q_EMIT stateChanged();
    if (state == State::Connected && before == State::Connecting && isReconnecting_) Q_EMIT reconnected();
    // Not again and again, since what is open may be what ends the server.
    if (state != State::Lost || before == State::Connecting || !nextOwnTry_.hasExpired()) return;
    nextOwnTry_.setRemainingTime(std::chrono::minutes(1));
    reconnect();
    hasRecovered_ = true;
}

void Machine::reconnect() {
    remote_->disconnect();
    QCoreApplication::removePostedEvents(this);
    isReconnecting_ = true;
    hasRecovered_ = false;
    start();
}

void Machine::start() {
    enter(State::Connecting, {});
    try {
        remote_->connect();
    } catch (const Error& error) {
        enter(State::Lost, error.what());
    }
}

void Machine::giveUp() {
    remote_->disconnect();
    QCoreApplication::removePostedEvents(this);
    state_ = State::Connecting;
    enter(State::Lost, tr("Not connected to %1").arg(name()));
}

void Machine::speak(const Phrasebook& phrases) {
    if (remote_) remote_->speak(phrases);
}

void Machine::whenBack(const QObject* context, const std::function<void()>& again) {
    connect(this, &Machine::reconnected, context, again, Qt::SingleShotConnection);
}

}  // namespace tilescope::ui
