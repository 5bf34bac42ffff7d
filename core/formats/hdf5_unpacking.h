#pragma once

#include <mutex>
#include "core/formats/hdf5_listing.h"

namespace tilescope::h5 {

/// Datasets that only the library can read, as it must inflate, gather or convert them. Any thread may ask for one.
class Unpacker {
public:
    /// Returns its number.
    size_t add(const Dataset& dataset, int64_t bytes);
    /// Row-major. Each chunk is inflated once.
    Bytes values(size_t number, const Task& task);

private:
    struct Item {
        Dataset dataset;
        int64_t bytes;
        size_t batch;
        int64_t offset;  ///< Within its batch.
    };
    /// A child process costs as much as hundreds of small datasets, so neighbours share one.
    struct Batch {
        size_t first;
        size_t count = 0;
        int64_t bytes = 0;
        bool damaged = false;
    };
    static Bytes unpack(std::span<const Item> items, const Task& task);

    std::vector<Item> items_;
    std::vector<Batch> batches_;
    std::mutex mutex_;
    std::pair<size_t, Bytes> lastBatch_;
};

}  // namespace tilescope::h5
