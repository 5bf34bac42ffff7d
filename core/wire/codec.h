#pragma once

#include <any>
#include <functional>
#include <map>

#include "core/session/document.h"
#include "core/session/held.h"

namespace tilescope::wire {

/// What one side remembers from message to message of one request.
struct Memory {
    /// How a Held object goes by its number. They are null where none can be.
    std::function<uint64_t(const Hold&)> numberOf;
    std::function<Hold(uint64_t)> holdOf;

    /// A shared object that the last message had is not sent again. So a run's calls travel once, however often its
    /// result advances.
    std::map<const void*, std::pair<uint64_t, Hold>> sent, sentBefore;
    std::map<uint64_t, Hold> received, receivedBefore;
    uint64_t sharedSoFar = 0;
};

/// One kind of request, and its reply, to bytes and back. Reading throws Garbled.
struct Codec {
    const std::type_info* type;
    std::string (*writeRequest)(const std::any& request, Memory& memory);
    std::any (*readRequest)(std::string_view bytes, Memory& memory);
    std::string (*writeReply)(const std::any& reply, Memory& memory);
    std::any (*readReply)(std::string_view bytes, const std::any& request, Memory& memory);
};

/// In the order of requests::All.
std::span<const Codec> codecs();
size_t kindOf(const std::any& request);

/// For a Problem, a Phrasebook and a Document.
template <class Value>
std::string bytesOf(const Value& value);
template <class Value>
Value valueOf(std::string_view bytes);

/// Follows from the fields of all that travels, so two programs that would misread each other cannot have the same.
std::string protocolVersion();

}  // namespace tilescope::wire
