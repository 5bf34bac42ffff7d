#pragma once

#include <cstdint>

/// The commands of tilescope-cli for a program that runs them in its own process, on arrays in its own memory. The
/// Python package is its one client, and the two ship together, so it may change with any release.
extern "C" {

struct TilescopeReply;

/// Runs one command, and never throws or prints. Any thread may call it, and a fork waits until no call runs.
///
/// `request` is JSON: {"command": "diff", "words": [...], "arrays": [{"name", "dtype", "shape", "address", "size"}]}.
/// Words are in hexadecimal, since a file's name need not be UTF-8. They may name the arrays, and "<result>" as an
/// output. The work ends soon after `*cancel` becomes non-zero. Null if there is no memory for a reply.
[[gnu::visibility("default")]] TilescopeReply* tilescopeRun(const char* request, int32_t* cancel);

/// JSON with "status" as the exit code, "warnings", and those that apply of "error", "misuse", "text", "json" and
/// "result", which is {"dtype", "shape", "address", "size"}. All of it lasts until the reply is freed.
[[gnu::visibility("default")]] const char* tilescopeReplyText(const TilescopeReply* reply);
[[gnu::visibility("default")]] void tilescopeFree(TilescopeReply* reply);

/// Names a tilescope-cli, which then reads HDF5 files in place of a forked copy of this process.
[[gnu::visibility("default")]] void tilescopeUseHelper(const char* program);

/// The program itself, so that a package needs its code only once.
[[gnu::visibility("default")]] int tilescopeMain(int argc, const char* const* argv);
}
