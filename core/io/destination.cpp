#include "core/io/destination.h"

#include "core/base/language.h"
#include "core/base/text.h"
#include "core/file/output_folder.h"
#include "core/formats/json.h"
#include "core/io/folder.h"
#include "core/io/loans.h"

namespace tilescope {
namespace {

/// Each tensor's share of the work, which goes by its size.
class Shares {
public:
    Shares(std::span<const OutputTensor> tensors, const Task& whole) : whole_(whole) {
        constexpr int64_t kOverheadBytes = 65536;
        for (const OutputTensor& tensor : tensors)
            ends_.push_back(ends_.back() + static_cast<double>(tensor.bytes() + kOverheadBytes));
    }

    Task operator[](size_t number) const {
        return whole_.between(ends_[number] / ends_.back(), ends_[number + 1] / ends_.back());
    }

private:
    const Task& whole_;
    std::vector<double> ends_{0};
};

}  // namespace

void Inputs::add(const FileStamps& files) {
    for (const auto& [path, stamp] : files) ids_.insert(stamp.id);
}

void Inputs::checkIsNot(const Path& output) const {
    if (const FileStamp stamp = FileStamp::of(output); stamp.exists() && ids_.contains(stamp.id))
        throw Error("the output is also the input, which is never changed; choose another name").about(output.string());
}

Destination::Destination(Path path, const std::optional<std::string>& extension)
    : path_(std::move(path)),
      isFolder_(path_.string().ends_with('/') || (findWriter(path_) == nullptr && tilescope::isFolder(path_))),
      writer_(Loans::isResult(path_) ? nullptr
                                     : &writerFor(isFolder_ ? Path("*." + extension.value_or("npy")) : path_)) {
    if (extension && !isFolder_)
        throw Error("a file's own name chooses its format; end the name in / for a folder").about(path_.string());
}

SourceName Destination::placeOf(const OutputTensor& tensor, bool alone) const {
    if (isFolder_) return {path_ / (tensor.name + std::string(writer_->extension()))};
    return {path_, alone ? "" : tensor.name};
}

void Destination::rename(std::span<OutputTensor> tensors, Warnings& notes) const {
    if (!holdsSeveral()) return;
    UniqueNames names(isFolder_ ? UniqueNames::Rule::Files : *writer_->names);
    const std::string_view extension = isFolder_ ? writer_->extension() : "";
    for (OutputTensor& tensor : tensors) {
        std::string name = names.claim(isFolder_ && !writer_->names ? tensor.name : validUtf8(tensor.name), extension);
        name.resize(name.size() - extension.size());
        if (name != tensor.name) notes.push_back(phrase("'{}' goes out as '{}'", tensor.name, name));
        tensor.name = std::move(name);
    }
}

void Destination::write(std::span<OutputTensor> tensors, const Inputs& inputs, const Fill& fill, Warnings& notes,
                        const Task& task) const {
    if (writer_ == nullptr) return fill(0, Loans::makeResult(tensors.front()), task);
    rename(tensors, notes);
    const Shares shares(tensors, task);
    const auto writeFile = [&](OutputFile& file, const Path& shown, size_t first, size_t count) {
        const auto fillOne = [&](size_t number, ByteSink& sink) { fill(first + number, sink, shares[first + number]); };
        Warnings own;
        about(shown.string(), [&] {
            writer_->write({file, tensors.subspan(first, count), fillOne, own, isFolder_ ? shares[first] : task});
        });
        // A note on a type would otherwise come once for each tensor.
        for (Problem& note : own) {
            const std::span recent = std::span(notes).last(std::min<size_t>(notes.size(), allDTypes().size()));
            if (std::ranges::count(recent, note) == 0) notes.push_back(std::move(note));
        }
        task.check();
        file.commit();
    };
    if (!isFolder_) {
        inputs.checkIsNot(path_);
        OutputFile file(path_);
        return writeFile(file, path_, 0, tensors.size());
    }
    std::vector<Path> files;
    for (const OutputTensor& tensor : tensors)
        inputs.checkIsNot(path_ / files.emplace_back(tensor.name + std::string(writer_->extension())));
    OutputFolder folder(path_, files);
    for (size_t number = 0; number < files.size(); ++number) {
        OutputFile file(folder.temporaryPath(number), path_ / files[number]);
        writeFile(file, path_ / files[number], number, 1);
    }
    folder.commit();
}

}  // namespace tilescope
