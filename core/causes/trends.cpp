#include "core/causes/trends.h"

#include "core/number/small_float.h"

#include <map>
#include <numeric>
#include <set>

namespace tilescope {
namespace {

/// An element's figures in units of its own size, so that no outlier decides a fit.
struct Weighed {
    const Index* index;
    double error;
    double expected;
    double unit;
};
using Figure = double Weighed::*;

/// The share of y's power that a multiple of x for each index leaves. 1 if too few elements share an index to tell.
double shareLeft(const std::vector<Weighed>& elements, size_t axis, Figure y, Figure x) {
    constexpr double kLeastFreedom = 64;
    struct Sums {
        double count = 0;
        double xx = 0;
        double xy = 0;
        double yy = 0;
    };
    std::map<int64_t, Sums> groups;
    for (const Weighed& each : elements) {
        Sums& sums = groups[(*each.index)[axis]];
        sums.count += 1;
        sums.xx += each.*x * each.*x;
        sums.xy += each.*x * each.*y;
        sums.yy += each.*y * each.*y;
    }
    double freedom = 0;
    double left = 0;
    double power = 0;
    for (const auto& [index, sums] : groups) {
        freedom += sums.count - 1;
        left += sums.yy - (sums.xx > 0 ? sums.xy * sums.xy / sums.xx : 0);
        power += sums.yy * (sums.count - 1) / sums.count;
    }
    return freedom < kLeastFreedom || power == 0 ? 1 : left / power;
}

}  // namespace

bool followsAnAxis(const Evidence& evidence) {
    constexpr double kLittle = 0.1;
    std::vector<Weighed> elements;
    for (const Specimen& each : evidence.all.specimens) {
        const double a = each.a.real();
        const double b = each.b.real();
        if (!each.isFinite() || a == 0 || b == 0) continue;  // A Relu may have cut the error short.
        const double size = std::abs(b) + evidence.survey.signal;
        elements.push_back({&each.index, (a - b) / size, b / size, evidence.survey.signal / size});
    }
    for (size_t axis = 0; axis < evidence.pair.a->shape().rank(); ++axis) {
        // Where the values repeat, so does their rounding.
        if (shareLeft(elements, axis, &Weighed::expected, &Weighed::unit) < kLittle) continue;
        for (const Figure cause : {&Weighed::unit, &Weighed::expected}) {
            if (shareLeft(elements, axis, &Weighed::error, cause) < kLittle) return true;
        }
    }
    return false;
}

bool followsTheValue(const Evidence& evidence) {
    constexpr size_t kLeastPairs = 128;
    if (evidence.isComplex()) return false;
    const DType coarser = evidence.pair.coarserType();
    std::map<double, double> errors;
    std::set<double> levels;
    for (const Specimen& each : evidence.all.specimens) {
        if (!each.isFinite()) continue;
        errors.emplace(each.b.real(), each.a.real() - each.b.real());
        levels.insert(each.a.real());
    }
    // Rounding to far fewer levels follows the value too, from one level to the next.
    if (4 * levels.size() < errors.size()) return false;
    size_t alike = 0;
    for (double before = 0; const auto& [value, error] : errors) {
        // An error of a step or two takes so few values that neighbours often share one.
        const bool tells = std::abs(error) > 4 * stepAt(coarser, std::abs(value));
        alike += tells && std::abs(error - before) < 0.1 * std::abs(error) ? 1 : 0;
        before = error;
    }
    return errors.size() >= kLeastPairs && 10 * alike >= 4 * errors.size();
}

double correlationWithExpected(const Sample& sample, double (*figureOf)(double a, double b)) {
    std::array<std::vector<double>, 2> sides;
    for (const Specimen& each : sample.specimens) {
        if (!each.isFinite()) continue;
        sides[0].push_back(figureOf(each.a.real(), each.b.real()));
        sides[1].push_back(each.b.real());
    }
    for (std::vector<double>& values : sides) {
        const auto count = static_cast<double>(values.size());
        const double mean = std::accumulate(values.begin(), values.end(), 0.0,
                                            [&](double sum, double value) { return sum + value / count; });
        const double length = std::accumulate(values.begin(), values.end(), 0.0,
                                              [&](double sum, double value) { return std::hypot(sum, value - mean); });
        for (double& value : values) value = (value - mean) / length;
    }
    return std::inner_product(sides[0].begin(), sides[0].end(), sides[1].begin(), 0.0);
}

}  // namespace tilescope
