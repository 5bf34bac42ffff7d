
#include "app/cli/command.h"
#include "core/session/exports.h"

namespace tilescope::cli {

Action declareExample(Arguments& arguments) {
    const auto folder = std::make_shared<Path>();
    arguments.required("-o,--output", "FOLDER", "Where npu/ and golden/ go",
                       [=](const std::string& text) { *folder = text; });
    const auto runs = std::make_shared<bool>();
    arguments.flag("--runs", "A whole network in place of one operator", *runs);
    return [folder, runs](Console& console) {
        requests::WriteExample request{.folder = *folder};
        if (*runs) request.what = requests::WriteExample::Runs();
        const Example example = console.ask(request);
        console.result({{{"actual", example.actual.text()}, {"expected", example.expected.text()}},
                        fmt::format("Written. Compare the two with:\n  tilescope-cli diff {} {}\n",
                                    shellWord(example.actual.text()), shellWord(example.expected.text()))});
        return kSuccess;
    };
}

}  // namespace tilescope::cli
