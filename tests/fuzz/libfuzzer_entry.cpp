// One program serves all targets: `fuzz --target=NAME CORPUS`. libFuzzer passes over flags with two dashes.

#include <fmt/format.h>

#include <cstdlib>

#include "core/file/output_file.h"
#include "core/io/folder.h"
#include "tests/fuzz/targets.h"

namespace {

const tilescope::test::FuzzTarget* chosenTarget = nullptr;

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    for (const auto& target : tilescope::test::fuzzTargets()) {
        if (*count > 1 && (*arguments)[1] == fmt::format("--target={}", target.name)) chosenTarget = &target;
    }
    if (chosenTarget != nullptr && chosenTarget->seeds != nullptr && *count > 2 &&
        tilescope::isFolder((*arguments)[2])) {
        for (int number = 0; const std::string& seed : chosenTarget->seeds())
            tilescope::writeWholeFile(fmt::format("{}/seed-{}", (*arguments)[2], number++), seed);
    }
    if (chosenTarget != nullptr) return 0;
    for (const auto& target : tilescope::test::fuzzTargets()) fmt::print("{}\n", target.name);
    std::exit(*count > 1 ? 2 : 0);
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    chosenTarget->run({data, size});
    return 0;
}
