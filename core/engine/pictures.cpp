#include "core/convert/array_views.h"
#include "core/engine/handlers.h"
#include "core/engine/opening.h"
#include "core/steps/making.h"
#include "core/view/in_space.h"

namespace tilescope {
namespace {

constexpr double kOverviewSide = 1024;

Grid overviewGrid(const Grid& wanted) {
    const Rect& whole = wanted.rect;
    const Grid limit = Grid::covering(whole, whole, static_cast<double>(whole.rows.size()) / kOverviewSide,
                                      static_cast<double>(whole.columns.size()) / kOverviewSide);
    return {whole, std::min(limit.rowStep, wanted.rowStep), std::min(limit.columnStep, wanted.columnStep)};
}

bool isPartOf(Range whole, Range part) {
    return part.begin < part.end && whole.covers(part);
}

ArrayPtr arrayOfNumbers(const Content::Numbers& numbers) {
    if (numbers.values.empty()) return numbersOf(numbers.shape);
    requireFit(std::ssize(numbers.values) == numbers.shape.count());
    requireFit(numbers.marks.empty() || numbers.marks.size() == numbers.values.size());
    const auto read = [numbers](const Box& box) {
        Cells cells{DType::Float64, Buffer(volumeOf(box) * 8), Buffer::filled(volumeOf(box), 0)};
        forEachRun(numbers.shape, box, [&](int64_t first, int64_t done, int64_t count) {
            std::copy_n(numbers.values.data() + first, count, cells.values.as<double>() + done);
            if (!numbers.marks.empty())
                std::copy_n(numbers.marks.data() + first, count, cells.marks.as<uint8_t>() + done);
        });
        return cells;
    };
    return computedArray(DType::Float64, numbers.shape, {}, read, [](const Box& box) {
        return Effort{volumeOf(box), 0};
    });
}

ArrayPtr arrayOf(const Content& content) {
    if (const auto* elements = std::get_if<Content::Elements>(&content.what))
        return castTo(content.dtype, elements->array.shared());
    if (const auto* difference = std::get_if<Content::Difference>(&content.what))
        return differenceOf(*difference->pair, difference->kind, difference->tolerance);
    return arrayOfNumbers(std::get<Content::Numbers>(content.what));
}

ArrayPtr cellsOf(const Field& field) {
    const ArrayPtr array = arrayOf(field.content);
    requireFit(array->shape() == field.space.layout().shape());
    const auto* elements = std::get_if<Content::Elements>(&field.content.what);
    const bool isAsStored = elements != nullptr && elements->withOwnPadding && array->stored() != nullptr;
    return isAsStored ? inSpace(*array->stored(), field.space) : inSpace(array, field.space);
}

ArrayPtr cellsOn(const Field& field, const Plane& plane, const Rect& rect) {
    ArrayPtr cells = cellsOf(field);
    requireFit(cells->shape() == plane.cells());
    requireFit(rect == plane.whole() ||
               (isPartOf(plane.whole().rows, rect.rows) && isPartOf(plane.whole().columns, rect.columns)));
    return cells;
}

}  // namespace

Rasterised handle(const requests::Rasterise& request, const Answering<Rasterised>& task) {
    const Grid& grid = request.grid;
    const ArrayPtr cells = cellsOn(request.field, request.plane, grid.rect);
    if (request.overview && request.overview->grid.yields(grid))
        return {request.overview->coarsened(grid), request.overview};
    const auto showPartial = [&](const Raster& partial) {
        if (task.advanced && !request.overview) task.advanced({partial.coarsened(grid)});
    };
    if (grid.rect != request.plane.whole())
        return {rasterize(*cells, request.plane, grid, task, showPartial), request.overview};
    const Held<Raster> overview = hold(rasterize(*cells, request.plane, overviewGrid(grid), task, showPartial));
    return {overview->coarsened(grid), overview};
}

RegionSummary handle(const requests::MeasureRegion& request, const Task& task) {
    return summarizeRegion(*cellsOn(request.field, request.plane, request.rect), request.plane, request.rect, task);
}

std::string handle(const requests::CopyRegion& request, const Task& task) {
    return regionText(*cellsOn(request.field, request.plane, request.rect), request.plane, request.rect, task);
}

std::optional<Index> handle(const requests::FindNext& request, const Task& task) {
    const ArrayPtr elements = arrayOf(request.content);
    requireFit(!request.from || elements->shape().contains(*request.from));
    return findNext(*elements, request.query, request.from, request.direction, task);
}

std::optional<Index> handle(const requests::FindAlong& request, const Task& task) {
    const ArrayPtr cells = cellsOf(request.field);
    Box box = wholeBox(cells->shape());
    requireFit(request.axis < box.size() && isPartOf(box[request.axis], request.indices));
    box[request.axis] = request.indices;
    const std::optional<Index> cell = findIn(*cells, request.query, box, task);
    return cell ? request.field.space.elementAt(*cell) : std::nullopt;
}

int64_t handle(const requests::CountHits& request, const Task& task) {
    return countHits(*arrayOf(request.content), request.query, task);
}

AxisProfile handle(const requests::Reduce& request, const Task& task) {
    const ArrayPtr elements = arrayOf(request.content);
    requireFit(request.axis < elements->shape().rank());
    return reduceAlong(*elements, request.axis, request.reduction, task);
}

Probed handle(const requests::Probe& request, const Task& /*task*/) {
    Probed probed;
    for (const Held<Array>& array : request.arrays) {
        requireFit(array->shape().contains(request.element));
        ProbedElement& element =
            probed.elements.emplace_back(ProbedElement{tensorOf(array).elementAt(request.element)});
        if (const std::optional<StoredElement> from = array->trace(request.element)) {
            element.origin = {factsOf(from->tensor), from->index};
            element.origin->tensor.elements = {};
        }
    }
    if (request.pair && request.pair->leeway) {
        requireFit(request.pair->leeway->shape().contains(request.element));
        probed.leeway = valuesIn(*request.pair->leeway, cellBox(request.element))[0];
    }
    return probed;
}

Scalar handle(const requests::ProbeCell& request, const Task& /*task*/) {
    const Tensor tensor = tensorOf(request.array);
    requireFit(Range{0, tensor.mapping().partShape().count()}.contains(request.offset));
    return tensor.cellAt(request.offset);
}

}  // namespace tilescope
