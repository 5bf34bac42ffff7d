// Actual is expected times one factor, plus one constant, or both.

#include "core/causes/line.h"
#include "core/causes/rules.h"
#include "core/number/number_text.h"

namespace tilescope {
namespace {

/// With as few digits as fit the values as well, so that 0.1250003 becomes 0.125.
Line shortened(const LineFit& fit, Line line, const std::vector<Reals>& values) {
    // A figure that is so near to the best one leaves about as much.
    const double harmless = 8 * fit.residueOf(line, values) / static_cast<double>(values.size());
    for (double Line::*figure : {&Line::factor, &Line::shift}) {
        double weight = 0;
        for (const Reals& value : values) weight += figure == &Line::factor ? value.b * value.b : 1;
        const double best = line.*figure;
        const double reach = std::max(std::sqrt(harmless / weight), 1e-14 * std::abs(best));
        for (int digits = 15; digits > 0; --digits) {
            const double shorter = parseReal(numberText(best, digits)).value_or(best);
            if (std::abs(shorter - best) <= reach) line.*figure = shorter;
        }
    }
    return line;
}

Expression viewUndoing(const Line& line) {
    const std::string shifted = fmt::format("x {} {}", line.shift < 0 ? '+' : '-', std::abs(line.shift));
    if (line.factor == 1) return Expression::parse(shifted);
    return Expression::parse(fmt::format("{} / {}", line.shift == 0 ? "x" : "(" + shifted + ")", line.factor));
}

std::string lineText(Finding::Kind kind, const Line& line, const std::string& gain) {
    const std::string inverse = std::abs(line.factor) < 0.75 ? fmt::format(" (1/{})", numberText(1 / line.factor)) : "";
    const std::string factor = numberText(line.factor, std::abs(line.factor - 1) < 0.01 ? 6 : 4) + inverse;
    const std::string sign = line.shift < 0 ? translated("minus") : translated("plus");
    const std::string shift = numberText(std::abs(line.shift));
    if (kind == Finding::Kind::Scale) return phrase("Actual is {} times expected; dividing by that {}.", factor, gain);
    if (kind == Finding::Kind::Bias) return phrase("Actual is expected {} {}; undoing that {}.", sign, shift, gain);
    return phrase("Actual is {} times expected, {} {}; undoing that {}.", factor, sign, shift, gain);
}

}  // namespace

std::optional<Finding> findOneLine(const Evidence& evidence) {
    // A sparse tensor's own sample may hold next to nothing.
    std::vector<Reals> values = liveRealsOf(evidence.all);
    if (std::vector<Reals> wrong = liveRealsOf(evidence.mismatches); values.size() < 16 && wrong.size() > values.size())
        values = std::move(wrong);
    const LineFit fit(evidence);
    const std::optional<Finding::Kind> kind = fit.kindFor({values});
    if (!kind) return std::nullopt;
    const Line line = shortened(fit, fit.lineOf(*kind, values), values);
    const auto judge = [&](Remainder& left, const Tolerance& tolerance, auto a, auto b) {
        fit.judge(left, tolerance, line, a, b);
    };
    const auto left =
        remainderOfCells(evidence, evidence.pair, static_cast<double>(evidence.mismatches.population), judge);
    if (!left) return std::nullopt;

    const bool isInSteps = isInteger(evidence.pair.a->dtype()) && left->mismatches > left->unexplained;
    Finding finding{
        *kind,
        lineText(*kind, line, isInSteps ? translated("makes it match to within one step") : gainText(evidence, *left))};
    if (*kind != Finding::Kind::Bias) finding.figures["factor"] = line.factor;
    if (*kind != Finding::Kind::Scale) finding.figures["shift"] = line.shift;
    // A view does no arithmetic on complex numbers.
    if (!evidence.isComplex()) finding.views[0] = viewUndoing(line);
    return finding;
}

}  // namespace tilescope
