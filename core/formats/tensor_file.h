#pragma once

#include "core/formats/stored_array.h"

namespace tilescope {

enum class FileKind : uint8_t {
    Raw,
    Npy,
    Table,
    Printed,
    Atb,
    Hdf5,
    Dump,
    Npz,
    Safetensors,
    Torch,
    Shards,
    MindSpore,
    Onnx,
    Polygraphy,
    KernelLog,
    KernelData,
    Expression,
    Memory,
};

std::string nameOf(FileKind kind);

/// Says that a file is sound but holds no tensors, so a search of a folder passes it over.
class NoTensors : public Error {
public:
    using Error::Error;
};

/// The same for something that surely holds no numbers.
class OnlyText : public NoTensors {
public:
    using NoTensors::NoTensors;
};

/// A file's table of contents.
struct TensorFile {
    Path path;
    FileStamp stamp;
    FileKind kind = FileKind::Raw;
    std::string operatorName;
    int64_t sliceCount = 1;           ///< The threads that shared the operator out, each with a dump of its own.
    std::vector<StoredArray> arrays;  ///< Empty only in the dump of an operator that has no tensors.
    /// What may hold numbers and cannot be read as a tensor, by name and reason. No comparison passes with any.
    std::vector<std::pair<std::string, std::string>> leftOut;
    /// The other files that reading it touches, as they were.
    FileStamps companions;
    Warnings warnings;
    bool holdsLoneTensor = false;  ///< It is the one tensor, and no container of it.
    std::string problem;           ///< Why `arrays` may lack some of the file's tensors.

    /// Reads headers only, where a format has them. Recognises the file by its content, then by its name; anything
    /// else is raw. `realName` saves looking the name up in a mapping.csv.
    static std::shared_ptr<const TensorFile> open(const Path& path, const Task& task = {},
                                                  const std::string& realName = {});

    /// The name may be empty if there is one tensor. Otherwise the error lists the names.
    const StoredArray& find(std::string_view name) const;
    /// The tensor that someone who names none most likely wants: a dump's first output.
    const StoredArray& principal() const;
    bool namesItsTensors() const { return !holdsLoneTensor; }
    /// Each with the file's path before it, and with what is left out.
    Warnings labelledWarnings() const;
    void touch(const Path& companion) { companions.emplace(companion, FileStamp::of(companion)); }
    /// Lists one tensor, which blocks no other if it is damaged. `describe` throws NoTensors to have it left out, and
    /// OnlyText to have it passed over with a warning.
    void admit(std::string name, const std::function<void(StoredArray&)>& describe);
    /// Of the file and its companions.
    FileStamps stamps() const;
    /// Throws if it has no tensors.
    void checkAny() const;
    /// Throws if there is a problem.
    void checkComplete() const;
};

inline TensorFile loneTensor(FileKind kind, StoredArray array) {
    return {.kind = kind, .arrays = {std::move(array)}, .holdsLoneTensor = true};
}

/// What a reader is given. It returns nothing for a file that is not its own, and throws on one that is, but broken.
struct Opening {
    SharedFile file;
    std::string name;  ///< The file's real name, which a number may stand for on the disk.
    const Task& task;

    std::string stem() const { return Path(name).stem(); }
    /// Takes a list such as ".h5 .hdf5".
    bool hasExtension(std::string_view extensions) const;
    /// A file that this one names. Throws if it would lie outside this one's folder.
    Path beside(const Path& relative) const;
};

/// The name without an extension of a format that we read.
std::string withoutExtension(const std::string& name);

}  // namespace tilescope
