#pragma once

#include "core/ops/reference.h"

namespace tilescope::ops {

/// softmax(masked(scale · q · kᵀ)) · v. All tensors have the axes batch, head, token and channel.
struct Attention {
    /// Queries that attend to the same keys.
    struct Sequence {
        int64_t batch = 0;
        Range queries;
        Range keys;
        int64_t prefix = 0;           ///< So many keys are visible outside the band too.
        std::vector<int64_t> blocks;  ///< Of a paged cache, in which blocks take the place of the batch.
    };

    /// The keys that a query sees, by their distance from its diagonal.
    struct Band {
        bool endsAtCorner = false;  ///< The diagonal ends at the last key, and does not start at the first.
        int64_t before = kMaxElements;
        int64_t after = kMaxElements;
    };

    Tensor q, k, v;
    std::vector<Sequence> sequences;
    Band band;
    double scale = 1;
    /// These two broadcast along the batch, the heads and the queries, and may have more tokens than are used.
    Tensor mask, bias;
    bool maskKeeps = false;  ///< True in the mask keeps a score, and does not remove it.
    double biasFactor = 1;
    bool tilesHeads = false;  ///< The shared heads follow each other in turn, and are not each repeated.
    double rounding = 0;      ///< Of the probabilities.

    /// Queries of no sequence, and those that see no key, may be anything.
    Reference output() const;
};

}  // namespace tilescope::ops
