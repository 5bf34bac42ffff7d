#pragma once

#include "core/file/file_bytes.h"
#include "ui/heatmap/heatmap.h"

namespace tilescope::ui {

/// Draws the heatmaps side by side now, and returns the slow rest of the work, which any thread may do. The file is
/// a PDF if its name says so, and else a PNG at twice the size on screen.
std::function<void()> exportPicture(const std::vector<Heatmap*>& heatmaps, const Path& path);

/// The same for any widget, as it is on screen.
std::function<void()> exportPicture(QWidget& widget, const Path& path);

/// Replaces the file whole or not at all.
void writePng(const QImage& image, const Path& path);

}  // namespace tilescope::ui
