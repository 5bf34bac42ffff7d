#pragma once

#include <optional>
#include <string>

#include "core/base/error.h"

namespace tilescope::wire {

/// What goes over the wire after the server's greeting. A header of five 32-bit numbers has the kind, the call, the
/// value, the size of the payload and a checksum of those four.
struct Frame {
    enum class Kind : uint32_t {
        Pulse,  ///< Either side is still there.
        // From the window.
        Ask,           ///< `value` is the kind of request.
        AskAndListen,  ///< The same, for a caller who wants to hear how it advances.
        Cancel,
        Release,  ///< `value` is a lease.
        Speak,    ///< A Phrasebook for all later messages.
        // From the server.
        Progress,  ///< `value` is in percent.
        Partial,   ///< In these two `value` is the lease of the objects that the reply holds, or 0.
        Reply,
        Failure,  ///< A Problem.
        Cancelled,
    };

    Kind kind = Kind::Pulse;
    uint32_t call = 0;
    uint32_t value = 0;
    std::string payload;

    std::string bytes() const;
};

/// What a request may have, and a reply, before compression.
constexpr size_t kMostRequestBytes = size_t{64} << 20;
constexpr size_t kMostReplyBytes = size_t{1} << 30;

/// The server's first line is this, its version, a blank and the version of the protocol.
constexpr std::string_view kGreeting = "tilescope-serve ";

/// Cuts bytes into frames as they arrive.
class FrameReader {
public:
    explicit FrameReader(size_t mostBytes) : mostBytes_(mostBytes) {}

    void add(std::string_view bytes);
    /// None until one is whole. Throws Garbled.
    std::optional<Frame> next();

private:
    size_t mostBytes_;
    std::string bytes_;
    size_t start_ = 0;
};

/// Compresses each message of a call against the one before it. A picture that fills in then costs hardly more than
/// the whole one alone.
class Packer {
public:
    explicit Packer(size_t mostBytes) : mostBytes_(mostBytes) {}

    std::string pack(std::string message);
    /// Valid until the next call. Throws Garbled.
    std::string_view unpack(std::string_view payload);

private:
    size_t mostBytes_;
    std::string last_;
};

}  // namespace tilescope::wire
