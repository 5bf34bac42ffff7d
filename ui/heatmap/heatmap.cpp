#include "ui/heatmap/heatmap.h"

#include <QAction>
#include <QEvent>
#include <QScopedValueRollback>
#include <QTextOption>

#include "ui/heatmap/heatmap_input.h"
#include "ui/heatmap/kernel_tile_painter.h"
#include "ui/heatmap/legend.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {
namespace {

constexpr int kMargin = 10;

int titleHeight() {
    return QFontMetrics(boldFont()).height() + 14;
}

/// The plot is drawn at its new size before the buttons have moved, so both go by this.
int topOfNextSteps(int height) {
    return height * 3 / 5;
}

/// A third more on each side.
Rect withRoom(const Rect& rect) {
    const auto grown = [](Range range) { return Range{range.begin - range.size() / 3, range.end + range.size() / 3}; };
    return {grown(rect.rows), grown(rect.columns)};
}

}  // namespace

Heatmap::Heatmap(const char* name, SessionPtr session, ViewState& view, Cursor& cursor)
    : view_(view),
      cursor_(cursor),
      renderer_(std::move(session)),
      plot_(
          this, [this] { prepareFrame(); },
          [this](QPainter& painter) {
              if (!message().isEmpty() || !shown().field_) return;
              cells_.draw(painter, viewport(), view_, shown().renderer_, shown().field_->content.dtype);
              if (tiles_) drawKernelTiles(painter, viewport(), view_, *tiles_, marksTiles_);
          },
          [this](QPainter& painter) { drawSurround(painter); }, [this](QPainter& painter) { drawOverlay(painter); }) {
    setObjectName(name);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(150, 160);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    installEventFilter(new HeatmapInput(*this));
    nextSteps_ = new QWidget(this);
    box<QHBoxLayout>(nextSteps_, 8)->setAlignment(Qt::AlignHCenter | Qt::AlignTop);
    nextSteps_->hide();

    const auto redraw = [this] { plot_.redraw(); };
    const auto redrawCursor = [this] {
        if (isVisible()) plot_.redrawCursor();
    };
    connect(this, &Heatmap::activated, this, [this] {
        static int activations = 0;
        lastActivation_ = ++activations;
    });
    connect(&view_, &ViewState::axesChanged, this, [this] { field_ = nullptr; });
    connect(&view_, &ViewState::planeChanged, this, redraw);
    connect(&view_, &ViewState::zoomChanged, this, redraw);
    connect(&view_, &ViewState::regionChanged, this, redrawCursor);
    connect(&cursor_, &Cursor::moved, this, redrawCursor);
    connect(&cursor_, &Cursor::pinMoved, this, &Heatmap::followPin);
    connect(&renderer_, &Renderer::changed, this, redraw);
    connect(&renderer_, &Renderer::changed, this, &Heatmap::pictureChanged);
}

void Heatmap::setTitle(const QString& title, const QString& detail) {
    if (title == title_ && detail == detail_) return;
    title_ = title;
    detail_ = detail;
    setAccessibleName(title + " " + detail);
    plot_.redraw();
}

void Heatmap::setContent(std::optional<Content> content) {
    content_ = std::move(content);
    field_ = nullptr;
    message_.clear();
    plot_.redraw();
}

void Heatmap::changeContent(Content content) {
    content_ = std::move(content);
    field_ = nullptr;
    prepareFrame();
}

void Heatmap::setMessage(const QString& message) {
    setContent({});
    renderer_.setPlane(nullptr, {});
    message_ = message;
}

void Heatmap::setNextSteps(const QList<QAction*>& steps) {
    if (std::ranges::equal(steps, nextSteps_->actions())) return;
    for (QAction* old : nextSteps_->actions()) nextSteps_->removeAction(old);
    for (QPushButton* old : nextSteps_->findChildren<QPushButton*>()) {
        old->hide();
        old->deleteLater();
    }
    nextSteps_->addActions(steps);
    for (QAction* step : steps)
        nextSteps_->layout()->addWidget(
            button("way on", withoutMnemonic(step->text()), {}, [step] { step->trigger(); }));
    nextSteps_->setVisible(!steps.isEmpty());
    plot_.redraw();
}

void Heatmap::setColouring(const std::optional<Colouring>& colouring) {
    renderer_.setColouring(colouring);
}

