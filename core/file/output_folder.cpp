#include "core/file/output_folder.h"

#include <unistd.h>

#include <cstdlib>

#include "core/base/error.h"
#include "core/file/output_file.h"

namespace tilescope {

OutputFolder::OutputFolder(Path folder, std::vector<Path> files)
    : folder_(std::move(folder)), files_(std::move(files)) {
    try {
        makeFolder(folder_);
        for (const Path& file : files_) {
            const Path path = folder_ / file;
            makeFolder(path.parent_path());
            checkReplaceable(path);
            if (::access(path.parent_path().c_str(), W_OK) != 0)
                throw Error("cannot write into its folder: {}", systemError()).about(path.string());
        }
        std::string name = folder_ / ".tilescope-XXXXXX";
        if (::mkdtemp(name.data()) == nullptr)
            throw Error("cannot write into it: {}", systemError()).about(folder_.string());
        staging_ = name;
    } catch (...) {
        cleanUp();
        throw;
    }
}

OutputFolder::~OutputFolder() {
    cleanUp();
}

void OutputFolder::makeFolder(const Path& folder) {
    std::error_code error;
    if (folder.empty() || is_directory(folder, error)) return;
    makeFolder(folder.parent_path());
    if (create_directory(folder, error)) made_.push_back(folder);
    if (error) throw Error("cannot make this folder: {}", error.message()).about(folder.string());
}

void OutputFolder::cleanUp() {
    std::error_code ignored;
    if (!staging_.empty()) remove_all(staging_, ignored);
    for (; !made_.empty(); made_.pop_back()) ::rmdir(made_.back().c_str());
}

void OutputFolder::commit() {
    for (size_t number = 0; number < files_.size(); ++number) {
        const Path path = folder_ / files_[number];
        if (::rename(temporaryPath(number).c_str(), path.c_str()) != 0)
            throw Error("cannot write it: {}", systemError()).about(path.string());
    }
    made_.clear();
}

}  // namespace tilescope
