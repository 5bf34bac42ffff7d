#pragma once

#include "core/evidence/finding.h"
#include "core/evidence/trial.h"

namespace tilescope {

/// The real parts of a finite element.
struct Reals {
    double a;
    double b;
};

/// The guess that a = factor · b + shift.
struct Line {
    double factor = 1;
    double shift = 0;
};

/// Fits lines to a pair's values, and judges them.
class LineFit {
public:
    explicit LineFit(const Evidence& evidence);

    /// Of Scale, Bias and Affine, the simplest that gives each group a line of its own that explains it.
    std::optional<Finding::Kind> kindFor(const std::vector<std::vector<Reals>>& groups) const;
    /// Strays do not tip it.
    Line lineOf(Finding::Kind kind, std::vector<Reals> values) const;
    /// The squared error that a line leaves, without that of strays.
    double residueOf(const Line& line, const std::vector<Reals>& values) const;

    /// Undoes a line as a view would, in that view's type, and judges the result.
    template <class Value>
    void judge(Remainder& left, const Tolerance& tolerance, const Line& line, Value a, Value b) const {
        Value undone = (a - static_cast<Value>(line.shift)) / static_cast<Value>(line.factor);
        if constexpr (!kIsComplexValue<Value>) {
            if (isNarrow_) undone = static_cast<float>(realOf(undone));
        }
        left.add(tolerance, slackOf(line, realOf(magnitudeOf(a))), undone, b);
    }

private:
    struct Outcome;

    /// Actual was rounded after the fault, and undoing a line does not undo that.
    double slackOf(const Line& line, double magnitude) const {
        const bool staysWhole = isWhole_ && line.factor == 1;
        return slack_ + (staysWhole ? 0 : (leastStep_ + relativeStep_ * magnitude) / std::abs(line.factor));
    }
    double allowanceOf(const Line& line, const Reals& value) const;
    bool fits(const Line& line, const Reals& value, double generosity = 1) const;
    Outcome outcomeOf(Finding::Kind kind, const std::vector<std::vector<Reals>>& groups) const;

    const Evidence& evidence_;
    bool isWhole_;
    bool isNarrow_;
    double slack_;
    double leastStep_;
    double relativeStep_;
};

/// The finite elements that are not zero on both sides.
std::vector<Reals> liveRealsOf(const Sample& sample);

}  // namespace tilescope
