#pragma once

#include <QCoreApplication>
#include <QStringList>

#include "core/compare/tolerance.h"
#include "core/layout/location.h"
#include "core/session/pictures.h"
#include "ui/panels/side.h"

namespace tilescope::ui {

/// The words for what the cursor is on.
class Readout {
    Q_DECLARE_TR_FUNCTIONS(Readout)

public:
    /// A line of values, then a line for each side on where the element lies. A tolerance makes it a diff.
    static QStringList ofElement(const std::vector<Side>& sides, const Index& element, const Probed& probed,
                                 const std::optional<Tolerance>& tolerance);
    static QStringList ofPadding(const Side& side, int64_t offset, const Scalar& value);

    /// Where a cell lies.
    static QString placeText(const QString& role, const TensorFacts& tensor, const Location& location);

private:
    static QString verdictText(const Scalar& a, const Scalar& b, const Tolerance& tolerance);
};

}  // namespace tilescope::ui
