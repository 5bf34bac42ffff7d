#include "ui/img2col/convolution_view.h"

#include "ui/img2col/convolution_text.h"
#include "ui/support/text.h"

namespace tilescope::ui {
namespace {

using Highlights = std::vector<Highlight>;

/// N, C, D, H, W, with the last two on screen.
void showImages(ViewState& view, const Shape& shape, const Spatial<Slide>& slides) {
    Space space(Layout::plain(shape, Axes(Origin::NCDHW, 5)), SpaceKind::Logical);
    for (size_t axis = 0; axis < 3; ++axis) space.setFirstLabel(axis + 2, -slides[axis].before);
    view.setSpace(space, Arrangement{{3}, {4}});
}

}  // namespace

ConvolutionView::ConvolutionView(SessionPtr session)
    : session_(std::move(session)),
      sweep_(new Player(this, std::chrono::milliseconds(280))),
      unit_(comboBox("sweep unit", {tr("by window"), tr("by fractal"), tr("by load3d call")})),
      product_(new Caption("dot product")) {
    sweep_->hide();
    sweep_->addControl(unit_);
    product_->setContentsMargins(10, 0, 10, 0);
    middle_ = box<QVBoxLayout>(nullptr, 0);
    auto* panes = box<QHBoxLayout>(nullptr, 0);
    panes->addLayout(addPane(input_, "input", true, &ConvolutionView::pointAtInput), 3);
    panes->addLayout(middle_, 5);
    middle_->addLayout(addPane(matrix_, "matrix", false, &ConvolutionView::pointAtMatrix), 3);
    middle_->addLayout(addPane(filter_, "filter", false, &ConvolutionView::pointAtFilter), 1);
    auto* output = new QWidget;
    output->setLayout(addPane(output_, "output", true, &ConvolutionView::pointAtOutput));
    panes->addWidget(output, 3);
    needingFilter_ = {filter_.map, output, product_};

    auto* layout = box<QVBoxLayout>(this, 0);
    layout->addLayout(panes, 1);
    layout->addWidget(product_);
    connect(sweep_, &Player::moved, this, &ConvolutionView::showStep);
    connect(unit_, &QComboBox::currentIndexChanged, this, [this] { goTo(unit(), {row_, 0}); });
    connect(&output_.view, &ViewState::planeChanged, this, [this] {
        const Index& slice = output_.view.plane().slice();
        if (slice.size() > 1 && std::exchange(filterShown_, slice[1]) != slice[1]) showStep();
    });
}

QLayout* ConvolutionView::addPane(Pane& pane, const char* name, bool withSliders,
                                  void (ConvolutionView::*pointedAt)(const Index&)) {
    pane.map = new Heatmap(name, session_, pane.view, pane.cursor);
    connect(&pane.cursor, &Cursor::moved, this, [this, &pane, pointedAt] {
        const std::optional<Spot>& spot = pane.cursor.current();
        if (!convolution_ || !spot) return;
        sweep_->pause();
        if (spot->element && pane.view.space().layout().shape().contains(*spot->element))
            return (this->*pointedAt)(*spot->element);
        describing_.drop();
        Q_EMIT readoutChanged({tr("tile padding: it only fills the last fractal")});
    });
    auto* layout = box<QVBoxLayout>(nullptr, 0);
    layout->addWidget(pane.map, 1);
    if (withSliders) {
        auto* sliders = new ViewBar(name, pane.view, [&pane] { return pane.map->renderer().complete(); });
        sliders->keepOnlySliders();
        layout->addWidget(sliders);
    }
    return layout;
}

void ConvolutionView::present(const Convolved& convolution, const std::optional<Colouring>& colouring) {
    convolution_.reset();
    for (Pane* pane : {&input_, &matrix_, &filter_, &output_}) pane->cursor.pin(std::nullopt);
    const Geometry& geometry = *convolution.geometry;
    const bool hasFilter = convolution.filterCount > 0;
    for (QWidget* part : needingFilter_) part->setVisible(hasFilter);
    sweep_->setEnabled(true);
    showImages(input_.view, geometry.paddedShape(), geometry.options().slides);
    input_.map->setContent(convolution.paddedInput);
    middle_->setStretch(0, static_cast<int>(std::clamp<int64_t>(
                               geometry.shape()[0] / std::max<int64_t>(convolution.filterCount, 1), 1, 3)));
    input_.map->setTitle(tr("Input"), qs(geometry.input().shape().text()));
    input_.map->setColouring(colouring);
    matrix_.map->setColouring(colouring);
    if (hasFilter) {
        showImages(output_.view, geometry.outputShape(convolution.filterCount), {});
        output_.map->setContent(convolution.output);
        std::vector<int64_t> extents = geometry.outputShape(convolution.filterCount).extents();
        if (geometry.firstAxis() > 0) extents.erase(extents.begin() + 2);
        output_.map->setTitle(tr("Output"), qs(Shape(extents).text()));
    }
    convolution_ = convolution;
    colouring_ = colouring;
    showMatrices();
    goTo(unit(), {row_ < geometry.rowShape().count() ? row_ : 0, 0});
}

std::shared_ptr<Stage> ConvolutionView::copyOffScreen(QSize size) const {
    const auto copy = std::make_shared<ConvolutionView>(session_);
    goOffScreen(*copy, size);
    copy->setStored(stored_);
    copy->present(convolution_.value(), colouring_);
    copy->goTo(unit(), {});
    return copy;
}

void ConvolutionView::showMessage(const QString& message) {
    convolution_.reset();
    describing_.drop();
    sweep_->pause();
    sweep_->setEnabled(false);
    for (QWidget* part : needingFilter_) part->hide();
    input_.map->setTitle(tr("Input"), {});
    input_.view.setSpace({});
    input_.map->setMessage({});
    matrix_.map->setTitle(tr("Matrix"), {});
    matrix_.map->setMessage(message);
    Q_EMIT readoutChanged({});
}

void ConvolutionView::setStored(bool stored) {
    stored_ = stored;
    if (convolution_) showMatrices();
}

void ConvolutionView::showMatrices() {
    constexpr int64_t kMostShownWhole = int64_t{1} << 20;
    const Geometry& geometry = *convolution_->geometry;
    const SpaceKind kind = stored_ ? SpaceKind::Stored : SpaceKind::Logical;
    const Layout layout = geometry.matrixLayout(Format::parse("FRACTAL_NZ"), convolution_->matrix.dtype);
    // Rows and columns mean the same in both kinds of view.
    const Arrangement arrangement = stored_ ? Arrangement{{1, 2}, {0, 3}} : Arrangement{{0}, {1}};
    matrix_.view.setSpace({layout, kind}, arrangement);
    matrix_.map->setContent(convolution_->matrix);
    matrix_.map->setTitle(tr("Matrix"), stored_ ? qs("FRACTAL_NZ " + layout.storageShape().text())
                                                : tr("M %1 × K %2").arg(layout.shape()[0]).arg(layout.shape()[1]));
    // Fitting a large matrix would compute all of it.
    if (layout.shape().count() > kMostShownWhole && !matrix_.view.zoom()) matrix_.view.setZoom(Zoom{{}, {3, 3}});
    if (convolution_->filterCount == 0) return;

    const Layout weights(layout.format(), {convolution_->filterCount, layout.shape()[1]}, Axes::parse("NK"),
                         layout.tiling());
    filter_.view.setSpace({weights, kind}, arrangement);
    filter_.map->setContent(convolution_->weights);
    const bool isFractalZ = geometry.options().columns == ColumnOrder::Ascend && convolution_->groups == 1;
    const QString groups = convolution_->groups > 1 ? ", " + qs(phrase("{} groups", convolution_->groups)) : QString();
    filter_.map->setTitle(tr("Filter"),
                          isFractalZ ? qs("FRACTAL_Z " + weights.storageShape().text())
                                     : tr("N %1 × K %2").arg(weights.shape()[0]).arg(weights.shape()[1]) + groups);
}

void ConvolutionView::goTo(SweepUnit unit, Point cell) {
    unit_->setCurrentIndex(static_cast<int>(unit));
    if (!convolution_) return;
    sweep_->present(sweepStepOf(*convolution_->geometry, unit, cell), sweepLength(*convolution_->geometry, unit));
    showStep();
}

void ConvolutionView::showStep() {
    if (!convolution_) return;
    const Rect cells = sweepStep(*convolution_->geometry, unit(), sweep_->step());
    showCells(cells, std::nullopt);
    matrix_.map->reveal({cells.rows.begin, unit() == SweepUnit::Window ? matrix_.map->viewport().visible().columns.begin
                                                                       : cells.columns.begin});
}

void ConvolutionView::pointAtMatrix(const Index& element) {
    const Geometry& geometry = *convolution_->geometry;
    const Point cell{element[0], element[1]};
    sweep_->present(sweepStepOf(geometry, unit(), cell), sweepLength(geometry, unit()));
    showCells(sweepStep(geometry, SweepUnit::Window, cell.row), cell);
}

void ConvolutionView::pointAtFilter(const Index& element) {
    output_.view.setSlice(1, element[0]);
    pointAtMatrix({row_, element[1]});
}

void ConvolutionView::pointAtOutput(const Index& element) {
    goTo(SweepUnit::Window,
         {convolution_->geometry->rowShape().offsetOf({element[0], element[2], element[3], element[4]}), 0});
}

void ConvolutionView::showCells(const Rect& cells, std::optional<Point> cell) {
    const Geometry& geometry = *convolution_->geometry;
    const Spatial<Slide>& slides = geometry.options().slides;
    const bool wholeRow = cells.columns.size() == geometry.columnShape().count();
    const Tap tap = geometry.tapAt(cells.rows.begin, cell ? cell->column : cells.columns.begin);
    row_ = cells.rows.begin;

    // A whole row reads every channel, so the one on screen can stay.
    const bool keepsChannel = (wholeRow && !cell) || tap.kind == Tap::Kind::ChannelPadding;
    input_.view.follow(
        {tap.n, keepsChannel ? input_.view.plane().slice()[1] : tap.c, tap.in[0] + slides[0].before, 0, 0});
    Highlights inInput;
    for (const Rect& rect : footprintInImage(geometry, cells)) inInput.push_back({rect});
    Highlights inMatrix{{cells}};
    if (cell) {
        inInput.push_back({rectAt({tap.in[1] + slides[1].before, tap.in[2] + slides[2].before}), true});
        inMatrix.push_back({rectAt(*cell), true});
    }
    input_.map->setHighlights(inInput);
    matrix_.map->setHighlights(inMatrix);

    if (convolution_->filterCount > 0) {
        const int64_t filter = filterShown_;
        output_.view.follow({tap.n, filter, tap.out[0], 0, 0});
        Highlights inOutput;
        for (const Box& rows : boxesOfRange(geometry.rowShape(), cells.rows)) {
            if (rows[0].contains(tap.n) && rows[1].contains(tap.out[0])) inOutput.push_back({{rows[2], rows[3]}});
        }
        output_.map->setHighlights(inOutput);
        Highlights inFilter{{{{filter, filter + 1}, cells.columns}}};
        if (cell) inFilter.push_back({rectAt({filter, cell->column}), true});
        filter_.map->setHighlights(inFilter);
    }
    describe(cells.rows.size() == 1 ? std::optional(row_) : std::nullopt, cell);
}

void ConvolutionView::showCopies(const Index& padded) {
    const Geometry& geometry = *convolution_->geometry;
    Spatial<int64_t> position{};
    for (size_t axis = 0; axis < 3; ++axis) position[axis] = padded[axis + 2] - geometry.options().slides[axis].before;
    const std::vector<Index> copies = geometry.copiesOf(padded[0], padded[1], position);
    Highlights inMatrix;
    Highlights inOutput;
    for (const Index& copy : copies) {
        inMatrix.push_back({rectAt({copy[0], copy[1]}), true});
        const Tap tap = geometry.tapAt(copy[0], copy[1]);
        inOutput.push_back({rectAt({tap.out[1], tap.out[2]})});
    }
    input_.view.follow(padded);
    input_.map->setHighlights({{rectAt({padded[3], padded[4]}), true}});
    matrix_.map->setHighlights(inMatrix);
    output_.map->setHighlights(inOutput);
    filter_.map->setHighlights({});
    if (!copies.empty()) matrix_.map->reveal({copies.front()[0], copies.front()[1]});
    describing_.drop();
    product_->setText({});
    const QString place =
        tr("input [n%1 c%2 %3]").arg(padded[0]).arg(padded[1]).arg(ConvolutionText::position(geometry, position));
    Q_EMIT readoutChanged({copies.empty() ? tr("%1 is never read").arg(place)
                                          : tr("%1 has copies in the matrix: %2").arg(place).arg(copies.size())});
}

void ConvolutionView::describe(std::optional<int64_t> row, std::optional<Point> cell) {
    requests::ProbeProduct request{convolution_->held, cell};
    if (row && convolution_->filterCount > 0) request.rowAndFilter = {*row, filterShown_};
    const auto show = [this](const QString& product, const QStringList& lines) {
        product_->setText(product);
        Q_EMIT readoutChanged(lines);
    };
    describing_.ask(
        session_, request,
        [show, request, geometry = convolution_->geometry](const ProbedProduct& probed) {
            const std::optional<Point>& factors = request.rowAndFilter;
            show(factors ? ConvolutionText::dotProduct(*geometry, factors->row, factors->column, probed) : QString(),
                 request.cell && probed.cell ? ConvolutionText::cell(*geometry, *request.cell, *probed.cell)
                                             : QStringList());
        },
        [show](const QString& problem) { show({}, {problem}); });
}

}  // namespace tilescope::ui
