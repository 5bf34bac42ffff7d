#pragma once

#include <QWidget>
#include <functional>

#include "core/io/file_bytes.h"

namespace tilescope::ui {

/// These return at once, and call `chosen` unless the user cancels.
using PathChosen = std::function<void(const Path&)>;

/// Each filter names one extension, as "NumPy (*.npy)". A name without an extension gets the chosen filter's.
void askToSave(QWidget* parent, const QString& title, const QString& stem, const QStringList& filters,
               const PathChosen& chosen);
/// npy, HDF5 and raw bytes.
QStringList tensorFilters();
void askToOpen(QWidget* parent, const QString& title, bool folder, const PathChosen& chosen);

}  // namespace tilescope::ui
