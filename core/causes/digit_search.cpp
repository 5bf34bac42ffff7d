#include "core/causes/digit_search.h"

#include <map>
#include <random>
#include <set>

namespace tilescope {
namespace {

std::set<int64_t> divisorsOf(int64_t number) {
    std::set<int64_t> divisors;
    for (int64_t low = 1; low * low <= number; ++low) {
        if (number % low == 0) divisors.insert({low, number / low});
    }
    return divisors;
}

/// Some elements of the block that the digits so far make up, and the values that should lie so many steps of the next
/// digit further.
class BlockProbes {
public:
    struct Probe {
        int64_t offset;  ///< Of the element at step 0.
        double value;
    };

    BlockProbes(Peek& plain, const Digits& found, size_t axis, int64_t unit)
        : plain_(plain), found_(found), axis_(axis), unit_(unit) {
        Box block = wholeBox(found.shape);
        std::fill_n(block.begin(), axis, Range{0, 1});
        block[axis] = {0, unit};
        // A small tensor is in memory, so it can afford what a sparse one needs.
        const int64_t most = found.cells <= 1 << 17 ? 64 : 8;
        const int64_t size = volumeOf(block);
        std::mt19937_64 random(size);
        for (int64_t number = 0; number < std::min(most, size); ++number)
            elements_.push_back(indexInBox(block, size <= most ? number : static_cast<int64_t>(random() % size)));
    }

    /// Those that are not zero first, since a wrong stride fails soonest on them.
    const std::vector<Probe>& at(int64_t step) {
        const auto [known, isNew] = probes_.try_emplace(step);
        std::vector<Probe>& probes = known->second;
        if (!isNew) return probes;
        for (Index element : elements_) {
            const int64_t offset = found_.offsetOf(element);
            element[axis_] += step * unit_;
            if (element[axis_] < found_.shape[axis_])
                probes.push_back({offset, plain_.at(found_.shape.offsetOf(element))});
        }
        std::ranges::stable_partition(probes, [](const Probe& probe) { return probe.value != 0; });
        return probes;
    }

private:
    Peek& plain_;
    const Digits& found_;
    size_t axis_;
    int64_t unit_;
    std::vector<Index> elements_;
    std::map<int64_t, std::vector<Probe>> probes_;
};

struct DigitSearch {
    struct Option {
        int64_t stride;
        int64_t extent;
        int64_t score;  ///< The probes that match and are not zero.
    };

    Peek& stored;
    Peek& plain;
    const Tolerance& tolerance;
    const std::function<bool(const Digits&)>& accepts;
    Digits found;
    std::set<int64_t> strides;

    bool extend(size_t axis, int64_t unit) {
        constexpr size_t kMostDigits = 12;
        if (unit >= found.shape[axis]) return axis == 0 ? accepts(found) : extend(axis - 1, 1);
        if (found.digits.size() == kMostDigits) return false;
        for (const Option& option : optionsAt(axis, unit)) {
            found.digits.push_back({axis, unit, option.extent, option.stride});
            if (extend(axis, unit * option.extent)) return true;
            found.digits.pop_back();
        }
        return false;
    }

    /// The likeliest first.
    std::vector<Option> optionsAt(size_t axis, int64_t unit) {
        const int64_t rest = ceilDiv(found.shape[axis], unit);
        // A digit fills its room, or else splits its axis evenly. The small numbers tell strides apart.
        std::set<int64_t> extents = divisorsOf(rest);
        extents.insert(strides.begin(), strides.end());
        extents.insert({2, 3, 4, 5, 6, 7, 8, 9});
        extents.erase(1);
        // Among zeros every stride fits, so even in a small tensor the search could go on for long.
        constexpr double kPerDigit = 1e4;
        stored.spend(kPerDigit + std::sqrt(rest) + 32 * static_cast<double>(extents.size()));
        BlockProbes probes(plain, found, axis, unit);
        std::vector<Option> options;
        for (const int64_t stride : strides) {
            // That would only be the last digit, made longer.
            if (unit > 1 && stride == found.digits.back().stride * found.digits.back().extent) continue;
            addOptions(stride, rest, extents, probes, options);
        }
        std::ranges::stable_sort(options, std::greater(),
                                 [](const Option& option) { return std::pair(option.score, option.extent); });
        return options;
    }

    void addOptions(int64_t stride, int64_t rest, const std::set<int64_t>& extents, BlockProbes& probes,
                    std::vector<Option>& options) {
        constexpr int64_t kByChance = 8;
        const int64_t room = found.roomFor(stride);
        std::vector<Option> own;
        Option longest{stride, 1, 0};
        for (const int64_t extent : extents) {
            const auto score = extent <= std::min(rest, room)
                                   ? scoreOf(probes.at(longest.extent), longest.extent * stride)
                                   : std::nullopt;
            if (!score) break;
            longest = {stride, extent, longest.score + *score};
            if (rest % extent == 0 || room % extent == 0) own.push_back(longest);
        }
        // Values may go on matching for a while after a digit has ended.
        std::ranges::copy_if(own, std::back_inserter(options), [&](const Option& option) {
            return option.score + kByChance >= longest.score || option.extent == own.back().extent;
        });
    }

    std::optional<int64_t> scoreOf(const std::vector<BlockProbes::Probe>& probes, int64_t distance) {
        int64_t score = 0;
        int64_t misses = 0;
        for (const auto& [offset, value] : probes) {
            if (tolerance.matches(stored.at(offset + distance), value)) {
                score += value != 0 ? 1 : 0;
            } else if (++misses > std::min(std::ssize(probes), score + 8) / 8) {
                return std::nullopt;
            }
        }
        return score;
    }
};

}  // namespace

std::optional<Digits> searchDigits(Peek& stored, Peek& plain, const Shape& shape, const Tolerance& tolerance,
                                   const std::function<bool(const Digits&)>& accepts) {
    if (shape.count() < 2 || stored.shape().count() < shape.count() || !tolerance.matches(stored.at(0), plain.at(0)))
        return std::nullopt;
    DigitSearch search{
        stored, plain, tolerance, accepts, {shape, stored.shape().count()}, divisorsOf(stored.shape().count())};
    return search.extend(shape.rank() - 1, 1) ? std::optional(search.found) : std::nullopt;
}

}  // namespace tilescope
