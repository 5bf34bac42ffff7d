#include "core/io/loans.h"

#include <utility>

namespace tilescope {
namespace {

thread_local Loans* currentLoans = nullptr;

}  // namespace

Loans::Loans() : outer_(std::exchange(currentLoans, this)) {}

Loans::~Loans() {
    currentLoans = outer_;
}

void Loans::lend(const Path& name, DType dtype, const Shape& shape, std::span<const std::byte> bytes) {
    StoredArray array{.name = "array"};
    array.setType(dtype);
    about(name.string(), [&] {
        array.setShape(shape);
        array.bytes = storedBytes(dtype, shape.count());
        if (array.bytes != std::ssize(bytes)) throw Error("expected {} bytes, found {}", array.bytes, bytes.size());
    });
    array.open = [bytes](const Task&) { return borrowedBytes(bytes); };
    TensorFile file = loneTensor(FileKind::Memory, std::move(array));
    file.path = name;
    lent_[name] = std::make_shared<const TensorFile>(std::move(file));
}

std::shared_ptr<const TensorFile> Loans::find(const Path& name) {
    return currentLoans != nullptr && currentLoans->lent_.contains(name) ? currentLoans->lent_.at(name) : nullptr;
}

bool Loans::isResult(const Path& name) {
    return currentLoans != nullptr && name == kResult;
}

ByteSink& Loans::makeResult(const OutputTensor& tensor) {
    currentLoans->result_ = {tensor.dtype, tensor.layout.storageShape(), std::make_shared<MemoryBytes>(tensor.bytes())};
    return *currentLoans->result_->bytes;
}

}  // namespace tilescope
