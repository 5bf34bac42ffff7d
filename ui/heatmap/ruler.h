#pragma once

#include <QString>

#include "core/view/space.h"

namespace tilescope::ui {

/// One side of a plane: the axes nested on it, and the ticks and borders that show how.
class Ruler {
public:
    struct Tick {
        double position;  ///< In cells.
        QString label;
    };
    struct Marks {
        QString title;  ///< Of the axes that the labels give, as "[C1, C0]".
        std::vector<Tick> ticks;
    };
    struct Border {
        int64_t position;
        bool ofTile;  ///< Else it is where an outer axis steps.
    };

    Ruler(const Space& space, const std::vector<size_t>& side);

    /// "C1, C0".
    QString names() const;
    /// The longest label that a tick can have.
    QString longestLabel() const;
    /// A label names as many of the nested axes, from the outside in, as there is room for.
    /// `roomFor` gives the pixels that a label needs.
    Marks marks(Range visible, double cellPixels, const std::function<double(const QString&)>& roomFor) const;
    /// Only those that are far enough apart to be told from each other.
    std::vector<Border> borders(Range visible, double cellPixels) const;

private:
    QString labelAt(int64_t position, size_t level) const;
    /// Where the index at `level` is a multiple of `step`.
    std::vector<int64_t> multiples(Range visible, size_t level, int64_t step) const;

    std::vector<ViewAxis> axes_;
    std::vector<int64_t> strides_;
};

/// In words, where its name is short for something.
QString axisText(const ViewAxis& axis);

}  // namespace tilescope::ui
