#include "core/compare/pair.h"

#include "core/convert/gather.h"

namespace tilescope {

DType Pair::coarserType() const {
    if (isInteger(a.dtype) != isInteger(b.dtype)) return isInteger(a.dtype) ? a.dtype : b.dtype;
    return traitsOf(b.dtype).defaultRtol > traitsOf(a.dtype).defaultRtol ? b.dtype : a.dtype;
}

Effort Pair::effortOf(const Box& logical) const {
    return gatherEffort(a.mapping(), logical) + gatherEffort(b.mapping(), logical);
}

Pieces Pair::pieces() const {
    return {wholeBox(a.shape()), pieceCells(a.dtype) + pieceCells(b.dtype),
            [this](const Box& box) { return effortOf(box); }};
}

PairedCells::PairedCells(const Pair& pair, const Box& logical)
    : typeA_(pair.a.dtype),
      typeB_(pair.b.dtype),
      a_(gatherBox(pair.a, logical)),
      b_(gatherBox(pair.b, logical)),
      count_(volumeOf(logical)) {}

}  // namespace tilescope
