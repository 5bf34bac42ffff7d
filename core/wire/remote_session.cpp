#include "core/wire/remote_session.h"

#include "core/wire/codec.h"
#include "core/wire/connection.h"
#include "core/wire/download.h"

namespace tilescope {

RemoteSession::RemoteSession(Address address, std::vector<std::string> variables, Observer observer)
    : address_(std::move(address)), variables_(std::move(variables)), observer_(std::move(observer)) {}

RemoteSession::~RemoteSession() {
    disconnect();
}

std::shared_ptr<wire::Connection> RemoteSession::current() {
    const std::scoped_lock lock(mutex_);
    return connection_;
}

void RemoteSession::connect() {
    disconnect();
    const std::scoped_lock lock(mutex_);
    connection_ = std::make_shared<wire::Connection>(address_, variables_, observer_);
    if (!phrases_.empty()) connection_->send({wire::Frame::Kind::Speak, 0, 0, phrases_});
}

void RemoteSession::disconnect() {
    if (const auto connection = current()) connection->close();
}

void RemoteSession::speak(const Phrasebook& phrases) {
    const std::scoped_lock lock(mutex_);
    phrases_ = wire::Packer(wire::kMostRequestBytes).pack(wire::bytesOf(phrases));
    if (connection_) connection_->send({wire::Frame::Kind::Speak, 0, 0, phrases_});
}

std::any RemoteSession::answer(const std::any& request, const Task& task, const Listener& advanced) {
    const auto connection = current();
    if (!connection) throw LinkLost("there is no connection to {}", address_.name());
    const auto* exporting = std::any_cast<requests::Export>(&request);
    if (exporting == nullptr || !exporting->download) return connection->call(request, task, advanced);

    requests::Export stamped = *exporting;
    stamped.download = FileStamp::of(stamped.path);
    auto exported = std::any_cast<Exported>(connection->call(stamped, task.between(0, 0.1), {}));
    if (exported.parcel) wire::download(*this, exported, stamped.path, task.between(0.1, 1));
    exported.parcel = {};
    return exported;
}

}  // namespace tilescope