void Heatmap::standInFor(const Heatmap* other) {
    if (standIn_ != nullptr) disconnect(standIn_, &Heatmap::pictureChanged, this, nullptr);
    standIn_ = other;
    if (standIn_ != nullptr) connect(standIn_, &Heatmap::pictureChanged, this, [this] { plot_.redraw(); });
    plot_.redraw();
}

void Heatmap::setHighlights(const std::vector<Highlight>& highlights) {
    if (std::exchange(highlights_, highlights) != highlights && isVisible()) plot_.redrawCursor();
}

void Heatmap::setKernelTiles(std::shared_ptr<const KernelTiles> tiles, bool marks) {
    if (tiles == tiles_) return;
    tiles_ = std::move(tiles);
    marksTiles_ = marks;
    plot_.redraw();
}

void Heatmap::setLabeller(CellPainter::Labeller labeller, qsizetype longest) {
    cells_.setLabeller(std::move(labeller), longest);
    plot_.redraw();
}

void Heatmap::showLegend(bool shown) {
    showsLegend_ = shown;
    plot_.redraw();
}

bool Heatmap::isDrawn() {
    prepareFrame();
    return renderer_.complete();
}

bool Heatmap::fitsVectors() const {
    return !shown().renderer_.detail() || CellPainter::fitsVectors(viewport(), *shown().renderer_.detail());
}

void Heatmap::drawInFigure(QPainter& painter) {
    const QScopedValueRollback inFigure(isInFigure_, true);
    plot_.applyTheme();
    plot_.draw(painter);
}

FieldPtr Heatmap::field() {
    if (!field_ && content_) field_ = std::make_shared<const Field>(Field{*content_, view_.space()});
    return field_;
}

QString Heatmap::message() const {
    if (!content_) return message_;
    if (view_.space().cells().count() == 0)
        return tr("The tensor is empty: its shape is %1.").arg(qs(view_.space().layout().shape().text()));
    return renderer_.error();
}

QRect Heatmap::pictureArea() const {
    const QFontMetrics metrics(smallFont());
    const QString label = Ruler(view_.space(), view_.plane().arrangement().rows).longestLabel();
    const int left = metrics.horizontalAdvance(label) + metrics.height() + 14;
    return rect().marginsRemoved(
        {left, titleHeight(), kMargin + 2, (showsLegend_ ? Legend::height() : 0) + 2 * metrics.height() + 10});
}

Viewport Heatmap::viewport() const {
    return {view_.plane().whole(), pictureArea(), view_.leastSquareShare(), view_.zoom()};
}

void Heatmap::zoomBy(double factor) {
    const Viewport now = viewport();
    const auto& pinned = cursor_.pinned();
    const auto cell = pinned ? pinned->cellIn(view_) : std::nullopt;
    const QPointF pin = cell ? now.pixelsOf(view_.plane().pointOf(*cell)).center() : now.frame().center();
    view_.setZoom(now.zoomed(factor, now.frame().contains(pin) ? pin : now.frame().center()));
}

void Heatmap::zoomToValues() {
    const QSizeF cell = viewport().cellSize();
    zoomBy((7 * QFontMetricsF(smallFont()).horizontalAdvance('0') + 4) / std::min(cell.width(), cell.height()));
    followPin();
}

void Heatmap::prepareFrame() {
    renderer_.setBackground(Theme::current().canvas.rgb());
    renderer_.setPlane(field(), view_.plane());
    if (!content_ || !message().isEmpty()) return plot_.hideAxes();

    const Viewport now = viewport();
    const Rect visible = now.visible();
    const QSizeF cell = now.cellSize();
    if (isVisible()) {
        view_.noteFit(now.fitsSquare());
        // Beyond two device pixels to a point, finer blocks would only cost memory.
        const QSizeF pixels = cell * std::min(devicePixelRatioF(), 2.0);
        const auto gridOver = [&](const Rect& rect) {
            return Grid::covering(rect, view_.plane().whole(), 1 / pixels.height(), 1 / pixels.width());
        };
        renderer_.want(gridOver(visible), gridOver(withRoom(visible)));
    }

    const QFontMetrics metrics(smallFont());
    const QRect frame = now.frame().toRect();
    const QPointF first = now.planeAt(frame.topLeft());
    const QPointF last = now.planeAt(QRectF(frame).bottomRight());
    const Arrangement& sides = view_.plane().arrangement();
    const Ruler::Marks rows = Ruler(view_.space(), sides.rows).marks(visible.rows, cell.height(), [&](const QString&) {
        return 1.7 * metrics.height();
    });
    const Ruler::Marks columns =
        Ruler(view_.space(), sides.columns).marks(visible.columns, cell.width(), [&](const QString& label) {
            return metrics.horizontalAdvance(label) + 14;
        });
    plot_.setAxes(frame, {rows.title, first.y(), last.y(), rows.ticks},
                  {columns.title, first.x(), last.x(), columns.ticks});
}

