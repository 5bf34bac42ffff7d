#pragma once

#include "core/example/faults.h"
#include "core/lesson/tensor_scene.h"

namespace tilescope {

/// A result with a classic mistake in it, beside the right one. Its question is which mistake that is, and the answer
/// is the number of the fault.
class FaultScene : public TensorScene {
public:
    explicit FaultScene(KeyReader& reader);

    ExampleFault fault() const { return fault_; }

    std::vector<CodeLine> code() const override;
    std::optional<Index> answer() const override;
    std::string explanation() const override;
    SceneKeys drawn(std::mt19937& random) const override;

private:
    Figures figures() const override;
    std::string hintAfter(const std::optional<Index>& given) const override;
    /// Throws if this tensor cannot have the fault.
    void checkFault() const;
    Layout withHalfC0() const;
    /// Where the last, partial block of channels starts.
    int64_t tailStart() const;
    int64_t wrongElements() const;

    bool asks_;
    ExampleFault fault_;
};

}  // namespace tilescope
