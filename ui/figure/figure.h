#pragma once

#include "core/file/file_bytes.h"
#include "ui/heatmap/heatmap.h"
#include "ui/support/theme.h"

namespace tilescope::ui {

/// A paragraph of plain text in an export.
struct Paragraph {
    enum class Style : uint8_t { Plain, Bold, Code, Title };

    QString text;
    Style style = Style::Plain;
    QColor Theme::*colour = &Theme::text;

    int heightAt(int width) const;
    void draw(QPainter& painter, const QRect& room) const;
};
using Paragraphs = std::vector<Paragraph>;

/// The pictures in a widget, placed as they are on screen, without any control. It must not outlive the widget.
class Figure {
public:
    explicit Figure(const QWidget& root, Paragraphs heading = {});

    QSize size() const { return {bounds_.width(), bounds_.height() + headingHeight()}; }
    /// Else a vector file holds some picture as a bitmap.
    bool fitsVectors() const;
    /// With a painter from HeatmapPlot::painterOn().
    void draw(QPainter& painter) const;
    QImage image(int scale) const;
    /// Draws now, as the name says: SVG, PDF, or a PNG at twice the size. Returns the slow rest, for any thread.
    std::function<void()> fileAt(const Path& path) const;

private:
    int headingHeight() const;

    Paragraphs heading_;
    std::vector<std::pair<FigurePart*, QPoint>> parts_;
    QRect bounds_;
    int dotsPerInch_;
};

/// Replaces the file whole or not at all.
void writePng(const QImage& image, const Path& path);

}  // namespace tilescope::ui
