#include "ui/figure/figure.h"

#include <QApplication>
#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>

#include "core/base/text.h"
#include "core/file/output_file.h"

namespace tilescope::ui {
namespace {

constexpr int kTextMargin = 10;
constexpr int kWrapped = Qt::TextWordWrap | Qt::TextExpandTabs;

QFont fontOf(Paragraph::Style style) {
    QFont font = style == Paragraph::Style::Code ? fixedFont() : boldFont();
    if (style == Paragraph::Style::Plain) font.setWeight(QFont::Normal);
    if (style == Paragraph::Style::Title) font.setPointSizeF(font.pointSizeF() * 1.7);
    // Shaping swaps brackets and signs for variants that cannot be copied out of a PDF.
    font.setStyleStrategy(QFont::PreferNoShaping);
    return font;
}

}  // namespace

int Paragraph::heightAt(int width) const {
    return QFontMetrics(fontOf(style)).boundingRect({0, 0, width, 0}, kWrapped, text).height() +
           (style == Style::Code ? 0 : 6);
}

void Paragraph::draw(QPainter& painter, const QRect& room) const {
    painter.setFont(fontOf(style));
    painter.setPen(Theme::current().*colour);
    painter.drawText(room, kWrapped | Qt::TextDontClip, text);
}

Figure::Figure(const QWidget& root, Paragraphs heading)
    : heading_(std::move(heading)), dotsPerInch_(root.logicalDpiX()) {
    for (QWidget* widget : root.findChildren<QWidget*>()) {
        auto* part = dynamic_cast<FigurePart*>(widget);
        if (part == nullptr || !widget->isVisibleTo(&root)) continue;
        const QPoint corner = widget->mapTo(&root, QPoint());
        parts_.emplace_back(part, corner);
        bounds_ |= QRect(corner, widget->size());
    }
}

int Figure::headingHeight() const {
    int height = heading_.empty() ? 0 : kTextMargin;
    for (const Paragraph& paragraph : heading_) height += paragraph.heightAt(bounds_.width() - 2 * kTextMargin);
    return height;
}

bool Figure::fitsVectors() const {
    return std::ranges::all_of(parts_, [](const auto& part) {
        const auto* heatmap = dynamic_cast<const Heatmap*>(part.first);
        return heatmap == nullptr || heatmap->fitsVectors();
    });
}

void Figure::draw(QPainter& painter) const {
    painter.fillRect(QRect({}, size()), Theme::current().canvas);
    QRect room(kTextMargin, kTextMargin, bounds_.width() - 2 * kTextMargin, size().height());
    for (const Paragraph& paragraph : heading_) {
        paragraph.draw(painter, room);
        room.translate(0, paragraph.heightAt(room.width()));
    }
    for (const auto& [part, corner] : parts_) {
        painter.save();
        painter.translate(corner - bounds_.topLeft() + QPoint(0, headingHeight()));
        part->drawInFigure(painter);
        painter.restore();
    }
}

QImage Figure::image(int scale) const {
    QImage image(size() * scale, QImage::Format_RGB32);
    image.setDevicePixelRatio(scale);
    draw(*HeatmapPlot::painterOn(image));
    return image;
}

std::function<void()> Figure::fileAt(const Path& path) const {
    if (hasExtension(path.string(), ".png")) return [picture = image(2), path] { writePng(picture, path); };
    QBuffer encoded;
    encoded.open(QIODevice::WriteOnly);
    // At the screen's resolution, text is as large in the file as it is in the window.
    const auto drawOn = [this](auto& device) {
        device.setResolution(dotsPerInch_);
        draw(*HeatmapPlot::painterOn(device));
    };
    if (hasExtension(path.string(), ".svg")) {
        QSvgGenerator svg;
        svg.setOutputDevice(&encoded);
        svg.setSize(size());
        svg.setViewBox(QRect({}, size()));
        svg.setTitle("Tilescope");
        drawOn(svg);
    } else {
        QPdfWriter pdf(&encoded);
        pdf.setPageSize(QPageSize(QSizeF(size()) / dotsPerInch_, QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        drawOn(pdf);
    }
    return [bytes = encoded.data().toStdString(), path] { writeWholeFile(path, bytes); };
}

void writePng(const QImage& image, const Path& path) {
    QBuffer encoded;
    image.save(&encoded, "PNG");
    writeWholeFile(path, encoded.data().toStdString());
}

}  // namespace tilescope::ui
