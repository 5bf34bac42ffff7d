#pragma once

#include "core/file/file_bytes.h"

/// libhdf5 crashes or hangs on some damaged files, so it reads in a child process. That is a copy of this one, unless
/// a helper is named.
namespace tilescope::h5 {

/// For a process that is not ours and must not be copied, such as a Python with PyTorch's threads.
void useHelper(const Path& program);

/// The helper's one argument, on which it calls serveAsHelper().
constexpr std::string_view kHelperArgument = "--read-hdf5";
[[noreturn]] void serveAsHelper();

}  // namespace tilescope::h5
