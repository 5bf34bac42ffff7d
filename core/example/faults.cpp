#include "core/example/faults.h"

#include <numeric>

#include "core/base/text.h"
#include "core/convert/convert.h"
#include "core/convert/gather.h"
#include "core/formats/dump_writer.h"

namespace tilescope {
namespace {

Tensor withFault(ExampleFault fault, DType dtype, const Layout& layout, std::vector<float> values) {
    const Shape& shape = layout.shape();
    if (const auto channel = layout.axes().find('C'); fault == ExampleFault::LostTail && channel) {
        const int64_t tail = shape[*channel] / layout.tiling().c0 * layout.tiling().c0;
        for (int64_t i = 0; i < shape.count(); ++i) values[i] = shape.indexAt(i)[*channel] < tail ? values[i] : 0;
    }
    const Tensor plain{DType::Float32, Layout::plain(shape, layout.axes()),
                       std::make_shared<MemoryBytes>(std::as_bytes(std::span(values)))};
    Tiling tiling = layout.tiling();
    if (fault == ExampleFault::WrongC0) tiling.c0 /= 2;
    const auto bytes = std::make_shared<MemoryBytes>(storedBytes(dtype, layout.storageShape().count()));
    convert(plain, Layout(layout.format(), shape, layout.axes(), tiling).mapping(), dtype, *bytes);

    const Buffer padding = markPadding({layout.mapping(), wholeBox(layout.mapping().partShape())}, 1);
    for (int64_t cell = 0; fault == ExampleFault::DirtyPadding && padding && cell < layout.storageShape().count();
         ++cell) {
        if (padding.as<uint8_t>()[cell] != 0) bytes->write(cell * cellBytes(dtype), std::array{std::byte{0x5A}});
    }
    return {dtype, fault == ExampleFault::ReadAsNd ? plain.layout : layout, bytes};
}

}  // namespace

Example writeFault(const Path& folder, ExampleFault fault, DType dtype, const Layout& layout) {
    std::vector<float> ramp(layout.shape().count());
    std::iota(ramp.begin(), ramp.end(), 1.0F);
    const std::string dump = encodeDump("op", {}, {withFault(fault, dtype, layout, ramp)});
    // No two dumps share a folder, and its name does not tell a student the fault.
    return writePair(folder / fmt::format("{:x}", std::hash<std::string>()(dump)), "Identity", "op", dump,
                     layout.shape(), ramp);
}

}  // namespace tilescope
