#pragma once

#include "tests/support/fixtures.h"

namespace tilescope::test {

struct Cost {
    double milliseconds;
    double peakMiB;
};

/// Of one run of a program. Throws if it fails; a difference that it reports is no failure.
Cost costOf(const Scratch& scratch, const std::string& command);
/// The median of a few runs of a shell command, in milliseconds.
double timeOf(const Scratch& scratch, const std::string& command, int runs = 3);

/// A figure, beside the most that it should be.
void printRow(const std::string& name, double value, std::string_view unit, double target);

using Benches = std::vector<std::pair<std::string_view, void (*)(const Path& under)>>;
/// For a command line of [all|NAME [FOLDER]].
void runBenches(const Benches& benches, std::span<char*> arguments, const Path& usualFolder);

}  // namespace tilescope::test
