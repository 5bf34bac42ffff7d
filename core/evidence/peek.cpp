#include "core/evidence/peek.h"

#include "core/convert/array_views.h"

namespace tilescope {
namespace {

constexpr int64_t kPeekedWhole = 1 << 17;
constexpr int64_t kPeekedBlock = 128;

}  // namespace

double Peek::at(int64_t offset) {
    constexpr size_t kMostBlocks = 8192;
    const int64_t size = shape().count() <= kPeekedWhole ? kPeekedWhole : kPeekedBlock;
    const int64_t start = offset / size * size;
    spend(4);
    auto block = blocks_.find(start);
    if (block == blocks_.end()) {
        if (blocks_.size() == kMostBlocks) blocks_.clear();
        block = blocks_.emplace(start, read(Range{start, std::min(start + size, shape().count())})).first;
    }
    return block->second[offset - start];
}

std::vector<double> Peek::read(const Box& box) {
    constexpr double kPlanning = 1024;
    spend(kPlanning + array_->effortOf(box).cost() / 4);
    return valuesIn(*array_, box);
}

std::vector<double> Peek::read(Range offsets) {
    std::vector<double> values;
    for (const Box& box : boxesOfRange(shape(), offsets)) {
        const std::vector<double> part = read(box);
        values.insert(values.end(), part.begin(), part.end());
    }
    return values;
}

void Peek::spend(double comparisons) {
    // About a tenth of a second.
    constexpr double kAllowed = 4e7;
    spent_ += comparisons;
    if (spent_ > kAllowed) throw SearchTooLong();
    TaskScope::check();
}

}  // namespace tilescope
