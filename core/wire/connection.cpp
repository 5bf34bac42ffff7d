#include "core/wire/connection.h"

#include "core/base/text.h"
#include "core/wire/checks.h"
#include "core/wire/codec.h"

namespace tilescope::wire {
namespace {

using namespace std::chrono_literals;
using State = RemoteSession::State;

/// The server sends a pulse each second, however busy it is.
constexpr auto kStalledAfter = 3s;
constexpr auto kLostAfter = 30s;

bool carriesLease(const Frame& frame) {
    return (frame.kind == Frame::Kind::Partial || frame.kind == Frame::Kind::Reply) && frame.value != 0;
}

/// The line of a program's standard error that most likely says why it has ended.
std::string lastWordsOf(std::string_view complaints) {
    std::string_view words;
    for (const std::string_view line : split(complaints, '\n')) {
        if (!trimmed(line).empty() && !words.starts_with("error: ")) words = trimmed(line);
    }
    if (words.ends_with('.')) words.remove_suffix(1);
    return printable(firstBytes(words, 300));
}

}  // namespace

/// Keeps the objects of one reply alive on the server.
class Connection::Lease {
public:
    Lease(std::weak_ptr<Connection> connection, uint32_t number) : connection(std::move(connection)), number(number) {}
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease() {
        if (const auto own = connection.lock(); own && number != 0) own->send({Frame::Kind::Release, 0, number});
    }

