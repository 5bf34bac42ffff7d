#include "core/layout/code.h"
#include "app/cli/command.h"

namespace tilescope::cli {
namespace {

struct CodeOptions {
    ReadOptions read;
    CodeLanguage language = CodeLanguage::NumPy;
};

ExitCode run(const CodeOptions& options, Console& console) {
    const Layout layout = layoutOf(options.read, "code");
    const std::string code = codeOf(layout, *options.read.dtype, options.language);
    Json report = describe(*options.read.dtype, layout);
    report["code"] = code;
    console.result({std::move(report), code});
    return kSuccess;
}

}  // namespace

Action declareCode(Arguments& arguments) {
    const auto options = std::make_shared<CodeOptions>();
    arguments.option("--language", "NAME",
                     "numpy or torch for pack() and unpack(), or c for the offset of an index. Default: numpy",
                     [=](const std::string& text) { options->language = parseCodeLanguage(text); });
    arguments.readOptions(options->read, false);
    return [options](Console& console) { return run(*options, console); };
}

}  // namespace tilescope::cli
