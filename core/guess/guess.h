#pragma once

#include "core/io/source.h"
#include "core/tensor/tensor.h"

namespace tilescope {

/// One way to read a source.
struct Guess {
    Tensor tensor;
    ReadOptions options;  ///< Those that read it so.
    double score = 0;     ///< From 0 to 1; only its order means anything.
    bool tiesWithBest = false;
    std::optional<double> matching;  ///< Beside a reference, the share of the elements tried that are close to it.
    std::string reason;
};

/// Ranks the types, layouts and shapes that fit a source's bytes, the best first. What its options or its file state is
/// taken as given. Without a reference it goes by how plausible and how smooth the values are. It reads only a sample,
/// whatever the size.
std::vector<Guess> guessReadings(const Source& source, const std::optional<Tensor>& reference, const Task& task = {});

}  // namespace tilescope
