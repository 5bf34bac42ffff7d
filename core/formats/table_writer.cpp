#include "core/formats/table_writer.h"

#include <array>
#include <charconv>
#include <cmath>

#include "core/base/language.h"
#include "core/base/text.h"
#include "core/tensor/tensor.h"

namespace tilescope {
namespace {

void appendNumber(std::string& text, DType dtype, Wide value) {
    std::array<char, 32> digits{};
    char* const last = digits.data() + digits.size();
    const std::to_chars_result result =
        !isInteger(dtype) ? std::to_chars(digits.data(), last, isNaN(value) ? double{NAN} : realOf(value))
        : value < 0 ? std::to_chars(digits.data(), last, static_cast<int64_t>(value.bits()))
                          : std::to_chars(digits.data(), last, value.bits());
    text.append(digits.data(), result.ptr);
}

}  // namespace

void writeTable(const Writing& writing, char separator) {
    constexpr int64_t kBlockCells = 65536;
    const DType dtype = writing.tensors[0].dtype;
    const Shape& shape = writing.tensors[0].layout.storageShape();
    if (isComplex(dtype)) throw Error("a text table cannot hold {}; write .npy or .h5", nameOf(dtype));
    if (shape.count() == 0) throw Error("a text table cannot hold the empty shape {}; write .npy or .h5", shape.text());
    const int64_t columns = shape.rank() > 1 ? shape.extents().back() : 1;
    if (shape.rank() > 2) {
        writing.notes.emplace_back(
            phrase("a table has two axes, so it has {} of {}", counted(shape.count() / columns, "row"), columns),
            Remedy{{Setting::Shape}, translated("{} {} reads it back"), joined(shape.extents(), ",")});
    }

    const Tensor flat{dtype, Layout::plain({shape.count()}), writing.spooled(0)};
    std::vector<Wide> values;
    std::string text;
    for (int64_t begin = 0, written = 0; begin < shape.count(); begin += kBlockCells, written += std::ssize(text)) {
        writing.task.check();
        values.resize(std::min(kBlockCells, shape.count() - begin));
        decode(dtype, flat.readWindow({{begin, begin + std::ssize(values)}}).data(), values);
        text.clear();
        for (int64_t number = begin; const Wide value : values) {
            appendNumber(text, dtype, value);
            text += ++number % columns == 0 ? '\n' : separator;
        }
        writing.writeAt(written, text);
        writing.task.report(static_cast<double>(begin) / static_cast<double>(shape.count()));
    }
}

}  // namespace tilescope
