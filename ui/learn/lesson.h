#pragma once

#include <QRgb>
#include <QString>

#include "core/example/faults.h"
#include "core/view/space.h"
#include "core/view/sweep.h"

namespace tilescope::ui {

enum class CellLabel : uint8_t { Value, Index, Offset };

/// What a step shows. docs/teaching.md describes the file that these come from.
struct Scene {
    enum class Kind : uint8_t { Layout, Question, Img2col, Diff };
    /// What a cell's colour follows.
    enum class Shading : uint8_t { Value, Tile, Offset };
    /// The names of the axes on the rows and on the columns. Empty for the usual view.
    using Sides = std::pair<std::string, std::string>;

    Kind kind = Kind::Layout;
    DType dtype = DType::Float16;
    Layout layout;
    TileChoice tiles;  ///< Those that stay when the type is changed.
    Sides logical;
    Sides stored;
    CellLabel label = CellLabel::Value;
    Shading shading = Shading::Value;
    std::optional<Index> mark;
    double stage = 3;                ///< Where the scrubber starts: 1 is padded, 2 split and 3 stored.
    std::optional<SweepUnit> sweep;  ///< Without one, an img2col scene shows the copies of the mark.
    bool withFilter = false;
    ExampleFault fault = ExampleFault::WrongC0;
    bool asStored = false;

    /// From 0 to 1.
    double shadeOf(const Index& element) const;
    QRgb colourOf(const Index& element) const;
    /// The same scene with another tensor. Throws if the layout cannot hold it, or it is too large to animate.
    Scene with(const Shape& shape, DType type) const;
};

struct Step {
    /// In English. Each figure is written as [[6,786|byte]]: as it is shown, and what of the scene it must equal.
    QString source;
    Scene scene;

    /// In the user's language, with bare figures.
    QString text() const;
};

struct Lesson {
    QString englishTitle;
    std::vector<Step> steps;

    QString title() const;
};

const std::vector<Lesson>& lessons();

}  // namespace tilescope::ui
