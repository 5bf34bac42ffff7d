#pragma once

#include "core/convert/target.h"
#include "core/session/option_book.h"
#include "core/verdict/run_request.h"
#include "core/view/difference.h"
#include "core/view/plane.h"
#include "core/view/space.h"

namespace tilescope {

enum class Page : uint8_t { Inspect, Diff, Img2col, Learn };

/// How one tensor is being looked at.
struct Look {
    struct Zoom {
        std::array<double, 2> centre;  ///< In cells.
        std::array<double, 2> cell;    ///< In pixels.

        bool operator==(const Zoom&) const = default;
    };

    std::optional<SpaceKind> kind;  ///< If the user has chosen one.
    Shape cells;                    ///< That the rest is about.
    Arrangement arrangement;
    Index slice;
    std::optional<Zoom> zoom;
    std::optional<Rect> region;
    std::optional<bool> isSquare;  ///< Each cell, if the user has said.
};

/// Where the Learn page is.
struct LessonPlace {
    size_t number = 0;
    size_t step = 0;
    Path file;  ///< A lecturer's own, which is always on the window's machine. It comes last in the list.
    std::map<size_t, std::map<std::string, std::string>> typed;  ///< By lesson, the keys that the student has set.
};

/// All that a tab shows, as one value. It names files, and holds nothing that was read from them.
struct Document {
    Page page = Page::Inspect;
    std::vector<SourceName> roots;
    SourceName selected;           ///< The one to inspect. An empty path means none.
    SourceName partner;            ///< The one that it is compared with.
    bool isChecking = false;       ///< It is compared with what its own inputs give.
    std::optional<Path> overview;  ///< The file or folder whose table stands in for the Inspect page.
    OptionBook readings;
    ToleranceOptions tolerance;
    KernelOptions kernel;
    AttributeBook attributes;
    std::optional<Path> graph;
    TargetOptions target;
    std::optional<RunRequest> run;
    std::optional<uint32_t> call;       ///< Of the run.
    std::map<std::string, Look> looks;  ///< By the name of the pane.
    std::map<Page, Index> pins;
    LessonPlace lesson;

    bool isEmpty() const { return selected.path.empty() && !run && !overview; }
    /// Whether Back would see no step between the two. The cursor, a region and the list of files make none.
    bool showsSameAs(const Document& other) const;
    /// Tells one run from another. Empty without one.
    std::string runText() const { return run ? run->command(Program::Window) : ""; }
    /// Replaces each path of a file or a folder.
    void mapPaths(const std::function<Path(const Path&)>& mapped);
};

}  // namespace tilescope
