#include "core/convert/chunked_copy.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/base/buffer.h"
#include "core/base/shape.h"
#include "core/base/vector_move.h"

namespace tilescope {
namespace {

constexpr int64_t kChunkBytes = 8192;
/// How much of a chunk should be in one piece. A streamed run that starts within a cache line pays for both its ends.
constexpr int64_t kSourceRunBytes = 256;
constexpr int64_t kTargetRunBytes = 512;
constexpr int64_t kUnalignedRunBytes = 2048;
/// Of a shorter run, too much would be partial cache lines.
constexpr int64_t kLeastStreamedBytes = 192;

/// A loop cut into stretches. The last takes the remainder too, so that none is short.
struct Cut {
    Loop loop;
    int64_t length = 1;
    int64_t at = 0;  ///< The current stretch.

    int64_t stretches() const { return loop.count / length; }
    bool isWhole() const { return stretches() == 1; }
    Loop stretch() const {
        if (length == 1) return {1, loop.fromStride, loop.toStride};
        return {(at + 2) * length > loop.count ? loop.count - at * length : length, loop.fromStride, loop.toStride};
    }
};

/// Visits each pair of offsets, with the first loop running fastest.
template <class Visit>
void forEachOffset(std::span<const Loop> loops, int64_t from, int64_t to, const Visit& visit) {
    if (loops.empty()) return visit(from, to);
    const Loop outer = loops.back();
    for (int64_t i = 0; i < outer.count; ++i)
        forEachOffset(loops.first(loops.size() - 1), from + i * outer.fromStride, to + i * outer.toStride, visit);
}

/// Takes from the front the loops that continue a run of `unit` bytes in the target, and returns the run's length.
int64_t takeRun(std::span<const Loop>& loops, int64_t unit) {
    for (; !loops.empty() && loops.front().toStride == unit; loops = loops.subspan(1)) unit *= loops.front().count;
    return unit;
}

/// Whether every run of the target starts at a cache line.
bool isAligned(std::span<const Loop> loops, const std::byte* to) {
    const auto keepsLines = [](const Loop& loop) {
        return loop.toStride < kTargetRunBytes || loop.toStride % kernels::kCacheLine == 0;
    };
    return reinterpret_cast<intptr_t>(to) % kernels::kCacheLine == 0 && std::ranges::all_of(loops, keepsLines);
}

class ChunkedCopy {
public:
    ChunkedCopy(const std::vector<Loop>& loops, int64_t unit, Stores stores, bool aligned)
        : unit_(unit), stores_(stores), aligned_(aligned) {
        for (const Loop& loop : loops) cuts_.push_back({loop});
        for (Cut& cut : cuts_) byTarget_.push_back(&cut);
        bySource_ = byTarget_;
        std::ranges::stable_sort(bySource_, {}, [](const Cut* cut) { return cut->loop.fromStride; });
        lengthen(byTarget_, aligned || stores == Stores::Cached ? kTargetRunBytes : kUnalignedRunBytes);
        lengthen(bySource_, kSourceRunBytes);
        for (int64_t run = 2 * kSourceRunBytes; run <= kChunkBytes && 2 * chunkBytes() <= kChunkBytes; run *= 2)
            lengthen(bySource_, run);
    }

    void run(const std::byte* from, std::byte* to) {
        fromEnd_ = from + unit_;
        for (const Cut& cut : cuts_) fromEnd_ += (cut.loop.count - 1) * std::max<int64_t>(cut.loop.fromStride, 0);
        const bool several = !std::ranges::all_of(cuts_, &Cut::isWhole);
        const std::vector<int64_t> lines = several ? sourceLines() : std::vector<int64_t>();
        for (bool more = true; more;) {
            describeChunk();
            const auto [fromStep, toStep] = advanceChunk(more);
            kernels::Lookahead ahead;
            if (more) ahead = {from + fromStep, lines.data(), lines.data() + lines.size()};
            ahead = moveChunk(from, to, ahead, toStep);
            ahead.fetch(ahead.end - ahead.next);
            from += fromStep;
            to += toStep;
        }
        if (stage_) kernels::finishStreaming();
    }

private:
    int64_t chunkBytes() const {
        return std::accumulate(cuts_.begin(), cuts_.end(), unit_,
                               [](int64_t bytes, const Cut& cut) { return bytes * cut.length; });
    }

    /// Widens the chunk until it takes `wanted` bytes along the densest loops of one side.
    void lengthen(const std::vector<Cut*>& order, int64_t wanted) const {
        int64_t run = unit_;
        for (Cut* cut : order) {
            if (run >= wanted) return;
            const auto steps = static_cast<int64_t>(std::bit_ceil<uint64_t>(ceilDiv(wanted, run)));
            cut->length = std::max(cut->length, 2 * steps > cut->loop.count ? cut->loop.count : steps);
            run *= cut->length;
        }
    }

