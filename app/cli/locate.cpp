#include "app/cli/command.h"
#include "core/base/text.h"
#include "core/layout/location.h"

namespace tilescope::cli {
namespace {

struct LocateOptions {
    ReadOptions read;
    std::optional<Index> index;
    std::optional<int64_t> offset;
};

ExitCode run(const LocateOptions& options, Console& console) {
    const ReadOptions& read = options.read;
    const Layout layout = layoutOf(read, "locate");
    if (options.index.has_value() == options.offset.has_value()) throw Error("locate needs either --index or --offset");
    const DType dtype = *read.dtype;
    const Location location = options.index ? locateIndex(layout, dtype, *options.index)
                                            : locateOffset(layout, dtype, options.offset.value_or(0));

    Json report = describe(dtype, layout);
    report.update({{"index", location.index ? Json(*location.index) : Json()},
                   {"storage_index", location.storageIndex},
                   {"offset", location.offset},
                   {"byte_offset", location.byteOffset}});
    std::string text = fmt::format("tensor   {}\nelement  {}\nstored   {}", description(dtype, layout),
                                   location.index ? layout.elementText(*location.index) : "none: this cell is padding",
                                   indexText(location.storageIndex));
    if (location.index) text += "   " + joined(partArithmetic(layout, *location.index), ", ");
    text = fmt::format("{}\noffset   {}\nbyte     {}", trimmed(text), offsetArithmetic(layout, location.offset),
                       location.byteOffset);
    if (bitsOf(dtype) == 4) {
        report["nibble"] = location.highNibble ? "high" : "low";
        text += location.highNibble ? ", high nibble" : ", low nibble";
    }
    if (read.skip) {
        report["file_offset"] = static_cast<uint64_t>(*read.skip) + location.byteOffset;
        text += fmt::format(" ({} in the file)", report["file_offset"].dump());
    }
    console.result({std::move(report), text + "\n"});
    return kSuccess;
}

}  // namespace

Action declareLocate(Arguments& arguments) {
    const auto options = std::make_shared<LocateOptions>();
    arguments.option("--index", "INDEX", "A logical index, as 0,17,1,2",
                     [=](const std::string& text) { options->index = parseIndex(text); });
    arguments.option("--offset", "N", "An offset into the storage, in elements",
                     [=](const std::string& text) { options->offset = requireCount(text); });
    arguments.readOptions(options->read, false);
    return [options](Console& console) { return run(*options, console); };
}

}  // namespace tilescope::cli
