#include "core/run/operand_opener.h"

namespace tilescope {

std::shared_ptr<const TensorFile> OperandOpener::listingOf(const OperandFile& file) {
    constexpr size_t kMostOpen = 8;
    if (file.listing) return file.listing;
    for (const auto& open : recent_) {
        if (open->path.native() == file.source.path.native()) return open;
    }
    if (recent_.size() == kMostOpen) recent_.pop_back();
    return recent_.emplace_front(TensorFile::open(file.source.path, task_, file.realName));
}

Source OperandOpener::open(const Operand& operand) {
    if (!operand.file) throw Error("only its statistics were dumped");
    const OperandFile& file = *operand.file;
    if (!file.problem.empty()) throw Error(Problem(file.problem).about(file.source.text()));
    const auto listing = listingOf(file);
    const std::vector<StoredArray>& arrays = listing->arrays;
    const std::string& name = file.source.tensor;
    if (file.array >= arrays.size() || (name.empty() ? arrays.size() != 1 : arrays[file.array].name != name)) {
        throw Error("expected {}, found {}",
                    name.empty() ? translated("one tensor, as its name says")
                                 : translated("the tensors that it had when it was listed"),
                    counted(std::ssize(arrays), "tensor"))
            .about(file.source.path);
    }
    Source source{listing, &arrays[file.array]};
    source.options = source.raw() ? run_.rawOptions : run_.typedOptions;
    return source;
}

Tensor OperandOpener::load(const Operand& operand) {
    const Source source = open(operand);
    return tilescope::load(source, interpret(source), task_);
}

}  // namespace tilescope
