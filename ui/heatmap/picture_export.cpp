#include "ui/heatmap/picture_export.h"

#include <QBuffer>
#include <QPdfWriter>

#include "core/base/text.h"
#include "core/file/output_file.h"
#include "ui/support/theme.h"

namespace tilescope::ui {

namespace {

std::function<void()> drawn(QSize size, int dotsPerInch, const Path& path,
                            const std::function<void(QPaintDevice&)>& draw) {
    if (lowerCase(path.extension().string()) != ".pdf") {
        QImage image(size * 2, QImage::Format_RGB32);
        image.setDevicePixelRatio(2);
        image.fill(Theme::current().canvas);
        draw(image);
        return [image, path] { writePng(image, path); };
    }
    QBuffer encoded;
    encoded.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&encoded);
    // At the screen's resolution, text is as large on the page as it is in the window.
    pdf.setResolution(dotsPerInch);
    pdf.setPageSize(QPageSize(QSizeF(size) / dotsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    draw(pdf);
    return [bytes = encoded.data().toStdString(), path] { writeWholeFile(path, bytes); };
}

}  // namespace

void writePng(const QImage& image, const Path& path) {
    QBuffer encoded;
    image.save(&encoded, "PNG");
    writeWholeFile(path, encoded.data().toStdString());
}

std::function<void()> exportPicture(const std::vector<Heatmap*>& heatmaps, const Path& path) {
    QSize size(0, 0);
    std::vector<HeatmapPlot*> plots;
    for (Heatmap* heatmap : heatmaps) {
        size = {size.width() + heatmap->width(), std::max(size.height(), heatmap->height())};
        plots.push_back(&heatmap->plot());
    }
    return drawn(size, heatmaps.front()->logicalDpiX(), path,
                 [&](QPaintDevice& device) { HeatmapPlot::drawRow(device, plots); });
}

std::function<void()> exportPicture(QWidget& widget, const Path& path) {
    return drawn(widget.size(), widget.logicalDpiX(), path, [&](QPaintDevice& device) {
        QPainter painter(&device);
        painter.setRenderHint(QPainter::LosslessImageRendering);
        widget.render(&painter);
    });
}

}  // namespace tilescope::ui
