#include "ui/figure/gif.h"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <span>

#include "core/base/error.h"

namespace tilescope::ui {
namespace {

constexpr int kGifColours = 256;

void demandOfGif(bool holds) {
    if (!holds) throw Error("the GIF could not be encoded");
}

std::span<const QRgb> pixelsOf(const QImage& image, int row) {
    return {reinterpret_cast<const QRgb*>(image.constScanLine(row)), static_cast<size_t>(image.width())};
}

QRect changeBetween(const QImage& before, const QImage& after) {
    if (before.isNull()) return after.rect();
    QRect change;
    for (int row = 0; row < after.height(); ++row) {
        const std::span<const QRgb> old = pixelsOf(before, row);
        const std::span<const QRgb> now = pixelsOf(after, row);
        const auto left = std::ranges::mismatch(old, now).in1 - old.begin();
        const auto right = old.rend() - std::mismatch(old.rbegin(), old.rend(), now.rbegin()).first;
        if (left < right) change |= QRect(static_cast<int>(left), row, static_cast<int>(right - left), 1);
    }
    return change.isEmpty() ? QRect(0, 0, 1, 1) : change;
}

/// The commonest colours, exactly, since most of a figure is flat. giflib's median cut would turn white to grey.
class Palette {
public:
    explicit Palette(const QImage& image) {
        struct Bin {
            int64_t count = 0;
            int64_t lead = 0;
            QRgb colour = 0;  ///< The one that has a majority in it, if any has.
        };
        std::vector<Bin> bins(entries_.size());
        for (int row = 0; row < image.height(); ++row) {
            for (const QRgb pixel : pixelsOf(image, row)) {
                Bin& bin = bins[binOf(pixel)];
                if (bin.lead == 0) bin.colour = pixel;
                bin.lead += bin.colour == pixel ? 1 : -1;
                ++bin.count;
            }
        }
        std::erase_if(bins, [](const Bin& bin) { return bin.count == 0; });
        std::ranges::stable_sort(bins, std::greater(), &Bin::count);
        for (size_t i = 0; i < std::min(bins.size(), colours.size()); ++i) {
            const QRgb colour = bins[i].colour;
            colours[i] = {static_cast<GifByteType>(qRed(colour)), static_cast<GifByteType>(qGreen(colour)),
                          static_cast<GifByteType>(qBlue(colour))};
        }
        for (const Bin& bin : bins) {
            const auto distance = [own = bin.colour](const GifColorType& other) {
                return std::abs(qRed(own) - other.Red) + std::abs(qGreen(own) - other.Green) +
                       std::abs(qBlue(own) - other.Blue);
            };
            entries_[binOf(bin.colour)] = std::ranges::min_element(colours, {}, distance) - colours.begin();
        }
    }

    GifPixelType entryOf(QRgb pixel) const { return entries_[binOf(pixel)]; }

    std::array<GifColorType, kGifColours> colours{};

private:
    static size_t binOf(QRgb pixel) { return qRed(pixel) >> 3 << 10 | qGreen(pixel) >> 3 << 5 | qBlue(pixel) >> 3; }

    std::array<GifPixelType, 1 << 15> entries_{};
};

}  // namespace

Gif::~Gif() {
    if (file_ != nullptr) EGifCloseFile(file_, nullptr);
}

void Gif::start(QSize size) {
    const auto append = [](GifFileType* file, const GifByteType* bytes, int count) {
        static_cast<std::string*>(file->UserData)->append(reinterpret_cast<const char*>(bytes), count);
        return count;
    };
    file_ = EGifOpen(&bytes_, append, nullptr);
    demandOfGif(file_ != nullptr);
    EGifSetGifVersion(file_, true);
    constexpr std::string_view kLoops = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> kForEver{1, 0, 0};
    demandOfGif(EGifPutScreenDesc(file_, size.width(), size.height(), 8, 0, nullptr) == GIF_OK &&
                EGifPutExtensionLeader(file_, APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
                EGifPutExtensionBlock(file_, kLoops.size(), kLoops.data()) == GIF_OK &&
                EGifPutExtensionBlock(file_, kForEver.size(), kForEver.data()) == GIF_OK &&
                EGifPutExtensionTrailer(file_) == GIF_OK);
}

void Gif::add(const QImage& frame, std::chrono::milliseconds duration) {
    if (file_ == nullptr) start(frame.size());
    const QImage whole = frame.copy(0, 0, file_->SWidth, file_->SHeight);
    const QRect change = changeBetween(std::exchange(previous_, whole), whole);
    const QImage part = whole.copy(change);
    Palette palette(part);
    const ColorMapObject colours{kGifColours, 8, false, palette.colours.data()};
    const GraphicsControlBlock timing{DISPOSE_DO_NOT, false, static_cast<int>(duration.count() / 10),
                                      NO_TRANSPARENT_COLOR};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&timing, extension.data());
    demandOfGif(EGifPutExtension(file_, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()) == GIF_OK &&
                EGifPutImageDesc(file_, change.x(), change.y(), change.width(), change.height(), false, &colours) ==
                    GIF_OK);
    std::vector<GifPixelType> line(part.width());
    for (int row = 0; row < part.height(); ++row) {
        std::ranges::transform(pixelsOf(part, row), line.begin(), [&](QRgb pixel) { return palette.entryOf(pixel); });
        demandOfGif(EGifPutLine(file_, line.data(), part.width()) == GIF_OK);
    }
}

const std::string& Gif::finish() {
    demandOfGif(EGifCloseFile(std::exchange(file_, nullptr), nullptr) == GIF_OK);
    return bytes_;
}

}  // namespace tilescope::ui
