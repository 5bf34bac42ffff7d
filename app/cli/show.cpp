#include "app/cli/command.h"
#include "core/session/inbox.h"

namespace tilescope::cli {

Action declareShow(Arguments& arguments) {
    const auto sources = std::make_shared<std::vector<SourceName>>();
    const auto add = [sources](const std::string& text) { sources->push_back({text}); };
    arguments.required("SOURCE", "", "A tensor, a file or a folder", add);
    arguments.option("EXPECTED", "", "A second one opens the diff", add);
    const auto options = std::make_shared<DiffOptions>();
    arguments.diffOptions(*options);
    return [sources, options](Console& console) {
        const Posted posted = console.ask(requests::Post{*sources, options->texts()});
        console.result({{{"window", posted.isHeard}, {"entry", posted.entry.string()}},
                        posted.isHeard ? "Sent to your window.\n"
                                       : "No window is open. One that you start within an hour will show this:\n"
                                         "  tilescope                                      on this machine\n"
                                         "  tilescope --via 'ssh HOST'                     on your desk\n"
                                         "  tilescope --via 'ssh HOST docker exec -i BOX'  if this is a container\n"});
        return kSuccess;
    };
}

}  // namespace tilescope::cli
