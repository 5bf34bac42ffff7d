#pragma once

#include "core/lesson/scene.h"
#include "core/view/plane.h"

namespace tilescope {

/// A few small matrices at one moment of a computation, as on a blackboard.
struct Board {
    /// Its last axis runs along the columns.
    struct Panel {
        std::string title;
        std::string detail;
        Layout layout;
        double highest = 1;  ///< Of all moments. No value is negative.
        std::vector<double> values;
        std::vector<uint8_t> marks;
        std::vector<Rect> lit;
        std::optional<Point> cell;  ///< The very one.
    };
    /// From a panel of the upper row to the one below it, or back.
    struct Way {
        std::string text;
        bool isTaken = false;
    };

    std::vector<Panel> panels;
    std::vector<Way> ways;  ///< One for each column, if the panels make two rows.
    std::string caption;
};

struct BoardPlace {
    int64_t moment = 0;
    Point cell;  ///< Whose arithmetic the caption spells out.
};

/// A computation that one can step through.
class BoardScene : public Scene {
public:
    virtual int64_t length() const = 0;
    virtual int64_t firstMoment() const = 0;
    /// With `conceals`, it leaves out what would give the answer away.
    virtual Board boardAt(const BoardPlace& place, bool conceals) const = 0;
    /// Where a click on a cell leads.
    virtual BoardPlace placeAfter(const BoardPlace& now, size_t panel, Point cell) const = 0;
    /// None if a click there is no answer.
    virtual std::optional<Index> answerAt(size_t panel, Point cell) const = 0;
};

}  // namespace tilescope
