#pragma once

#include "core/base/pieces.h"
#include "core/convert/plan.h"
#include "core/tensor/tensor.h"

namespace tilescope {

/// Whether the cells can be taken from where they lie.
bool isResident(const Tensor& tensor);

/// The most cells that work on one piece holds at once, source and target together. Sized for a core's own cache.
int64_t pieceCells(DType dtype);

/// The effort of reading a logical box of a tensor, with the buffer that receives it.
Effort gatherEffort(const Mapping& mapping, const Box& logical);

/// Fills in the elements of a window of another mapping of the tensor's shape.
void gatherElements(const Tensor& tensor, const Window& window, std::byte* cells);
/// Zeroes a window's padding, and perhaps its elements.
void clearPadding(const Window& window, int64_t width, std::byte* cells);
/// Both, in a buffer of its own.
Buffer gatherWindow(const Tensor& tensor, const Window& window);
/// A logical box, row-major.
Buffer gatherBox(const Tensor& tensor, const Box& logical);

/// One byte for each cell of a window: `mark` in padding, 0 elsewhere. No buffer if the window has no padding.
Buffer markPadding(const Window& window, uint8_t mark);

}  // namespace tilescope
