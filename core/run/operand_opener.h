#pragma once

#include <deque>

#include "core/io/reading.h"
#include "core/run/run.h"

namespace tilescope {

/// Opens the operands of a run for one thread, and keeps the last few files open.
class OperandOpener {
public:
    OperandOpener(const Run& run, const Task& task) : run_(run), task_{task.cancelled} {}

    const Run& run() const { return run_; }
    /// Both throw if it has no file, or that cannot be read.
    Source open(const Operand& operand);
    /// As the kernel had it, with no view.
    Tensor load(const Operand& operand);

private:
    std::shared_ptr<const TensorFile> listingOf(const OperandFile& file);

    const Run& run_;
    Task task_;
    std::deque<std::shared_ptr<const TensorFile>> recent_;
};

}  // namespace tilescope
