#pragma once

#include <QDeadlineTimer>
#include <QObject>

#include "core/wire/remote_session.h"

namespace tilescope::ui {

/// Where a window's files lie: here, or on a server to which it keeps a connection.
class Machine : public QObject {
    Q_OBJECT

public:
    using State = RemoteSession::State;
    /// In the environment of the program that ssh starts to ask a question.
    static constexpr const char* kPromptVariable = "TILESCOPE_PROMPT";

    /// Starts to connect. ssh puts its questions to `prompter`, and without one it fails in place of asking.
    explicit Machine(Address address = {}, const Path& prompter = {});
    ~Machine() override;

    const SessionPtr& session() const { return session_; }
    const Address& address() const { return address_; }
    const Path& prompter() const { return prompter_; }
    bool isLocal() const { return remote_ == nullptr; }
    QString name() const;
    State state() const { return state_; }
    /// Why the connection was last lost.
    const QString& reason() const { return reason_; }

    /// Whether the last reconnection was its own doing, so that the user has not yet read the reason.
    bool hasRecovered() const { return hasRecovered_; }

    void reconnect();
    void giveUp();
    void speak(const Phrasebook& phrases);
    /// Calls `again` once, after the next reconnection.
    void whenBack(const QObject* context, const std::function<void()>& again);

    Path lastFolder = ".";  ///< Where the next dialog starts.

signals:
    void stateChanged();
    /// All that was held is gone, and must be opened again.
    void reconnected();

private:
    void start();
    void post(State state, const Problem& reason);
    void enter(State state, const QString& reason);

    Address address_;
    Path prompter_;
    std::shared_ptr<RemoteSession> remote_;
    SessionPtr session_;
    State state_ = State::Connected;
    QString reason_;
    bool isReconnecting_ = false;
    bool hasRecovered_ = false;
    QDeadlineTimer nextOwnTry_{0};
};

using MachinePtr = std::shared_ptr<Machine>;

}  // namespace tilescope::ui
