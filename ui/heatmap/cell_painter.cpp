#include "ui/heatmap/cell_painter.h"

#include <bit>

#include "core/number/number_text.h"
#include "ui/heatmap/ruler.h"
#include "ui/support/figure_part.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"

namespace tilescope::ui {
namespace {

constexpr double kGridLinesFrom = 18;
constexpr double kRingRadius = 7;
constexpr qsizetype kMostLabelsKept = 20000;

/// The blocks of a grid that some cells touch.
Rect blocksOf(const Grid& grid, const Rect& cells) {
    const auto along = [](Range range, Range start, int64_t step) {
        return Range{(range.begin - start.begin) / step, ceilDiv(range.end - start.begin, step)};
    };
    const Rect inside = cells.within(grid.rect);
    return inside.count() == 0 ? Rect()
                               : Rect{along(inside.rows, grid.rect.rows, grid.rowStep),
                                      along(inside.columns, grid.rect.columns, grid.columnStep)};
}

Rect cellsOf(const Grid& grid, const Rect& blocks) {
    const auto along = [](Range range, Range start, int64_t step) {
        return Range{start.begin + range.begin * step, start.begin + range.end * step};
    };
    return {along(blocks.rows, grid.rect.rows, grid.rowStep),
            along(blocks.columns, grid.rect.columns, grid.columnStep)};
}

/// Neighbours of one colour make one rectangle, and those go by colour, which keeps a file small.
void drawVectorCells(QPainter& painter, const Viewport& viewport, const Picture& picture) {
    // Or a viewer would show hairlines between the cells.
    const QSizeF overlap = (viewport.cellSize() / 8).boundedTo({0.5, 0.5});
    const Rect blocks = blocksOf(picture.grid, viewport.visible());
    std::map<Argb, QList<QRectF>> rectsByColour;
    for (int64_t row = blocks.rows.begin; row < blocks.rows.end; ++row) {
        const Argb* pixels = &picture.pixels[row * picture.grid.columns()];
        for (int64_t from = blocks.columns.begin, to = from; from < blocks.columns.end; from = to) {
            while (to < blocks.columns.end && pixels[to] == pixels[from]) ++to;
            QRectF rect = viewport.pixelsOf(cellsOf(picture.grid, {{row, row + 1}, {from, to}}));
            qAlpha(pixels[from]) == 255 ? rect.setSize(rect.size() + overlap)
                                        : fillHatched(painter, rect & viewport.frame());
            if (pixels[from] != 0) rectsByColour[pixels[from]] << (rect & viewport.frame());
        }
    }
    painter.setPen(Qt::NoPen);
    for (const auto& [colour, rects] : rectsByColour) {
        painter.setBrush(QColor::fromRgba(qUnpremultiply(colour)));
        painter.drawRects(rects);
    }
}

void drawPicture(QPainter& painter, const Viewport& viewport, const Rendering& rendering) {
    if (drawsVectors(painter) && CellPainter::fitsVectors(viewport, rendering))
        return drawVectorCells(painter, viewport, rendering.picture);
    constexpr double kLargestDrawable = 16000;
    const Grid& grid = rendering.picture.grid;
    const Rect blocks = blocksOf(grid, viewport.visible());
    const QRectF target = viewport.pixelsOf(cellsOf(grid, blocks));
    if (blocks.count() == 0 || std::max(target.width(), target.height()) > kLargestDrawable) return;
    if (rendering.picture.has(Special::Padding) || rendering.picture.has(Special::Dirty) ||
        rendering.picture.has(Special::ChannelPadding))
        fillHatched(painter, target & viewport.frame());
    const auto toInt = [](int64_t value) { return static_cast<int>(value); };
    painter.drawImage(target, rendering.image(),
                      QRect(toInt(blocks.columns.begin), toInt(blocks.rows.begin), toInt(blocks.columns.size()),
                            toInt(blocks.rows.size())));
}

QPen penOf(const Ruler::Border& border, bool mosaic, double cell) {
    // A line would cover a smaller cell, and faults gather in the first and the last rows, so it lets them show
    // through.
    constexpr double kSolidLinesFrom = 5;
    const Theme& theme = Theme::current();
    const bool solid = cell >= kSolidLinesFrom;
    if (border.ofTile) return {withAlpha(theme.text, solid ? 150 : 80), cell >= kGridLinesFrom ? 2.0 : 1.0};
    if (!solid) return {mosaic ? withAlpha(theme.dimText, 48) : withAlpha(theme.canvas, 120), 1};
    return {mosaic ? theme.canvas : withAlpha(theme.canvas, 170), mosaic ? 2.0 : 1.0};
}

/// `forCounting` draws the lines that a student needs to count cells and blocks by.
void drawBorders(QPainter& painter, const Viewport& viewport, const ViewState& view, bool vertical, bool forCounting) {
    const QRectF frame = viewport.frame();
    const Range range = vertical ? viewport.visible().columns : viewport.visible().rows;
    const double cell = vertical ? viewport.cellSize().width() : viewport.cellSize().height();
    const auto line = [&](int64_t position, const QPen& pen) {
        const double width = pen.widthF();
        const double at = std::round((vertical ? viewport.xOf(position) : viewport.yOf(position)) - width / 2);
        painter.fillRect(
            vertical ? QRectF(at, frame.top(), width, frame.height()) : QRectF(frame.left(), at, frame.width(), width),
            pen.color());
    };
    if (std::min(viewport.cellSize().width(), viewport.cellSize().height()) >= (forCounting ? 5 : kGridLinesFrom)) {
        for (int64_t position = range.begin + 1; position < range.end; ++position)
            line(position, withAlpha(Theme::current().canvas, forCounting ? 90 : 60));
    }
    const Arrangement& arrangement = view.plane().arrangement();
    for (const Ruler::Border& border :
         Ruler(view.space(), vertical ? arrangement.columns : arrangement.rows).borders(range, cell)) {
        line(border.position, penOf(border, forCounting || view.space().kind() == SpaceKind::Mosaic,
                                    forCounting ? kGridLinesFrom : cell));
    }
}

void drawRings(QPainter& painter, const Viewport& viewport, const Picture& picture) {
    const Theme& theme = Theme::current();
    std::vector<std::pair<QPointF, Special>> drawn;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    for (const auto& [block, special] : picture.spots) {
        const QRectF pixels = viewport.pixelsOf(cellsOf(picture.grid, rectAt(block)).within(picture.grid.rect));
        const QPointF centre = pixels.center();
        const auto isNear = [&, kind = special](const auto& other) {
            return other.second == kind && QLineF(other.first, centre).length() < kRingRadius;
        };
        const bool plainToSee = pixels.width() * pixels.height() > 40 && std::min(pixels.width(), pixels.height()) > 2;
        if (plainToSee || !viewport.frame().adjusted(-1, -1, 1, 1).contains(centre) ||
            std::ranges::any_of(drawn, isNear))
            continue;
        drawn.emplace_back(centre, special);
        painter.setPen(QPen(theme.canvas, 4));
        painter.drawEllipse(centre, kRingRadius, kRingRadius);
        painter.setPen(QPen(colourOf(special) != 0 ? QColor(colourOf(special)) : theme.text, 2));
        painter.drawEllipse(centre, kRingRadius, kRingRadius);
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
}

/// As many digits as fit, or nothing.
QString labelFor(double value, DType dtype, int characters) {
    std::string text = isInteger(dtype) && std::abs(value) >= 0x1p53 ? numberText(value, 7) : valueText(dtype, value);
    for (int digits = std::min(characters, 7); std::ssize(text) > characters && digits > 0; --digits)
        text = numberText(value, digits);
    return std::ssize(text) > characters + 1 ? QString("…") : qs(text);
}

std::optional<double> valueIn(const Extremes& cell) {
    if (cell.hasValue()) return cell.low;
    if ((cell.marks & kNaN) != 0) return std::numeric_limits<double>::quiet_NaN();
    if ((cell.marks & (kPlusInfinity | kMinusInfinity)) == 0) return std::nullopt;
    return (cell.marks & kPlusInfinity) != 0 ? HUGE_VAL : -HUGE_VAL;
}

}  // namespace

bool CellPainter::fitsVectors(const Viewport& viewport, const Rendering& rendering) {
    return rendering.picture.grid.showsCells() && viewport.visible().count() <= kMostVectorCells;
}

void CellPainter::draw(QPainter& painter, const Viewport& viewport, const ViewState& view, const Renderer& renderer,
                       DType dtype) {
    RenderingPtr detail = renderer.detail();
    if (!detail) return;
    if (drawsVectors(painter)) detail = detail->on(Theme::current().canvas.rgb());
    const QRect frame = viewport.frame().toRect();
    painter.save();
    if (renderer.backdrop() && !detail->picture.grid.rect.covers(viewport.visible())) {
        painter.setClipRegion(QRegion(frame) -
                              (viewport.pixelsOf(detail->picture.grid.rect) & viewport.frame()).toRect());
        drawPicture(painter, viewport, *renderer.backdrop());
    }
    painter.setClipRect(frame);
    drawPicture(painter, viewport, *detail);
    for (const bool vertical : {false, true}) drawBorders(painter, viewport, view, vertical, labeller_ != nullptr);
    labeller_ ? drawLabels(painter, viewport, view, *detail) : drawValues(painter, viewport, *detail, dtype);
    painter.setClipping(false);
    if (labeller_) {
        // A lesson's picture may be blank as yet.
        painter.setPen(Theme::current().line);
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(frame.adjusted(-1, -1, 0, 0));
    }
    drawRings(painter, viewport, detail->picture);
    painter.restore();
}

void CellPainter::setLabeller(Labeller labeller, qsizetype longest) {
    labeller_ = std::move(labeller);
    longestLabel_ = longest;
}

std::optional<QFont> CellPainter::labelFont(const QSizeF& cell) const {
    const auto characters = static_cast<double>(std::max<qsizetype>(longestLabel_, 1));
    QFont font = smallFont();
    const double size =
        std::min({(cell.width() - 1) / characters / 0.64, cell.height() * 0.85, 1.7 * QFontInfo(font).pixelSize()});
    if (!labeller_ || size < leastLabelSize()) return std::nullopt;
    font.setPixelSize(static_cast<int>(size));
    return font;
}

void CellPainter::drawTags(QPainter& painter, const Viewport& viewport, const ViewState& view,
                           std::span<const Index> elements, const std::optional<Index>& pointedAt) const {
    if (!labeller_ || labelFont(viewport.cellSize())) return;
    constexpr double kGap = 8;
    const QRectF frame = viewport.frame();
    painter.setFont(boldFont());
    painter.setPen(Theme::current().text);
    QRectF taken;  // By the cursor and its tag.
    const auto draw = [&](const Index& element, bool isBeside) {
        const QString label = view.space().layout().shape().contains(element) ? labeller_(element) : QString();
        if (label.isEmpty()) return;
        const QRectF cell = viewport.pixelsOf(view.plane().pointOf(view.space().cellOf(element)));
        QRectF plate(cell.topLeft(), QSizeF(painter.fontMetrics().size(Qt::TextSingleLine, label)) + QSizeF(8, 2));
        if (!frame.contains(cell.center()) || plate.intersects(taken)) return;
        if (isBeside) {
            plate.moveCenter(cell.center());
            cell.right() + kGap + plate.width() < frame.right() ? plate.moveLeft(cell.right() + kGap)
                                                                : plate.moveRight(cell.left() - kGap);
            plate.moveTop(std::max(std::min(plate.top(), frame.bottom() - plate.height()), frame.top()));
            taken = plate | cell;
        }
        painter.fillRect(plate, Theme::current().canvas);
        painter.drawText(plate, Qt::AlignCenter, label);
    };
    if (pointedAt) draw(*pointedAt, true);
    for (const Index& element : elements) draw(element, false);
}

void CellPainter::drawLabels(QPainter& painter, const Viewport& viewport, const ViewState& view,
                             const Rendering& rendering) const {
    const Grid& grid = rendering.picture.grid;
    const std::optional<QFont> font = labelFont(viewport.cellSize());
    if (!grid.showsCells() || !font) return;
    painter.setFont(*font);
    const Rect cells = viewport.visible().within(grid.rect);
    for (int64_t row = cells.rows.begin; row < cells.rows.end; ++row) {
        for (int64_t column = cells.columns.begin; column < cells.columns.end; ++column) {
            const auto element = view.space().elementAt(view.plane().cellAt({row, column}));
            const QPointF centre = viewport.pixelsOf(Point{row, column}).center();
            if (!element || (drawsVectors(painter) && !viewport.frame().contains(centre))) continue;
            painter.setPen(inkOn(rendering.picture.pixels[(row - grid.rect.rows.begin) * grid.columns() + column -
                                                          grid.rect.columns.begin]));
            drawCentred(painter, centre, labeller_(*element));
        }
    }
}

void CellPainter::drawCentred(QPainter& painter, const QPointF& centre, const QString& text) const {
    if (texts_.size() > kMostLabelsKept) texts_.clear();
    if (text.isEmpty()) return;
    QStaticText& label = texts_[{painter.font().pixelSize(), text}];
    if (label.text().isEmpty()) {
        label.setTextFormat(Qt::PlainText);
        label.setText(text);
        label.prepare({}, painter.font());
    }
    painter.drawStaticText(centre - QPointF(label.size().width(), label.size().height()) / 2, label);
}

void CellPainter::drawValues(QPainter& painter, const Viewport& viewport, const Rendering& rendering, DType dtype) {
    const Grid& grid = rendering.picture.grid;
    const QFont font = smallFont();
    const QFontMetricsF metrics(font);
    const int characters = static_cast<int>((viewport.cellSize().width() - 3) / metrics.horizontalAdvance('0'));
    const Interval range = rendering.colouring.scale.range;
    const bool wholeNumbers =
        range.low == std::floor(range.low) && range.high == std::floor(range.high) && range.high - range.low > 1;
    const auto digits =
        static_cast<int>(std::max(valueText(dtype, range.low).size(), valueText(dtype, range.high).size()));
    const int needed = isInteger(dtype) || wholeNumbers ? std::clamp(digits, 2, 5) : 5;
    if (!rendering.raster || !grid.showsCells() || characters < needed ||
        viewport.cellSize().height() < metrics.height())
        return;
    const std::tuple style{characters, dtype, font};
    if (std::exchange(labelsAreFor_, style) != style || labels_.size() > kMostLabelsKept) labels_.clear();

    painter.setFont(font);
    const Rect cells = blocksOf(grid, viewport.visible());
    for (int64_t row = cells.rows.begin; row < cells.rows.end; ++row) {
        for (int64_t column = cells.columns.begin; column < cells.columns.end; ++column) {
            const auto value = valueIn(rendering.raster->at(row, column));
            if (!value) continue;
            QStaticText& label = labels_[std::bit_cast<quint64>(*value)];
            if (label.text().isEmpty()) {
                label.setTextFormat(Qt::PlainText);
                label.setText(labelFor(*value, dtype, characters));
                label.prepare({}, font);
            }
            const QColor ink = inkOn(rendering.picture.pixels[row * grid.columns() + column]);
            if (painter.pen().color() != ink) painter.setPen(ink);
            const QPointF centre =
                viewport.pixelsOf(Point{grid.rect.rows.begin + row, grid.rect.columns.begin + column}).center();
            if (drawsVectors(painter) && !viewport.frame().contains(centre)) continue;
            painter.drawStaticText((centre - QPointF(label.size().width(), label.size().height()) / 2).toPoint(),
                                   label);
        }
    }
}

}  // namespace tilescope::ui
