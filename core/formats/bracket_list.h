#pragma once

#include <optional>

#include "core/base/wide.h"
#include "core/formats/stored_array.h"

namespace tilescope {

/// Numbers in brackets, nested as a tensor is, taken line by line. A lone '-' is a missing one, and reads as NaN.
class BracketList {
public:
    /// Whether a line starts such a list, and not some "[INFO]" or "[12:00:01]".
    static bool opens(std::string_view line);

    /// Throws on what is no number, and on rows of unequal length. Returns what follows the last bracket.
    std::string_view add(std::string_view line);

    bool started() const { return !extents_.empty(); }
    bool complete() const { return started() && open_.empty(); }

    /// Gives an array the values and their shape. Throws on a value that the type cannot have had.
    void describe(DType dtype, StoredArray& array) const;
    /// Bool, int64 or float64, by how the values are written.
    DType apparentType() const { return hasReals_ ? DType::Float64 : hasIntegers_ ? DType::Int64 : DType::Bool; }
    int64_t missing() const { return missing_; }

private:
    void openBracket();
    void closeBracket();
    void addValue(std::string_view word);

    std::vector<std::optional<int64_t>> extents_;
    std::vector<int64_t> open_;  ///< The items so far in each bracket that is open.
    std::vector<Wide> values_;
    int64_t missing_ = 0;
    bool hasReals_ = false;
    bool hasIntegers_ = false;
};

}  // namespace tilescope
