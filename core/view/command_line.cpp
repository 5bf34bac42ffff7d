#include "core/view/command_line.h"

#include "core/base/text.h"

namespace tilescope {

std::string pathWord(const std::string& path) {
    return shellWord(path.starts_with('-') ? "./" + path : path);
}

std::string optionWords(const ReadOptions& options, std::string_view prefix) {
    std::string words;
    for (const auto& [name, text] : options.texts()) {
        // A view such as -x would be taken for an option.
        words += fmt::format(" --{}{}{}{}", prefix, name, text.starts_with('-') ? "=" : " ", shellWord(text));
    }
    return words;
}

std::string convertCommand(const SourceWords& source, const TargetOptions& target, const Path& output) {
    std::string command = "tilescope-cli convert " + pathWord(source.name.text()) + optionWords(source.options);
    if (target.format) command += " --to " + shellWord(target.format->name());
    for (const auto& [name, value] : target.tiles.named()) command += fmt::format(" --to-{} {}", name, value);
    if (target.cast) command += fmt::format(" --cast {}", nameOf(*target.cast));
    return command + " -o " + pathWord(output.string());
}

std::string img2colCommand(const SourceWords& source, const Geometry& geometry, const Path& output) {
    const Img2colOptions& options = geometry.options();
    const auto each = [&](std::initializer_list<int64_t Slide::*> members) {
        Index numbers;
        for (size_t axis = geometry.firstAxis(); axis < 3; ++axis) {
            for (const auto member : members) numbers.push_back(options.slides[axis].*member);
        }
        return joined(numbers, ",");
    };
    return fmt::format(
        "tilescope-cli img2col {}{} --kernel {} --stride {} --dilation {} --pad {} --pad-value={} --columns {} -o {}",
        pathWord(source.name.text()), optionWords(source.options), each({&Slide::kernel}), each({&Slide::stride}),
        each({&Slide::dilation}), each({&Slide::before, &Slide::after}), options.padValue, nameOf(options.columns),
        pathWord(output.string()));
}

std::string diffCommand(const SourceWords& a, const SourceWords& b, const ToleranceOptions& tolerance,
                        Program program) {
    std::string command = fmt::format("{} {} {}{}{}", program == Program::Window ? "tilescope" : "tilescope-cli diff",
                                      pathWord(a.name.text()), pathWord(b.name.text()), optionWords(a.options, "a-"),
                                      optionWords(b.options, "b-"));
    return command + toleranceWords(tolerance);
}

std::string kernelWords(const KernelOptions& kernel) {
    std::string words;
    if (kernel.baseline)
        words = " --baseline " + pathWord(kernel.baseline->text()) + optionWords(kernel.reading, "baseline-");
    for (const auto& [name, text] : kernel.tiling.texts()) words += fmt::format(" --{} {}", name, text);
    return words;
}

std::string toleranceWords(const ToleranceOptions& tolerance) {
    std::string words;
    if (tolerance.rtol) words += fmt::format(" --rtol {}", *tolerance.rtol);
    if (tolerance.atol) words += fmt::format(" --atol {}", *tolerance.atol);
    if (tolerance.allowedShare > 0) words += fmt::format(" --allow {}", tolerance.allowedShare);
    return words;
}

}  // namespace tilescope
