#pragma once

#include "core/io/reading.h"

namespace tilescope {

/// A source's tensor after its view, with the names that its axes are given. It reads no more than small tables of
/// indices. Throws, naming the source.
Tensor viewOf(const Source& source, const Tensor& stored, Warnings& warnings, const Task& task = {});
/// Interprets, loads and views.
Tensor openView(const Source& source, Warnings& warnings, const Task& task = {});
/// The same without bytes, which saves opening the values of a source that has no view.
Tensor outlineOf(const Source& source, const Reading& reading, Warnings& warnings, const Task& task = {});

/// As they are now, also those that are missing. A relative name is sought here, and then beside `source`.
FileStamps filesLoadedBy(const Expression& view, const Path& source);
/// For a name that starts with "=".
std::shared_ptr<const TensorFile> listingOfExpression(const Path& name, const Task& task);

}  // namespace tilescope
