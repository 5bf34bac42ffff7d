#pragma once

#include "core/session/requests.h"

namespace tilescope::wire {

// The other machine's bytes are input like any file. Whatever would be used as an index or a size is checked here.

/// What the other side has sent makes no sense.
class Garbled : public Error {
public:
    using Error::Error;
};

inline void require(bool holds) {
    if (!holds) throw Garbled("a message is damaged");
}

/// Each value by itself, once it is read.
template <class Value>
void check(const Value& /*value*/) {}
void check(const Axes& axes);
void check(const Remedy& remedy);
void check(const KernelTiling& tiling);
void check(const Grid& grid);
void check(const Picture& picture);
void check(const Moments& moments);
void check(const AxisCounts& axis);
void check(const ListEntry& entry);
void check(const Overview::Row& row);
void check(const OpenedTensor& opened);
void check(const OpenedPair& opened);
void check(const CheckedDump& checked);
void check(const Run& run);
void check(const RunResult& result);
void check(const JudgedRun& judged);
void check(const Showing& showing);
void check(const Exported& exported);

/// A reply, whole or so far, beside its request.
template <class Request, class Reply>
void checkReply(const Request& /*request*/, const Reply& /*reply*/) {}
void checkReply(const requests::Identify& request, const std::vector<Identity>& reply);
void checkReply(const requests::Summarise& request, const std::shared_ptr<const Summary>& reply);
void checkReply(const requests::Rasterise& request, const Rasterised& reply);
void checkReply(const requests::Reduce& request, const AxisProfile& reply);
void checkReply(const requests::Probe& request, const Probed& reply);
void checkReply(const requests::Analyse& request, const PairAnalysis& reply);
void checkReply(const requests::OpenOperands& request, const ConvolutionOperands& reply);
void checkReply(const requests::Convolve& request, const Convolved& reply);

}  // namespace tilescope::wire
