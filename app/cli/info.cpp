#include "app/cli/command.h"

namespace tilescope::cli {

Action declareInfo(Arguments& arguments) {
    const auto request = std::make_shared<requests::TakeInventory>();
    arguments.required("SOURCE", "", "A file, one tensor of it, or a folder",
                       [=](const std::string& text) { request->source.name = {text}; });
    arguments.flag("--stats",
                   "Read the values too: extremes, mean, NaN, infinities and padding. In a folder, name the first "
                   "operator that gives NaN or infinity",
                   request->withStatistics);
    arguments.readOptions(request->source.options);
    return [request](Console& console) {
        request->asJson = console.wantsJson();
        const Inventory inventory = console.ask(*request);
        console.warn(inventory.warnings);
        console.print(inventory.output);
        throwIfAny(inventory.problem);
        return kSuccess;
    };
}

}  // namespace tilescope::cli
