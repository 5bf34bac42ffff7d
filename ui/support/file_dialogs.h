#pragma once

#include <QWidget>
#include <functional>

#include "core/file/file_bytes.h"

namespace tilescope::ui {

/// These return at once, and call `chosen` unless the user cancels.
using PathChosen = std::function<void(const Path&)>;

/// Each filter names one extension, as "NumPy (*.npy)". A name without an extension gets the chosen filter's.
void askToSave(QWidget* parent, const QString& title, const QString& stem, const QStringList& filters,
               const PathChosen& chosen);
/// Offers the formats that hold one tensor, or those that hold several. A folder comes with a slash at its end.
void askToExportTensors(QWidget* parent, const QString& stem, bool several, const PathChosen& chosen);
void askToOpen(QWidget* parent, const QString& title, bool folder, const PathChosen& chosen);
void askToSaveReport(QWidget* parent, const std::function<void(const Path&)>& chosen);

}  // namespace tilescope::ui
