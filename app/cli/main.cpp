#include <algorithm>

#include "app/cli/command.h"
#include "app/process.h"
#include "core/base/text.h"

namespace tilescope::cli {
namespace {

struct Command {
    const char* name;
    const char* description;
    const char* example;
    Action (*declare)(Arguments&);
};

constexpr std::array kCommands{
    Command{"info", "List the tensors of a file or a folder",
            "tilescope-cli info Conv2D.conv1.2.5.1700000000000002 --stats", declareInfo},
    Command{"convert", "Write a tensor, a whole file or a folder in another layout, type or file format",
            "tilescope-cli convert out.bin --dtype float16 --layout NC1HWC0 --shape 1,20,14,14 --to NHWC -o out.npy",
            declareConvert},
    Command{"diff", "Compare a tensor or a whole run with its golden; exit 0 on a match and 1 on a difference",
            "tilescope-cli diff npu/ golden/ --report report.html", declareDiff},
    Command{"check",
            "Recompute an operator's outputs from the inputs in its dump, with no golden; exit 0 on a match and 1 on a "
            "difference",
            "tilescope-cli check npu/", declareCheck},
    Command{"guess", "Rank the types, layouts and shapes that fit a file",
            "tilescope-cli guess out.bin --like golden.npy", declareGuess},
    Command{"locate", "Find where an element lies, or what lies at an offset",
            "tilescope-cli locate --layout NC1HWC0 --dtype float16 --shape 1,20,14,14 --index 0,17,1,2", declareLocate},
    Command{"code", "Write a layout as NumPy, PyTorch or C",
            "tilescope-cli code --layout FRACTAL_NZ --dtype float16 --shape 300,520 --language torch", declareCode},
    Command{"img2col", "Unfold feature maps into the matrix of a convolution",
            "tilescope-cli img2col x.npy --layout NCHW --kernel 3 --pad 1 -o matrix.npy", declareImg2col},
    Command{"example", "Write a convolution's dump with a planted fault, and its golden",
            "tilescope-cli example -o demo", declareExample},
    Command{"serve",
            "Answer a window on another machine, over standard input and output. The window starts this itself",
            "tilescope npu7:/data/run npu7:/data/golden", declareServe},
};

void setThreads(const std::string& text) {
    const int64_t threads = requireCount(text);
    if (threads < 1) throw Error("expected at least 1 thread, found {}", threads);
    limitThreads(static_cast<int>(std::min<int64_t>(threads, 4096)));
}

ExitCode execute(const Action& run, bool wantsJson) {
    Console console(wantsJson);
    try {
        return run(console);
    } catch (const Cancelled&) {
        console.fail("cancelled");
        passOnSignal();
    } catch (const std::exception& error) {
        console.fail(messageOf(error));
    }
    return kFailure;
}

ExitCode runProgram(int argc, const char* const* argv) {
    Arguments program("tilescope-cli",
                      "Inspects, converts and compares tensors in Ascend's tiled layouts.\nA SOURCE is PATH, "
                      "PATH::NAME, or = and a line of NumPy.");
    bool wantsJson = false;
    std::vector<std::pair<Arguments, Action>> commands;
    for (const Command& command : kCommands) {
        Arguments arguments = program.command(command.name, command.description, command.example);
        commands.emplace_back(arguments, command.declare(arguments));
        arguments.flag("--json", "Print the result as JSON", wantsJson);
        arguments.option("--threads", "N", "Use at most N threads", setThreads);
    }
    if (const auto done = program.parse(argc, argv)) return *done;
    return execute(
        std::ranges::find_if(commands, [](const auto& command) { return command.first.wasChosen(); })->second,
        wantsJson);
}

}  // namespace
}  // namespace tilescope::cli

int main(int argc, char** argv) {
    return tilescope::cli::runProgram(argc, argv);
}
