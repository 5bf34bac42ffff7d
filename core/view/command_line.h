#pragma once

#include "core/compare/kernel.h"
#include "core/compare/tolerance.h"
#include "core/convert/target.h"
#include "core/img2col/geometry.h"
#include "core/io/source.h"

namespace tilescope {

/// A source as a command names it.
struct SourceWords {
    SourceName name;
    ReadOptions options;
};

/// The tilescope-cli lines that do what the window shows, quoted for a POSIX shell.
std::string convertCommand(const SourceWords& source, const TargetOptions& target, const Path& output);
std::string img2colCommand(const SourceWords& source, const Geometry& geometry, const Path& output);
enum class Program : uint8_t { CommandLine, Window };
std::string diffCommand(const SourceWords& a, const SourceWords& b, const ToleranceOptions& tolerance,
                        Program program = Program::CommandLine);
/// " --dtype float16 --shape 2,3", with a prefix such as "a-" in each name.
std::string optionWords(const ReadOptions& options, std::string_view prefix = "");

/// " --rtol 0.01".
std::string toleranceWords(const ToleranceOptions& tolerance);
/// " --baseline good.npy --tiling 128x256".
std::string kernelWords(const KernelOptions& kernel);
/// One word that cannot be taken for an option.
std::string pathWord(const std::string& path);

}  // namespace tilescope
