#include "app/process.h"

#include <atomic>
#include <csignal>
#include <cstdio>

#include "core/base/text.h"

namespace tilescope {
namespace {

std::atomic<int> caughtSignal = 0;

}  // namespace

void catchSignals() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        // A signal that the caller ignores, as nohup does, stays ignored.
        if (std::signal(signal, [](int caught) { caughtSignal = caught; }) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
    std::signal(SIGXFSZ, SIG_IGN);  // A size limit is then an error like a full disk.
}

bool wasSignalled() {
    return caughtSignal != 0;
}

void passOnSignal() {
    std::signal(caughtSignal, SIG_DFL);
    std::raise(caughtSignal);
}

void writeToStderr(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

void printError(std::string_view message) {
    writeToStderr("error: " + printable(message) + "\n");
}

}  // namespace tilescope