void Heatmap::followPin() {
    const auto& pinned = cursor_.pinned();
    const auto cell = pinned && content_ ? pinned->cellIn(view_) : std::nullopt;
    if (!cell) return;
    view_.follow(*cell);
    reveal(view_.plane().pointOf(*cell));
}

void Heatmap::drawOverlay(QPainter& painter) const {
    if (!message().isEmpty() || !content_) return;
    const Viewport now = viewport();
    drawCursor(painter, now, view_, cursor_, !cells_.labelFont(now.cellSize()));
    cells_.drawTags(painter, now, view_, tagged_, cursor_.current().value_or(Spot()).element);
    drawHighlights(painter, now, highlights_);
}

void Heatmap::drawSurround(QPainter& painter) const {
    const Theme& theme = Theme::current();
    QRect line(kMargin, 0, width() - 2 * kMargin, titleHeight());
    painter.setFont(boldFont());
    if (content_ && message().isEmpty()) {
        // A small picture would float far from its title. A lesson's stays on top, since cells may fly through there.
        const QRect frame = viewport().frame().toRect();
        const int wanted = painter.fontMetrics().horizontalAdvance(shown().title_ + shown().detail_) + 8;
        line.setLeft(std::max(kMargin, std::min(frame.left(), line.right() - wanted)));
        if (showsLegend_) line.translate(0, frame.top() - pictureArea().top());
    }
    painter.setPen((hasFocus() && !isInFigure_) || standIn_ != nullptr ? theme.accent : theme.text);
    const QString title = painter.fontMetrics().elidedText(shown().title_, Qt::ElideMiddle, line.width());
    painter.drawText(line, Qt::AlignVCenter | Qt::TextSingleLine, title);
    line.setLeft(line.left() + painter.fontMetrics().horizontalAdvance(title) + 8);
    QFont plain = boldFont();
    plain.setWeight(QFont::Normal);
    painter.setFont(plain);
    painter.setPen(theme.dimText);
    painter.drawText(line, Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(shown().detail_, Qt::ElideMiddle, line.width()));

    if (QString words = message(); !words.isEmpty()) {
        // An error starts with the path of its file, which reads better on a line of its own.
        if (const qsizetype end = words.indexOf(": "); words.startsWith('/') && end > 0) {
            words = words.left(end) + "\n\n" + words.mid(end + 2, 1).toUpper() + words.mid(end + 3);
        }
        const bool hasSteps = !nextSteps_->isHidden();
        QTextOption option(hasSteps ? Qt::AlignHCenter | Qt::AlignBottom : Qt::AlignCenter);
        option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
        const int side = std::max(24, (width() - 560) / 2);
        painter.setPen(theme.text);
        painter.drawText(rect().marginsRemoved({side, titleHeight(), side,
                                                hasSteps ? height() - topOfNextSteps(height()) + 18 : titleHeight()}),
                         words, option);
    } else if (const RenderingPtr& rendering = shown().renderer_.detail(); rendering && showsLegend_) {
        const int top = viewport().frame().toRect().bottom() + height() - pictureArea().bottom() - Legend::height();
        const int left = std::clamp(width() - 330, kMargin, std::max(kMargin, viewport().frame().toRect().left()));
        Legend::draw(painter, QRect(left, top, width() - left - kMargin, Legend::height()), *rendering);
    }
}

void Heatmap::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) applyTheme();
}

void Heatmap::applyTheme() {
    plot_.applyTheme();
    plot_.redraw();
}

void Heatmap::focusInEvent(QFocusEvent* /*event*/) {
    plot_.redraw();
    Q_EMIT activated();
}

void Heatmap::focusOutEvent(QFocusEvent* /*event*/) {
    plot_.redraw();
}

void Heatmap::resizeEvent(QResizeEvent* /*event*/) {
    nextSteps_->setGeometry(rect().adjusted(0, topOfNextSteps(height()), 0, 0));
}

void Heatmap::showEvent(QShowEvent* /*event*/) {
    plot_.redraw();
}

}  // namespace tilescope::ui
