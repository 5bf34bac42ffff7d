#pragma once

#include "core/base/task.h"
#include "core/view/in_space.h"

namespace tilescope {

/// What to look for among the elements of a field.
struct Query {
    enum class Kind : uint8_t { Between, NaN, Infinite, Mismatch };

    Kind kind = Kind::Between;
    Wide low = 0;  ///< Both ends count.
    Wide high = 0;

    /// Reads "1.5", "1..2", ">3", "<=0", "nan", "inf" (either sign), "+inf" and "-inf". A single value is rounded to a
    /// float type first, so that the digits which are shown find it.
    static Query parse(std::string_view text, DType dtype);
};

enum class Direction : uint8_t { Forward, Backward };

/// The next hit in row-major order, going round the end. Without `from` it starts at one end.
std::optional<Index> findNext(const Array& field, const Query& query, const std::optional<Index>& from,
                              Direction direction, const Task& task = {});
/// The first hit in a box.
std::optional<Index> findIn(const Array& field, const Query& query, const Box& box, const Task& task = {});
int64_t countHits(const Array& field, const Query& query, const Task& task = {});

}  // namespace tilescope
