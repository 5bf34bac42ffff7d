#pragma once

#include "app/arguments.h"
#include "app/cli/console.h"
#include "core/io/reading.h"

namespace tilescope::cli {

/// A command declares its arguments, and returns the function that runs once they are parsed.
using Action = std::function<ExitCode(Console&)>;

Action declareInfo(Arguments& arguments);
Action declareConvert(Arguments& arguments);
Action declareDiff(Arguments& arguments);
Action declareCheck(Arguments& arguments);
Action declareGuess(Arguments& arguments);
Action declareLocate(Arguments& arguments);
Action declareCode(Arguments& arguments);
Action declareImg2col(Arguments& arguments);
Action declareExample(Arguments& arguments);

/// The tensor that is named, or all tensors of a file if none is. Warns of what the file has beside those.
std::vector<Source> openSources(const SourceName& name, const ReadOptions& options, Console& console);
std::vector<Source> sourcesIn(const std::shared_ptr<const TensorFile>& file, const std::string& tensor,
                              const ReadOptions& options, Console& console);

/// For a command that has no file. Throws unless the options give a shape and a type.
Layout layoutOf(const ReadOptions& options, std::string_view command);

/// `dtype`, `layout`, `origin`, `shape`, `storage_shape`, and the tile sizes that the layout uses.
Json describe(DType dtype, const Layout& layout);
/// "float16 NCHW 1×20×14×14, stored as NC1HWC0 (C0 16) 1×2×14×14×16".
std::string description(DType dtype, const Layout& layout);
/// The same two for a source, which may have a view.
Json describe(const Source& source, const Reading& reading, const Tensor& viewed);
std::string description(const Source& source, const Reading& reading, const Tensor& viewed);

}  // namespace tilescope::cli