    const std::weak_ptr<Connection> connection;
    const uint32_t number;
};

/// Stands for one of them.
struct Connection::Ticket {
    std::shared_ptr<const Lease> lease;
    uint32_t place;
};

Connection::Connection(Address address, const std::vector<std::string>& variables, RemoteSession::Observer observer)
    : address_(std::move(address)),
      observer_(std::move(observer)),
      process_(address_.shellLine(), variables),
      listener_([this] { listen(); }) {}

void Connection::close() {
    if (isClosing_.exchange(true)) return;
    send(Frame());  // It wakes the listener.
    listener_.join();
}

LinkLost Connection::lost() const {
    return LinkLost("there is no connection to {}", address_.name());
}

void Connection::listen() {
    Problem reason;
    bool hasGreeted = false;
    try {
        if (std::optional<std::string> rest = awaitGreeting()) {
            hasGreeted = true;
            process_.link().startWriting();
            observer_(State::Connected, {});
            readFrames(std::move(*rest));
        }
    } catch (const Garbled&) {
        reason =
            phrase("{} has sent something that is no message. Check that no other program writes to the same output",
                   address_.name());
    } catch (const std::exception& error) {
        reason = messageOf(error);
    }
    if (reason.empty()) reason = reasonForEnd(hasGreeted);
    process_.stop(100ms);
    if (!isClosing_) observer_(State::Lost, reason);
    const std::scoped_lock lock(mutex_);
    hasEnded_ = true;
    arrived_.notify_all();
}

std::optional<std::string> Connection::awaitGreeting() {
    constexpr size_t kLongestBanner = size_t{1} << 20;
    std::string text;
    while (!isClosing_) {
        process_.complaints();
        const std::optional<std::string> bytes = process_.link().exchange();
        if (!bytes) break;
        text += *bytes;
        const size_t start = text.find("\n" + std::string(kGreeting));
        const size_t end = start == std::string::npos ? start : text.find('\n', start + 1);
        if (end == std::string::npos) {
            require(text.size() <= kLongestBanner);
            continue;
        }
        const std::string line = text.substr(start + 1 + kGreeting.size(), end - start - 1 - kGreeting.size());
        if (line.ends_with('\r'))
            throw Error("the command gives the server a terminal, which alters its messages. Leave out its option -t");
        if (split(line, ' ').back() != protocolVersion()) {
            throw Error(
                "{} has another release of Tilescope, which speaks another protocol: {} there, and {} here. Install "
                "the same on both machines",
                address_.name(), printable(firstBytes(line, 40)), TILESCOPE_VERSION " " + protocolVersion());
        }
        return text.substr(end + 1);
    }
    return std::nullopt;
}

void Connection::readFrames(std::string bytes) {
    FrameReader frames(kMostReplyBytes);
    bool isStalled = false;
    for (std::optional<std::string> next = std::move(bytes); next && !isClosing_; next = process_.link().exchange()) {
        require(!isGarbled_);
        frames.add(*next);
        while (std::optional<Frame> frame = frames.next()) deliver(std::move(*frame));
        if (next->empty()) process_.complaints();
        const auto silence = process_.link().silence();
        if (silence > kLostAfter)
            throw Error("{} has not answered for {} seconds", address_.name(), kLostAfter.count());
        if (isStalled == (silence > kStalledAfter)) continue;
        isStalled = !isStalled;
        observer_(isStalled ? State::Stalled : State::Connected, {});
    }
}

void Connection::deliver(Frame frame) {
    if (frame.kind == Frame::Kind::Pulse) return;
    require(frame.kind >= Frame::Kind::Progress);
    const std::scoped_lock lock(mutex_);
    const auto inbox = inboxes_.find(frame.call);
    if (inbox == inboxes_.end()) {
        if (carriesLease(frame)) send({Frame::Kind::Release, 0, frame.value});
        return;
    }
    inbox->second.bytes += sizeof frame + frame.payload.size();
    require(inbox->second.bytes <= 2 * kMostReplyBytes);
    inbox->second.frames.push_back(std::move(frame));
    arrived_.notify_all();
}

Problem Connection::reasonForEnd(bool hasGreeted) {
    constexpr int kNotExecutable = 126;
    constexpr int kNotFound = 127;
    // A server that has not greeted has nothing to clean up.
    const std::optional<int> code = process_.stop(isClosing_ && !hasGreeted ? 0ms : 300ms);
    const std::string said = lastWordsOf(process_.complaints());
    const std::string& name = address_.name();
    const std::string detail = said.empty() ? "" : " (" + said + ")";
    if (hasGreeted) return phrase("The connection to {} has ended{}", name, detail);
    if (code == kNotFound || code == kNotExecutable)
        return phrase(
            "{} did not find the program{}. Install tilescope-cli there, or say where it is: with --server PATH, or in "
            "File › Connect",
            name, detail);
    if (said.find("'serve'") != std::string::npos)
        return phrase("tilescope-cli on {} is too old to serve a window. Install the same release on both machines",
                      name);
    return phrase("{} could not be reached{}. Check that “{}” works in a terminal", name, detail,
                  address_.shellLine().substr(0, address_.shellLine().rfind(' ')) + " --version");
}

std::any Connection::call(const std::any& request, const Task& task, const Session::Listener& advanced) {
    Memory memory{.numberOf = [this](const Hold& held) {
        const Ticket& ticket = *Held<Ticket>(held);
        if (ticket.lease->connection.lock().get() != this)
            throw LinkLost("the connection was lost, and this is being opened again");
        return uint64_t{ticket.lease->number} << 32 | ticket.place;
    }};
    const size_t kind = kindOf(request);
    Frame frame{advanced ? Frame::Kind::AskAndListen : Frame::Kind::Ask, 0, static_cast<uint32_t>(kind),
                Packer(kMostRequestBytes).pack(codecs()[kind].writeRequest(request, memory))};
    {
        const std::scoped_lock lock(mutex_);
        if (hasEnded_) throw lost();
        frame.call = ++lastCall_;
        inboxes_[frame.call];
    }
    const auto forget = [&] {
        const std::scoped_lock lock(mutex_);
        for (const Frame& unread : inboxes_.at(frame.call).frames) {
            if (carriesLease(unread)) send({Frame::Kind::Release, 0, unread.value});
        }
        inboxes_.erase(frame.call);
    };
    send(frame);
    try {
        std::any reply = awaitReply(frame.call, request, task, advanced);
        forget();
        return reply;
    } catch (const Garbled&) {
        forget();
        isGarbled_ = true;
        throw lost();
    } catch (...) {
        forget();
        throw;
    }
}

std::optional<Frame> Connection::nextFrame(uint32_t call) {
    std::unique_lock lock(mutex_);
    Inbox& inbox = inboxes_.at(call);
    arrived_.wait_for(lock, 10ms, [&] { return hasEnded_ || !inbox.frames.empty(); });
    if (inbox.frames.empty() && hasEnded_) throw lost();
    if (inbox.frames.empty()) return std::nullopt;
    Frame frame = std::move(inbox.frames.front());
    inbox.frames.pop_front();
    inbox.bytes -= sizeof frame + frame.payload.size();
    return frame;
}

std::any Connection::awaitReply(uint32_t call, const std::any& request, const Task& task,
                                const Session::Listener& advanced) {
    using enum Frame::Kind;
    const Codec& codec = codecs()[kindOf(request)];
    Memory memory;
    Packer packer(kMostReplyBytes);
    std::optional<Link::Clock::time_point> cancelledAt;
    while (true) {
        if (!cancelledAt && task.cancelled && task.cancelled()) {
            send({Cancel, call});
            // Only the server knows whether an export was stopped in time.
            if (request.type() != typeid(requests::Export)) throw tilescope::Cancelled();
            cancelledAt = Link::Clock::now();
        }
        if (cancelledAt && Link::Clock::now() - *cancelledAt > kStalledAfter) throw lost();
        const std::optional<Frame> frame = nextFrame(call);
        if (!frame) continue;
        if (frame->kind == Cancelled) throw tilescope::Cancelled();
        if (frame->kind == Failure) throw Error(valueOf<Problem>(Packer(kMostRequestBytes).unpack(frame->payload)));
        if (frame->kind == Progress) {
            task.report(std::min(frame->value, 100U) / 100.0);
            continue;
        }
        memory.holdOf = [lease = std::make_shared<const Lease>(weak_from_this(), frame->value)](uint64_t number) {
            return hold(Ticket{lease, static_cast<uint32_t>(number - 1)}).hold();
        };
        std::any reply = codec.readReply(packer.unpack(frame->payload), request, memory);
        if (frame->kind == Reply) return reply;
        if (advanced) advanced(std::move(reply));
    }
}

}  // namespace tilescope::wire
