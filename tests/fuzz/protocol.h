#pragma once

#include <string>
#include <vector>

namespace tilescope::test {

// An input is one byte that picks a request of a recorded conversation, and then a message. A first byte that picks
// none is followed by frames.

/// As the server does. What names no file is answered too.
void takeRequest(std::string_view bytes);
/// As the window does, with what it then makes of the reply.
void takeReply(std::string_view bytes);
std::vector<std::string> requestSeeds();
std::vector<std::string> replySeeds();

}  // namespace tilescope::test
