#include "core/evidence/words.h"

#include <utility>

#include "core/base/language.h"
#include "core/base/text.h"

namespace tilescope {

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

std::string gainText(const Evidence& evidence, const Remainder& left) {
    const int64_t before = evidence.mismatches.population;
    if (!Remainder{0, left.mismatches}.isLittleOf(static_cast<double>(before)))
        return phrase("leaves only small differences, though {} elements still miss the tolerance",
                      grouped(left.mismatches));
    if (!evidence.linesUp())
        return left.mismatches == 0 ? translated("makes them match")
                                    : phrase("makes all but {} elements match", grouped(left.mismatches));
    if (before == 1) return translated("removes the one mismatch");
    return left.mismatches == 0
               ? phrase("removes all {} mismatches", grouped(before))
               : phrase("leaves only {} of the {} mismatches", grouped(left.mismatches), grouped(before));
}

std::string coverText(const Evidence& evidence, const Remainder& left) {
    const std::string before = grouped(evidence.mismatches.population);
    if (evidence.mismatches.population == 1) return translated(" That explains the one mismatch.");
    return left.unexplained == 0
               ? phrase(" That explains all {} mismatches.", before)
               : phrase(" That explains all but {} of the {} mismatches.", grouped(left.unexplained), before);
}

std::string overlapText(int64_t checked, const Remainder& left) {
    return left.unexplained == 0 ? phrase(" That holds for all {} elements that both sides have.", grouped(checked))
                                 : phrase(" That holds for all but {} of the {} elements that both sides have.",
                                          grouped(left.unexplained), grouped(checked));
}

std::string axisName(const Evidence& evidence, size_t axis) {
    const Axes& axes = evidence.held->axes();
    const size_t rank = evidence.held->shape().rank();
    if (!axes.names().empty() || axis + 2 < rank) return axes.nameAt(axis);
    if (rank == 1) return translated("index");
    return axis + 1 == rank ? translated("column") : translated("row");
}

std::string runsText(const std::vector<int64_t>& numbers) {
    constexpr size_t kMostListed = 8;
    std::vector<std::string> runs;
    for (size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
        if (runs.size() == kMostListed) return phrase("{} and {} more", joined(runs, ", "), numbers.size() - first);
        while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
        runs.push_back(Range{numbers[first], numbers[last] + 1}.text());
    }
    const std::string last = runs.back();
    runs.pop_back();
    return runs.empty() ? last : phrase("{} and {}", joined(runs, ", "), last);
}

}  // namespace tilescope
