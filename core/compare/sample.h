#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "core/compare/pair.h"

namespace tilescope {

/// One element of a pair.
struct Specimen {
    Index index;
    std::complex<double> a;
    std::complex<double> b;

    /// After a Relu many are zero on both sides, and those say nothing about an error.
    bool isLive() const { return a != 0.0 || b != 0.0; }
    bool isFinite() const { return tilescope::isFinite(a) && tilescope::isFinite(b); }
};

/// An even draw from a set of elements: all of them, unless they are many.
struct Sample {
    int64_t population = 0;
    std::vector<Specimen> specimens;  ///< In no order, so that any few of them are an even draw too.

    bool isWhole() const { return std::ssize(specimens) == population; }
    std::span<const Specimen> first(size_t most) const {
        return std::span(specimens).first(std::min(most, specimens.size()));
    }
    /// How many of the population a number of specimens stand for.
    double scaled(size_t count) const;
    size_t countIf(const std::function<bool(const Specimen&)>& test) const;
    /// How many specimens lie at each index of an axis that has any.
    std::map<int64_t, size_t> countsAlong(size_t axis) const;
    /// The first in logical order.
    std::optional<Index> firstIf(const std::function<bool(const Specimen&)>& test) const;
};

/// Draws a Sample from the pieces of a pair. Each element has a random ticket, and the lowest tickets win, so the order
/// in which the pieces come does not matter. Only tickets that can still win are made.
class Lottery {
public:
    /// Enters the `count` cells of a piece whose mark is 1, or all if there are no marks. Any thread may call it.
    void enter(int64_t piece, const PairedCells& cells, int64_t count, const uint8_t* marks = nullptr);
    Sample draw(const Pieces& pieces);

private:
    struct Entry {
        double ticket;
        int64_t piece;
        int64_t cell;
        Scalar a;
        Scalar b;
    };

    void prune();

    std::mutex mutex_;
    std::vector<Entry> entries_;
    std::atomic<double> limit_ = HUGE_VAL;
    int64_t population_ = 0;
};

}  // namespace tilescope
