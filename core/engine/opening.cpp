#include "core/engine/opening.h"

#include <mutex>

#include "core/file/output_file.h"
#include "core/io/loans.h"
#include "core/report/reports.h"

namespace tilescope {
namespace {

/// Stepping through the tensors of one file must not list it again each time.
std::shared_ptr<const TensorFile> openShared(const Path& path, const Task& task) {
    if (auto lent = Loans::find(path)) return lent;  // Another thread may use its name too.
    static std::mutex mutex;
    static std::map<Path, std::weak_ptr<const TensorFile>> open;

    std::unique_lock lock(mutex);
    std::erase_if(open, [](const auto& entry) { return entry.second.expired(); });
    if (auto file = open[path].lock(); file && areCurrent(file->stamps())) return file;
    lock.unlock();
    auto file = openListing(path, task);
    lock.lock();
    open[path] = file;
    return file;
}

}  // namespace

SourceName resolved(const SourceName& name) {
    return name.tensor.empty() ? SourceName::parse(name.path) : name;
}

Source openWanted(const Wanted& wanted, FileStamps& files, const Task& task) {
    const SourceName name = resolved(wanted.name);
    files.emplace(name.path, FileStamp::of(name.path));
    Source source{openShared(name.path, task)};
    source.array = name.tensor.empty() && wanted.book ? &source.file->principal() : &source.file->find(name.tensor);
    source.options = wanted.book ? wanted.book->find(source.name(), wanted.reader) : wanted.options;
    files.merge(source.stamps());
    return source;
}

std::vector<Source> sourcesIn(const std::shared_ptr<const TensorFile>& file, const std::string& tensor,
                              const ReadOptions& options, Warnings& warnings) {
    if (tensor.empty()) {
        std::ranges::copy(file->labelledWarnings(), std::back_inserter(warnings));
        return sourcesOf(file, options);
    }
    const Source source{file, &file->find(tensor), options};
    if (!file->problem.empty()) warnings.push_back(Problem(file->problem).about(file->path));
    return {source};
}

SourceFacts factsOf(const Source& source) {
    const Recorded& recorded = source.array->recorded;
    return {hold(source),       source.name(),
            source.options,     {recorded.format, recorded.origin, recorded.shape, source.array->dtype, recorded.tiles},
            source.array->name, source.file->stamp,
            source.raw(),       source.file->arrays.size() > 1};
}

TensorFacts factsOf(const ArrayPtr& array) {
    const Tensor* stored = array->stored();
    return {array->dtype(), array->layout(), array,
            stored != nullptr && stored->bytes ? stored->bytes->fileOffset() : std::nullopt,
            stored == nullptr || isComputed(*stored)};
}

Tensor tensorOf(const Held<Array>& elements) {
    return elements->stored() != nullptr ? *elements->stored() : tensorOver(elements.shared());
}

bool isQuick(const Tensor& tensor, int64_t mostCells) {
    return tensor.effortOfWindow(wholeBox(tensor.mapping().partShape())).cost() <= static_cast<double>(mostCells);
}

Path cacheFolder() {
    const auto pathIn = [](const char* variable) {
        return Path(std::getenv(variable) != nullptr ? std::getenv(variable) : "");
    };
    return (pathIn("XDG_CACHE_HOME").is_absolute() ? pathIn("XDG_CACHE_HOME") : pathIn("HOME") / ".cache") /
           "tilescope";
}

void tryReport(const Path& path, const Inputs& inputs) {
    checkReportName(path);
    inputs.checkIsNot(path);
    const OutputFile trial(path);
}

}  // namespace tilescope
