#include "app/embedded/tilescope_commands.h"

#include <pthread.h>

#include <atomic>
#include <charconv>
#include <mutex>
#include <shared_mutex>

#include "app/cli/commands.h"
#include "core/formats/hdf5_helper.h"
#include "core/io/loans.h"

struct TilescopeReply {
    std::string text;
    tilescope::Bytes result;
};

namespace tilescope::cli {
namespace {

/// Keeps all that a command says.
class Transcript final : public Console {
public:
    Transcript(Json& reply, int32_t& cancel) : reply_(reply), cancel_(cancel) {}

    bool wantsJson() const override { return true; }
    void warn(const Warnings& warnings) override {
        for (const Problem& warning : warnings) reply_["warnings"].push_back(printable(warning.text()));
        warnings_.insert(warnings_.end(), warnings.begin(), warnings.end());
    }
    void result(Printout printout) override {
        reply_["text"] = std::move(printout.text);
        print(jsonText(std::move(printout.json), warnings_));
    }
    void print(const std::string& shown) override { reply_["json"] = shown; }

private:
    Task task() override {
        return {[this] { return std::atomic_ref(cancel_).load() != 0; }};
    }

    Json& reply_;
    int32_t& cancel_;
    Warnings warnings_;
};

/// A forked child would inherit the locks of a running command, with no thread to release them.
class ForkGuard {
public:
    ForkGuard() noexcept {
        ::pthread_atfork(
            [] {
                door_.lock();
                const std::scoped_lock allHaveLeft(inside_);
            },
            [] { door_.unlock(); }, [] { door_.unlock(); });
    }

    static std::shared_lock<std::shared_mutex> enter() {
        const std::scoped_lock door(door_);
        return std::shared_lock(inside_);
    }

private:
    static inline std::mutex door_;
    static inline std::shared_mutex inside_;
};

/// From the moment that the library is loaded, or a fork could meet the first command unguarded.
const ForkGuard kForkGuard;

std::string fromHexadecimal(const std::string& digits) {
    std::string text;
    for (size_t at = 0; at + 1 < digits.size(); at += 2) {
        uint8_t byte = 0;
        std::from_chars(&digits[at], &digits[at + 2], byte, 16);
        text += static_cast<char>(byte);
    }
    return text;
}

ExitCode runEmbedded(const Json& request, Loans& loans, Console& console) {
    for (const Json& array : request.at("arrays")) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): JSON has no pointers.
        const auto* start = reinterpret_cast<const std::byte*>(array.at("address").get<uintptr_t>());
        loans.lend(array.at("name").get<std::string>(), parseDType(array.at("dtype").get<std::string>()),
                   Shape(array.at("shape").get<Index>()), {start, array.at("size").get<size_t>()});
    }
    const std::string name = request.at("command");
    const auto command = std::ranges::find(commands(), name, &Command::name);
    if (command == commands().end()) throw Misuse("{}", name);
    std::vector<std::string> words;
    for (const Json& word : request.at("words")) words.push_back(fromHexadecimal(word));
    Arguments arguments(command->name, command->description);
    const Action action = command->declare(arguments);
    arguments.parse(std::move(words));
    return action(console);
}

TilescopeReply replyTo(const char* request, int32_t& cancel) {
    const auto inside = ForkGuard::enter();
    Json reply{{"status", kFailure}, {"warnings", Json::array()}};
    Loans loans;
    try {
        Transcript transcript(reply, cancel);
        reply["status"] = runEmbedded(Json::parse(request), loans, transcript);
    } catch (const Misuse& misuse) {
        reply["misuse"] = printable(misuse.what());
    } catch (const std::exception& error) {
        reply["error"] = printable(messageOf(error));
    }
    const std::optional<Loans::Result>& result = loans.result();
    if (result) {
        const std::span<const std::byte> bytes = result->bytes->resident();
        reply["result"] = {{"dtype", nameOf(result->dtype)},
                           {"shape", result->shape.extents()},
                           {"address", reinterpret_cast<uintptr_t>(bytes.data())},
                           {"size", bytes.size()}};
    }
    return {reply.dump(-1, ' ', false, Json::error_handler_t::replace), result ? result->bytes : nullptr};
}

}  // namespace
}  // namespace tilescope::cli

TilescopeReply* tilescopeRun(const char* request, int32_t* cancel) {
    try {
        return new TilescopeReply(tilescope::cli::replyTo(request, *cancel));
    } catch (const std::exception&) {
        return nullptr;
    }
}

const char* tilescopeReplyText(const TilescopeReply* reply) {
    return reply->text.c_str();
}

void tilescopeFree(TilescopeReply* reply) {
    delete reply;
}

void tilescopeUseHelper(const char* program) {
    tilescope::h5::useHelper(program);
}

int tilescopeMain(int argc, const char* const* argv) {
    return tilescope::cli::runProgram(argc, argv);
}
