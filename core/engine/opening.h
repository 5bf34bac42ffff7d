#pragma once

#include "core/io/destination.h"
#include "core/session/tensors.h"

namespace tilescope {

// What the handlers share: from names to sources, and from those to what a reply says of them.

/// Splits a path that is still `PATH::NAME`.
SourceName resolved(const SourceName& name);
/// Reads headers. It notes the files before it reads them, so that they are known if it throws.
Source openWanted(const Wanted& wanted, FileStamps& files, const Task& task);
/// The tensor that is named, or all tensors of a file if none is. Warns of what the file has beside those.
std::vector<Source> sourcesIn(const std::shared_ptr<const TensorFile>& file, const std::string& tensor,
                              const ReadOptions& options, Warnings& warnings);

SourceFacts factsOf(const Source& source);
TensorFacts factsOf(const ArrayPtr& array);
inline TensorFacts factsOf(const Tensor& tensor) {
    return factsOf(elementsOf(tensor));
}
Tensor tensorOf(const Held<Array>& elements);

/// A request may come from anywhere, so a handler checks its indices.
inline void requireFit(bool fits) {
    if (!fits) throw Error("the request does not fit what is open");
}
/// Whether a pass over it takes no time to speak of.
bool isQuick(const Tensor& tensor, int64_t mostCells);
/// The user's own, for what can be made again.
Path cacheFolder();

/// Throws if a report could not be written there, so that a bad name costs no time.
void tryReport(const Path& path, const Inputs& inputs);

}  // namespace tilescope
