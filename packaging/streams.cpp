// Debian's static libraries are made for programs, and on x86 they expect `stdout` and `stderr` in the same file. The
// linker's --wrap leads them to these copies, so that they can go into a shared library.
#include <cstddef>

extern std::byte glibcOutput asm("_IO_2_1_stdout_");
extern std::byte glibcErrors asm("_IO_2_1_stderr_");

[[gnu::visibility("hidden")]] void* wrappedOutput asm("__wrap_stdout") = &glibcOutput;
[[gnu::visibility("hidden")]] void* wrappedErrors asm("__wrap_stderr") = &glibcErrors;
