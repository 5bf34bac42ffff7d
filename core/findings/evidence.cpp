#include "core/findings/evidence.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "core/base/error.h"
#include "core/base/language.h"
#include "core/base/text.h"

namespace tilescope {
namespace {

constexpr size_t kSampleSize = 4096;
constexpr double kGrossFactor = 8;

/// Keeps the elements with the lowest tickets, which does not depend on the order in which they come.
class Lottery {
public:
    struct Entry {
        uint64_t ticket;
        int64_t piece;
        int64_t cell;
        std::complex<double> a;
        std::complex<double> b;
    };

    /// An empty one that turns away what this one would.
    Lottery branch() const {
        Lottery empty;
        empty.limit_ = limit_;
        return empty;
    }

    template <class Value>
    void offer(uint64_t ticket, int64_t piece, int64_t cell, Value a, Value b) {
        ++population_;
        if (ticket <= limit_) add({ticket, piece, cell, std::complex<double>(a), std::complex<double>(b)});
    }

    void merge(const Lottery& other) {
        population_ += other.population_;
        for (const Entry& entry : other.entries_) add(entry);
    }

    Sample draw(const Pieces& pieces) {
        prune();
        std::ranges::sort(entries_, {}, &Entry::ticket);
        Sample sample{population_};
        Box box;
        for (int64_t piece = -1; const Entry& entry : entries_) {
            if (std::exchange(piece, entry.piece) != entry.piece) box = pieces[piece];
            sample.specimens.push_back({indexInBox(box, entry.cell), entry.a, entry.b});
        }
        return sample;
    }

private:
    void add(const Entry& entry) {
        entries_.push_back(entry);
        if (entries_.size() == 2 * kSampleSize) prune();
    }

    void prune() {
        if (entries_.size() <= kSampleSize) return;
        std::ranges::nth_element(entries_, entries_.begin() + kSampleSize - 1, {}, &Entry::ticket);
        entries_.resize(kSampleSize);
        limit_ = entries_.back().ticket;
    }

    std::vector<Entry> entries_;
    uint64_t limit_ = std::numeric_limits<uint64_t>::max();
    int64_t population_ = 0;
};

/// Mixes the bits one to one, so no two elements get the same.
uint64_t ticketOf(int64_t piece, int64_t cell) {
    uint64_t bits = static_cast<uint64_t>(piece) << 32 | static_cast<uint64_t>(cell);
    for (int round = 0; round < 2; ++round) bits = (bits ^ bits >> 29) * 0x9E3779B97F4A7C15 + 1;
    return bits;
}

struct Lotteries {
    Lottery all;
    Lottery mismatches;
    Lottery gross;
};

}  // namespace

double Sample::scaled(size_t count) const {
    return count == 0
               ? 0
               : static_cast<double>(population) * static_cast<double>(count) / static_cast<double>(specimens.size());
}

size_t Sample::countIf(const std::function<bool(const Specimen&)>& test) const {
    return std::ranges::count_if(specimens, test);
}

std::map<int64_t, size_t> Sample::countsAlong(size_t axis) const {
    std::map<int64_t, size_t> counts;
    for (const Specimen& specimen : specimens) ++counts[specimen.index[axis]];
    return counts;
}

std::optional<Index> Sample::firstIf(const std::function<bool(const Specimen&)>& test) const {
    const Index* first = nullptr;
    for (const Specimen& specimen : specimens) {
        if ((first == nullptr || specimen.index < *first) && test(specimen)) first = &specimen.index;
    }
    return first != nullptr ? std::optional(*first) : std::nullopt;
}

Evidence Evidence::gather(const Pair& pair, const Survey& survey, const Tolerance& tolerance, const Task& task) {
    const Tolerance wide{kGrossFactor * tolerance.rtol, kGrossFactor * tolerance.atol};
    const Pieces pieces = pair.pieces();
    Lotteries whole;
    std::mutex mutex;
    parallelFor(pieces.count(), task, [&](int64_t piece) {
        std::unique_lock lock(mutex);
        Lotteries own{whole.all.branch(), whole.mismatches.branch(), whole.gross.branch()};
        lock.unlock();
        const PairedCells cells(pair, pieces[piece]);
        cells.forEachBatch(false, [&](int64_t cell, auto a, auto b) {
            for (size_t i = 0; i < a.size(); ++i, ++cell) {
                const uint64_t ticket = ticketOf(piece, cell);
                own.all.offer(ticket, piece, cell, a[i], b[i]);
                if (cells.widened(tolerance, cell).matches(a[i], b[i])) continue;
                own.mismatches.offer(ticket, piece, cell, a[i], b[i]);
                if (!cells.widened(wide, cell).matches(a[i], b[i])) own.gross.offer(ticket, piece, cell, a[i], b[i]);
            }
        });
        lock.lock();
        whole.all.merge(own.all);
        whole.mismatches.merge(own.mismatches);
        whole.gross.merge(own.gross);
    });
    return {pair, survey, tolerance, whole.all.draw(pieces), whole.mismatches.draw(pieces), whole.gross.draw(pieces)};
}

std::string shareText(const Sample& mismatches, size_t explained) {
    const size_t size = mismatches.specimens.size();
    const std::string total = grouped(mismatches.population);
    if (mismatches.population == 1) return translated("The one mismatch");
    if (std::cmp_equal(size, mismatches.population)) {
        return explained == size ? phrase("All {} mismatches", total)
                                 : phrase("{} of the {} mismatches", grouped(static_cast<int64_t>(explained)), total);
    }
    if (explained == size) return phrase("All or nearly all of the {} mismatches", total);
    return phrase("About {}% of the {} mismatches", 100 * explained / size, total);
}

std::string remainderText(int64_t before, int64_t after) {
    if (before == 0) return translated("removes most of the error");
    return after == 0 ? phrase("removes all {} mismatches", grouped(before))
                      : phrase("leaves only {} of the {} mismatches", grouped(after), grouped(before));
}

}  // namespace tilescope