    std::vector<int64_t> sourceLines() const {
        std::vector<Loop> loops;
        for (const Cut* cut : bySource_) {
            if (cut->length > 1 && cut->loop.fromStride != 0) loops.push_back(cut->stretch());
        }
        // A gap within a line is fetched anyway.
        int64_t run = unit_;
        std::span<const Loop> outer = loops;
        for (; !outer.empty() && outer.front().fromStride > 0 && outer.front().fromStride < run + kernels::kCacheLine;
             outer = outer.subspan(1))
            run += (outer.front().count - 1) * outer.front().fromStride;
        std::vector<int64_t> lines;
        forEachOffset(outer, 0, 0, [&](int64_t start, int64_t /*to*/) {
            for (int64_t at = 0; at < run; at += kernels::kCacheLine) lines.push_back(start + at);
            lines.push_back(start + run - 1);
        });
        return lines;
    }

    /// Steps to the next chunk in the order of the source, and returns how far that is on both sides.
    std::pair<int64_t, int64_t> advanceChunk(bool& more) {
        std::pair<int64_t, int64_t> step;
        more = false;
        for (auto cut = bySource_.begin(); !more && cut != bySource_.end(); ++cut) {
            Cut& own = **cut;
            more = (own.at + 2) * own.length <= own.loop.count;
            const int64_t stretches = more ? 1 : -own.at;
            own.at += stretches;
            step.first += stretches * own.length * own.loop.fromStride;
            step.second += stretches * own.length * own.loop.toStride;
        }
        return step;
    }

    /// Lists the current chunk's loops as the target lies, innermost first.
    void describeChunk() {
        chunk_.clear();
        for (const Cut& cut : cuts_) {
            if (cut.length > 1) chunk_.push_back(cut.stretch());
        }
    }

    kernels::Lookahead moveChunk(const std::byte* from, std::byte* to, kernels::Lookahead ahead, int64_t toStep) {
        std::span<const Loop> runs = chunk_;
        const int64_t run = takeRun(runs, unit_);
        loops_ = chunk_;
        if (stores_ == Stores::Cached || run < kLeastStreamedBytes) return moveBlocks(from, to, ahead);

        // The chunk is put together in the cache, and leaves it in whole lines.
        int64_t bytes = unit_;
        for (size_t i = 0; i < chunk_.size(); bytes *= chunk_[i++].count)
            loops_[i].toStride = chunk_[i].fromStride = bytes;
        if (bytes > stageBytes_) stage_ = Buffer(stageBytes_ = bytes);
        ahead = moveBlocks(from, stage_.data(), ahead);
        const Loop inner = runs.empty() ? Loop() : runs.front();
        forEachOffset(runs.subspan(runs.empty() ? 0 : 1), 0, 0, [&](int64_t source, int64_t target) {
            ahead = kernels::streamRuns(stage_.data() + source, to + target, run, inner, ahead);
            // The next chunk's partial lines must be read before they can be written.
            for (int64_t i = 0; !aligned_ && i < inner.count; ++i) {
                const int64_t next = toStep + target + i * inner.toStride;
                for (const int64_t end : {next, next + run}) {
                    if ((reinterpret_cast<intptr_t>(to) + end) % kernels::kCacheLine != 0)
                        kernels::fetchLine<kernels::Cache::First>(to, end);
                }
            }
        });
        return ahead;
    }

    kernels::Lookahead moveBlocks(const std::byte* from, std::byte* to, kernels::Lookahead ahead) {
        const auto take = [this](std::vector<Loop>::iterator place) {
            if (place == loops_.end()) return Loop();
            const Loop loop = *place;
            loops_.erase(place);
            return loop;
        };
        kernels::Block block{.rows = take(loops_.begin()), .unit = unit_, .fromEnd = fromEnd_};
        block.columns = take(std::ranges::min_element(loops_, {}, &Loop::fromStride));
        block.sheets = take(std::ranges::max_element(loops_, {}, &Loop::count));
        forEachOffset(loops_, 0, 0, [&](int64_t source, int64_t target) {
            block.from = from + source;
            block.to = to + target;
            ahead = kernels::moveBlock(block, ahead);
        });
        return ahead;
    }

    int64_t unit_;
    Stores stores_;
    bool aligned_;
    std::vector<Cut> cuts_;  ///< Innermost in the target first.
    std::vector<Cut*> byTarget_;
    std::vector<Cut*> bySource_;
    const std::byte* fromEnd_ = nullptr;
    std::vector<Loop> chunk_;
    std::vector<Loop> loops_;  ///< Those of the chunk that moveBlocks is to run.
    Buffer stage_;
    int64_t stageBytes_ = 0;
};

}  // namespace

void copyInChunks(const std::vector<Loop>& loops, int64_t unit, const std::byte* from, std::byte* to, Stores stores) {
    if (unit < kChunkBytes) return ChunkedCopy(loops, unit, stores, isAligned(loops, to)).run(from, to);
    forEachOffset(loops, 0, 0, [&](int64_t source, int64_t target) {
        if (stores == Stores::Streamed) {
            kernels::streamRuns(from + source, to + target, unit);
        } else {
            std::copy_n(from + source, unit, to + target);
        }
    });
    if (stores == Stores::Streamed) kernels::finishStreaming();
}

}  // namespace tilescope
