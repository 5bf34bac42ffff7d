#pragma once

#include <mutex>

#include "core/base/language.h"
#include "core/session/address.h"
#include "core/session/session.h"

namespace tilescope {

namespace wire {
class Connection;
}

/// Asks `tilescope-cli serve` on another machine.
class RemoteSession final : public Session {
public:
    enum class State : uint8_t {
        Connecting,  ///< Requests wait.
        Connected,
        Stalled,  ///< Nothing has arrived for a few seconds. Requests wait.
        Lost,     ///< Requests throw LinkLost.
    };
    /// Is called on a thread of the connection, with the reason if it is lost.
    using Observer = std::function<void(State, const Problem&)>;

    /// The variables, as NAME=VALUE, are added to the environment of the command.
    RemoteSession(Address address, std::vector<std::string> variables, Observer observer);
    ~RemoteSession() override;

    /// Starts the server, in place of any other. What that one held is gone.
    void connect();
    /// The observer hears nothing of it, and nothing more.
    void disconnect();
    /// For all later messages of the server.
    void speak(const Phrasebook& phrases);

    std::any answer(const std::any& request, const Task& task, const Listener& advanced) override;

private:
    std::shared_ptr<wire::Connection> current();

    Address address_;
    std::vector<std::string> variables_;
    Observer observer_;
    std::mutex mutex_;
    std::string phrases_;  ///< As a payload.
    std::shared_ptr<wire::Connection> connection_;
};

}  // namespace tilescope
