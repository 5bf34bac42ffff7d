#include "core/steps/step.h"

#include <cstring>

#include "core/base/language.h"
#include "core/base/text.h"
#include "core/convert/gather.h"

namespace tilescope {

Cells Step::read(const Box& box, const Task& /*task*/) const {
    const int64_t width = cellBytes(dtype());
    Cells cells{dtype(), Buffer(volumeOf(box) * width)};
    if (volumeOf(box) == 0) return cells;
    const Pieces pieces(box, 4 * pieceCells(dtype()), [this](const Box& piece) { return effortOf(piece); });
    for (int64_t number = 0; number < pieces.count(); ++number) {
        TaskScope::check();
        const Box piece = pieces[number];
        if (piece == box) {
            compute(box, cells.values.data());
            continue;
        }
        const Buffer part(volumeOf(piece) * width);
        compute(piece, part.data());
        copyBox(part.data(), piece, cells.values.data(), box, width);
    }
    return cells;
}

std::string sizeText(const Shape& shape) {
    return phrase("{} ({} in all)", shape.text(), grouped(shape.count()));
}

std::vector<int64_t> integersIn(DType dtype, const std::byte* cells, int64_t count) {
    std::vector<int64_t> integers(count);
    if (count > 0 && isWideInteger(dtype)) {
        std::memcpy(integers.data(), cells, count * sizeof(int64_t));
        return integers;
    }
    std::vector<double> values(count);
    decode(dtype, cells, values);
    std::ranges::transform(values, integers.begin(), [](double value) { return static_cast<int64_t>(value); });
    return integers;
}

}  // namespace tilescope
