#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>

#include "core/formats/stored_array.h"

namespace tilescope {

/// Under FFTS+, threads share an operator out. Each dumps its own slice, under the shape of the whole tensor.
class DumpSlicing {
public:
    /// From a dump's first attribute, which need not be about slices at all.
    DumpSlicing(const std::string& attribute, const std::string& fileName);

    int64_t count() const { return count_; }
    /// Notes the slice of a tensor that is smaller than its shape. `side` is "input" or "output".
    void apply(const std::string& side, size_t slot, StoredArray& array) const;

private:
    Box statedSlice(const std::string& side, size_t slot) const;
    Box evenSlice(const std::string& side, size_t slot, const StoredArray& array) const;

    std::shared_ptr<const nlohmann::json> facts_;
    int64_t count_ = 1;
    std::optional<int64_t> thread_;
};

}  // namespace tilescope
