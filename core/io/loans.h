#pragma once

#include "core/formats/tensor_file.h"
#include "core/formats/writing.h"

namespace tilescope {

/// Arrays in the memory of a program that has Tilescope in its own process. While this lives, work on its thread can
/// name each as if it were a file of one tensor, and can export one tensor to kResult.
class Loans {
public:
    static constexpr const char* kResult = "<result>";
    struct Result {
        DType dtype;
        Shape shape;
        std::shared_ptr<MemoryBytes> bytes;
    };

    Loans();
    Loans(const Loans&) = delete;
    Loans& operator=(const Loans&) = delete;
    ~Loans();

    /// Throws unless the bytes are those of a row-major array of this type and shape.
    void lend(const Path& name, DType dtype, const Shape& shape, std::span<const std::byte> bytes);
    const std::optional<Result>& result() const { return result_; }

    /// Null unless this thread has an array of that name.
    static std::shared_ptr<const TensorFile> find(const Path& name);
    static bool isResult(const Path& name);
    /// Where the values of this thread's result go.
    static ByteSink& makeResult(const OutputTensor& tensor);

private:
    std::map<Path, std::shared_ptr<const TensorFile>> lent_;
    std::optional<Result> result_;
    Loans* outer_;
};

}  // namespace tilescope
