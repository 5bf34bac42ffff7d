#include "core/compare/sample.h"

#include <algorithm>
#include <numeric>
#include <random>
#include <unordered_map>
#include <utility>

namespace tilescope {
namespace {

constexpr size_t kSpecimens = 4096;

/// Finds marks by their numbers, which must rise.
struct MarkWalk {
    const uint8_t* marks;
    int64_t size;
    int64_t cell = 0;
    int64_t passed = 0;

    int64_t cellOfMark(int64_t number) {
        constexpr int64_t kStride = 128;
        for (; cell + kStride <= size; cell += kStride) {
            const int ahead = std::accumulate(marks + cell, marks + cell + kStride, 0);
            if (passed + ahead > number) break;
            passed += ahead;
        }
        while (passed + marks[cell] <= number) passed += marks[cell++];
        return cell;
    }
};

std::complex<double> complexOf(const Scalar& scalar) {
    std::complex<double> value;
    decode(scalar.dtype, scalar.bytes.data(), std::span(&value, 1));
    return value;
}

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

void Lottery::enter(int64_t piece, const PairedCells& cells, int64_t count, const uint8_t* marks) {
    std::mt19937_64 random(2 * piece + (marks != nullptr ? 1 : 0));
    std::vector<Entry> own;
    // A shuffle that remembers only what it has moved.
    std::unordered_map<int64_t, int64_t> moved;
    const auto rankAt = [&](int64_t place) { return moved.try_emplace(place, place).first->second; };
    double ticket = 0;
    for (int64_t left = count; left > 0 && own.size() < kSpecimens; --left) {
        // The gaps between sorted exponential draws are exponential too.
        ticket -= std::log(static_cast<double>((random() >> 11) + 1) * 0x1p-53) / static_cast<double>(left);
        if (ticket > limit_) break;
        const auto place = static_cast<int64_t>(random() % left);
        own.push_back({ticket, piece, rankAt(place)});
        moved[place] = rankAt(left - 1);
    }
    std::ranges::sort(own, {}, &Entry::cell);
    MarkWalk walk{marks, cells.count()};
    for (Entry& entry : own) {
        if (marks != nullptr) entry.cell = walk.cellOfMark(entry.cell);
        entry.a = cells.a(entry.cell);
        entry.b = cells.b(entry.cell);
    }
    const std::scoped_lock lock(mutex_);
    population_ += count;
    entries_.insert(entries_.end(), own.begin(), own.end());
    if (entries_.size() >= 2 * kSpecimens) prune();
}

void Lottery::prune() {
    if (entries_.size() <= kSpecimens) return;
    std::ranges::nth_element(entries_, entries_.begin() + kSpecimens - 1, {}, &Entry::ticket);
    entries_.resize(kSpecimens);
    limit_ = entries_.back().ticket;
}

Sample Lottery::draw(const Pieces& pieces) {
    prune();
    std::ranges::sort(entries_, {}, &Entry::ticket);
    Sample sample{population_};
    Box box;
    for (int64_t piece = -1; const Entry& entry : entries_) {
        if (std::exchange(piece, entry.piece) != entry.piece) box = pieces[piece];
        sample.specimens.push_back({indexInBox(box, entry.cell), complexOf(entry.a), complexOf(entry.b)});
    }
    return sample;
}

}  // namespace tilescope
