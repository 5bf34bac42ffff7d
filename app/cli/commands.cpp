#include "app/cli/commands.h"

#include <algorithm>

#include "app/cli/terminal.h"
#include "app/process.h"
#include "core/base/text.h"
#include "core/base/threads.h"
#include "core/formats/hdf5_helper.h"

namespace tilescope::cli {
namespace {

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
    Command{"show", "Open a tensor or a comparison in your running window, which may be on another machine",
            "tilescope-cli show out.npy golden.npy", declareShow},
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

ExitCode execute(const Action& action, bool wantsJson) {
    Terminal terminal(wantsJson);
    try {
        return action(terminal);
    } catch (const Cancelled&) {
        terminal.fail("cancelled");
        passOnSignal();
    } catch (const std::exception& error) {
        terminal.fail(messageOf(error));
    }
    return kFailure;
}

}  // namespace

Action Command::declare(Arguments& arguments) const {
    const auto threads = std::make_shared<int64_t>(std::numeric_limits<int64_t>::max());
    Action action = declareOwn(arguments);
    arguments.option("--threads", "N", "Use at most N threads", [threads](const std::string& text) {
        *threads = requireCount(text);
        if (*threads < 1) throw Error("expected at least 1 thread, found {}", *threads);
    });
    return [threads, action = std::move(action)](Console& console) {
        const ThreadLimit limit(*threads);
        return action(console);
    };
}

std::span<const Command> commands() {
    return kCommands;
}

ExitCode runProgram(int argc, const char* const* argv) {
    if (argc == 2 && argv[1] == h5::kHelperArgument) h5::serveAsHelper();
    Arguments program("tilescope-cli",
                      "Inspects, converts and compares tensors in Ascend's tiled layouts.\nA SOURCE is PATH, "
                      "PATH::NAME, or = and a line of NumPy.");
    bool wantsJson = false;
    std::vector<std::pair<Arguments, Action>> declared;
    for (const Command& command : kCommands) {
        Arguments arguments = program.command(command.name, command.description, command.example);
        declared.emplace_back(arguments, command.declare(arguments));
        arguments.flag("--json", "Print the result as JSON", wantsJson);
    }
    if (const auto done = program.parse(argc, argv)) return *done;
    return execute(
        std::ranges::find_if(declared, [](const auto& command) { return command.first.wasChosen(); })->second,
        wantsJson);
}

}  // namespace tilescope::cli
