#include "core/formats/stored_array.h"

#include <algorithm>

#include "core/base/language.h"
#include "core/file/spool.h"

namespace tilescope {

void StoredArray::setShape(const Shape& stored) {
    shape = stored;
    if (stored.rank() > 2 * kMaxRank || stored.count() > kMaxElements) stored.checkLimits();
}

void StoredArray::guessBFloat16() {
    setType(DType::BFloat16);
    typeWarning = {translated("its type is 2 opaque bytes, read as bfloat16"),
                   {{Setting::Type}, translated("{} names another")}};
}

void StoredArray::lieAt(const SharedFile& source, int64_t offset) {
    open = [source, offset](const Task&) { return bytesFrom(source, offset); };
    const int64_t needed = mayHaveSlack && shape && dtype
                               ? std::min(bytes, storedBytes(*dtype, slice ? volumeOf(*slice) : shape->count()))
                               : bytes;
    if (const int64_t left = std::max<int64_t>(source->size() - offset, 0); left < needed) {
        problem = phrase("the file is cut short: expected {} bytes of values from byte {} on, found {}", needed, offset,
                         left);
    }
}

void StoredArray::attempt(const std::function<void()>& describe) {
    try {
        describe();
    } catch (const Error& error) {
        problem = error.what();
    }
}

void StoredArray::swapBytes() {
    open = [stored = std::move(open), width = cellBytes(componentOf(dtype.value_or(DType::UInt8)))](const Task& task) {
        return byteSwapped(stored(task), width);
    };
}

void StoredArray::gather(const StridedView& view) {
    if (view.isRowMajor()) return;
    // Only the width of the cells matters, and their type may be unknown.
    const DType cell = findDType(NumberKind::Unsigned, cellBits).value_or(DType::Complex128);
    open = [stored = std::move(open), view, cell](const Task& task) {
        return storedFormOf(view.over(stored(task), cell), task).bytes;
    };
}

}  // namespace tilescope
