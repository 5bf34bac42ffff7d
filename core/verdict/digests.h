#pragma once

#include "core/verdict/allowance.h"

/// What can be told from msprobe's statistics alone.
namespace tilescope {

/// Of the whole tensor, from those of an operand on all ranks, which hold `parts` different parts of it.
Digest joinedDigest(const Run& run, OperandId operand, int64_t parts);

/// Whether the ranks hold different values under this operand.
bool differsAcrossRanks(const Run& run, OperandId operand);

/// The two digests of a pair.
struct DigestPair {
    Digest a;
    Digest b;
    DType actualType;
    DType expectedType;
    int64_t count;

    /// Only `whole` of its distance is set. `counted` is 0 if they have no figure in common.
    Gap gap(double leastScale = 0) const;
    bool haveSameChecksum() const { return a.checksum && a.checksum == b.checksum; }
    bool matchAsIntegers() const;
    bool matchAsWeights(const Drift& drift) const;
};

}  // namespace tilescope
