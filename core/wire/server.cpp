#include "core/wire/server.h"

#include <unistd.h>
#include <atomic>
#include <condition_variable>
#include <thread>

#include "core/base/language.h"
#include "core/wire/checks.h"
#include "core/wire/codec.h"
#include "core/wire/link.h"

namespace tilescope {
namespace wire {
namespace {

class Server {
public:
    Server(Session& session, Link& link) : session_(session), link_(link) {}
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    ~Server() {
        std::unique_lock lock(mutex_);
        for (const auto& [call, isCancelled] : running_) *isCancelled = true;
        const bool hasEnded = ended_.wait_for(lock, std::chrono::seconds(10), [this] { return running_.empty(); });
        leases_.clear();
        // Work that hangs, as on a dead mount, must not keep the server alive.
        if (!hasEnded) ::_exit(2);
    }

    void take(const Frame& frame) {
        using enum Frame::Kind;
        if (frame.kind == Ask || frame.kind == AskAndListen) return start(frame);
        if (frame.kind == Speak)
            return setPhrasebook(valueOf<Phrasebook>(Packer(kMostRequestBytes).unpack(frame.payload)));
        require(frame.kind == Pulse || frame.kind == Cancel || frame.kind == Release);
        const std::scoped_lock lock(mutex_);
        if (frame.kind == Cancel && running_.contains(frame.call)) *running_.at(frame.call) = true;
        if (frame.kind == Release) leases_.erase(frame.value);
    }

private:
    using Flag = std::shared_ptr<std::atomic<bool>>;

    /// What the messages of one call share.
    struct Replies {
        const Codec& codec;
        uint32_t call;
        Memory memory;
        Packer packer{kMostReplyBytes};
        std::mutex mutex;
    };

    void start(const Frame& frame) {
        constexpr size_t kMostCalls = 256;
        require(frame.value < codecs().size());
        std::unique_lock lock(mutex_);
        require(!running_.contains(frame.call));
        if (running_.size() >= kMostCalls)
            return fail(frame.call, translated("the server has too much to do; try again"));
        Memory memory{.holdOf = [this](uint64_t number) { return leased(number); }};
        const Codec& codec = codecs()[frame.value];
        std::any request = codec.readRequest(Packer(kMostRequestBytes).unpack(frame.payload), memory);
        const auto isCancelled = std::make_shared<std::atomic<bool>>();
        std::thread([this, &codec, isCancelled, request = std::move(request), call = frame.call,
                     listens = frame.kind == Frame::Kind::AskAndListen]() mutable {
            answer(std::move(request), codec, call, listens, isCancelled);
            const std::scoped_lock ending(mutex_);
            running_.erase(call);
            ended_.notify_all();
        }).detach();
        running_[frame.call] = isCancelled;
    }

    Hold leased(uint64_t number) const {
        const auto lease = leases_.find(number >> 32);
        require(lease != leases_.end() && static_cast<uint32_t>(number) < lease->second.size());
        return lease->second[static_cast<uint32_t>(number)];
    }

    void answer(std::any&& asked, const Codec& codec, uint32_t call, bool listens, const Flag& isCancelled) {
        const std::any request = std::move(asked);
        Replies replies{codec, call};
        std::atomic<uint32_t> told = 0;
        const auto tell = [&](double done) {
            const auto percent = static_cast<uint32_t>(std::clamp(done, 0.0, 1.0) * 100);
            if (told.exchange(percent) != percent) link_.send({Frame::Kind::Progress, call, percent});
        };
        Session::Listener advanced;
        if (listens) advanced = [&](const std::any& soFar) { send(Frame::Kind::Partial, soFar, replies); };
        try {
            send(Frame::Kind::Reply, session_.answer(request, {[&] { return isCancelled->load(); }, tell}, advanced),
                 replies);
        } catch (const Cancelled&) {
            link_.send({Frame::Kind::Cancelled, call});
        } catch (const Error& error) {
            fail(call, error.problem());
        } catch (const std::exception& error) {
            fail(call, messageOf(error));
        }
    }

    void send(Frame::Kind kind, const std::any& reply, Replies& replies) {
        const std::scoped_lock inOrder(replies.mutex);
        std::vector<Hold> held;
        replies.memory.numberOf = [&](const Hold& hold) {
            held.push_back(hold);
            return held.size();
        };
        Frame frame{kind, replies.call, 0, replies.packer.pack(replies.codec.writeReply(reply, replies.memory))};
        if (!held.empty()) {
            const std::scoped_lock lock(mutex_);
            frame.value = ++lastLease_;
            leases_[frame.value] = std::move(held);
        }
        link_.send(frame);
    }

    void fail(uint32_t call, const Problem& problem) {
        link_.send({Frame::Kind::Failure, call, 0, Packer(kMostReplyBytes).pack(bytesOf(problem))});
    }

    Session& session_;
    Link& link_;
    std::mutex mutex_;
    std::condition_variable ended_;
    std::map<uint32_t, Flag> running_;
    /// The objects that each reply has handed out, until the window has let go of all of them.
    std::map<uint32_t, std::vector<Hold>> leases_;
    uint32_t lastLease_ = 0;
};

}  // namespace
}  // namespace wire

void serve(const SessionPtr& session, int input, int output, const std::function<bool()>& shouldStop) {
    constexpr auto kLongestSilence = std::chrono::minutes(1);
    wire::Link link{wire::Descriptor(input), wire::Descriptor(output)};
    link.send(fmt::format("\n{}{} {}\n", wire::kGreeting, TILESCOPE_VERSION, wire::protocolVersion()));
    link.startWriting();
    wire::Server server(*session, link);
    wire::FrameReader frames(wire::kMostRequestBytes);
    while (!shouldStop() && link.silence() < kLongestSilence) {
        const std::optional<std::string> bytes = link.exchange();
        if (!bytes) return;
        frames.add(*bytes);
        while (const std::optional<wire::Frame> frame = frames.next()) server.take(*frame);
    }
}

}  // namespace tilescope
