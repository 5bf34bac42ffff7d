#include "tests/support/timing.h"

#include <chrono>

#include "core/base/error.h"
#include "core/base/median.h"

namespace tilescope::test {

Cost costOf(const Scratch& scratch, const std::string& command) {
    const double milliseconds = timeOf(scratch, "/usr/bin/time -q -f %M -o peak.txt " + command, 1);
    return {milliseconds, std::stod(contentsOf(scratch / "peak.txt")) / 1024};
}

double timeOf(const Scratch& scratch, const std::string& command, int runs) {
    std::vector<double> times;
    for (int run = 0; run < runs; ++run) {
        const auto start = std::chrono::steady_clock::now();
        const Outcome outcome = runShell(command + " >/dev/null", scratch.path());
        times.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
        if (outcome.status > 1) throw Error("{}: {}", command, outcome.err);
    }
    return median(times);
}

void printRow(const std::string& name, double value, std::string_view unit, double target) {
    fmt::print("{:<72} {:>8.2f} {:<4} target {:<5} {}\n", name, value, unit, target,
               value <= target ? "met" : "MISSED");
    std::fflush(stdout);
}

void runBenches(const Benches& benches, std::span<char*> arguments, const Path& usualFolder) {
    const std::string_view wanted = arguments.size() > 1 ? arguments[1] : "all";
    for (const auto& [name, bench] : benches) {
        if (wanted == "all" || wanted == name) bench(arguments.size() > 2 ? arguments[2] : usualFolder);
    }
}

}  // namespace tilescope::test
