#include "ui/heatmap/picture_export.h"

#include <QBuffer>
#include <QPdfWriter>

#include "core/base/text.h"
#include "core/io/output_file.h"
#include "ui/support/theme.h"

namespace tilescope::ui {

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
    if (lowerCase(path.extension().string()) != ".pdf") {
        QImage image(size * 2, QImage::Format_RGB32);
        image.setDevicePixelRatio(2);
        image.fill(Theme::current().canvas);
        HeatmapPlot::drawRow(image, plots);
        return [image, path] { writePng(image, path); };
    }

    QBuffer encoded;
    encoded.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&encoded);
    // At the screen's resolution, text is as large on the page as it is in the window.
    const int dotsPerInch = heatmaps.front()->logicalDpiX();
    pdf.setResolution(dotsPerInch);
    pdf.setPageSize(QPageSize(QSizeF(size) / dotsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    HeatmapPlot::drawRow(pdf, plots);
    return [bytes = encoded.data().toStdString(), path] { writeWholeFile(path, bytes); };
}

}  // namespace tilescope::ui
