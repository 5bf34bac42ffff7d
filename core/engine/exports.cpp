#include <cstdlib>

#include "core/engine/handlers.h"
#include "core/engine/opening.h"
#include "core/img2col/export_matrix.h"
#include "core/io/export.h"
#include "core/io/folder.h"
#include "core/report/reports.h"
#include "core/verdict/judge.h"

namespace tilescope {

/// An export that waits in a temporary folder to be downloaded.
struct Parcel {
    Path folder;
    std::vector<Path> files;
    std::vector<int64_t> starts{0};  ///< One longer than the files.

    Parcel() {
        std::string name = std::filesystem::temp_directory_path() / "tilescope-XXXXXX";
        if (::mkdtemp(name.data()) == nullptr) throw Error("cannot make this folder: {}", systemError()).about(name);
        folder = name;
    }
    Parcel(const Parcel&) = delete;
    Parcel& operator=(const Parcel&) = delete;
    ~Parcel() {
        std::error_code ignored;
        remove_all(folder, ignored);
    }
};

namespace {

Exported exportedOf(ExportResult result, const Destination& output) {
    Exported exported{.losses = result.losses, .warnings = std::move(result.warnings)};
    for (OutputTensor& tensor : result.tensors) {
        SourceName place = output.placeOf(tensor, result.tensors.size() == 1);
        exported.tensors.push_back({std::move(tensor), std::move(place)});
    }
    return exported;
}

Exported write(const requests::Export::Tensors& what, const Path& path, const Task& task) {
    const Destination output(path, what.extension);
    const Wanted& wanted = what.source;
    const Unreadable unreadable = what.skipsUnreadable ? Unreadable::LeaveOut : Unreadable::Refuse;
    if (isFolder(wanted.name.path))
        return exportedOf(exportFolder(wanted.name.path, wanted.book ? wanted.book->find(wanted.name) : wanted.options,
                                       what.target, output, task, unreadable),
                          output);

    const SourceName name = resolved(wanted.name);
    Warnings warnings;
    std::vector<Source> sources = sourcesIn(openListing(name.path, task), name.tensor, wanted.options, warnings);
    for (Source& source : sources) {
        if (wanted.book) source.options = wanted.book->find(source.name());
    }
    if (const TensorFile& file = *sources.front().file; name.tensor.empty() && !file.problem.empty()) {
        if (!what.skipsUnreadable) file.checkComplete();
        warnings.push_back(Problem(file.problem).about(file.path));
    }
    Exported exported = exportedOf(exportTensors(sources, what.target, output, task, unreadable), output);
    exported.warnings.insert(exported.warnings.begin(), warnings.begin(), warnings.end());
    return exported;
}

Exported write(const requests::Export::Matrix& what, const Path& path, const Task& task) {
    requireFit(what.layout.shape() == what.convolution->geometry().shape());
    std::vector<Source> sources;
    for (const Held<Source>& source : what.sources) sources.push_back(*source);
    return {.warnings = exportMatrix(what.convolution->matrix(), what.layout, sources, path, task).warnings};
}

Exported write(const requests::Export::PairReport& what, const Path& path, const Task& task) {
    const Diagnosis& diagnosis = *what.diagnosis;
    Inputs inputs;
    for (const Source* source : {&diagnosis.a, &diagnosis.b}) inputs.add(source->stamps());
    if (diagnosis.comparison && diagnosis.comparison->baseline)
        inputs.add(diagnosis.comparison->baseline->baseline.name.path);
    inputs.checkIsNot(path);
    writeReport(path, RunResult::ofOnePair(diagnosis, what.request), task);
    return {};
}

Exported write(const requests::Export::RunReport& what, const Path& path, const Task& task) {
    inputsOf(*what.run).checkIsNot(path);
    writeReport(path, *what.run, task);
    return {};
}

}  // namespace

Exported handle(const requests::Export& request, const Task& task) {
    const auto writeTo = [&](const Path& path) {
        return std::visit([&](const auto& what) { return write(what, path, task); }, request.what);
    };
    // Where both machines see one file, only an export in place can tell whether it is an input.
    const FileStamp here = FileStamp::of(request.path);
    const std::optional<FileStamp>& there = request.download;
    const bool isShared = there && here.exists() &&
                          std::tuple(here.id.inode, here.size, here.modified) ==
                              std::tuple(there->id.inode, there->size, there->modified);
    if (!there || isShared) return writeTo(request.path);

    const auto parcel = std::make_shared<Parcel>();
    const bool isOneFile = request.path.has_filename();
    const Path path = parcel->folder / request.path.filename();
    Exported exported;
    try {
        exported = writeTo(path);
    } catch (const Error& error) {
        Problem problem = error.problem();
        if (problem.subject == path) problem.subject = request.path;
        throw Error(problem);
    }
    for (const auto& entry : std::filesystem::recursive_directory_iterator(parcel->folder)) {
        if (!entry.is_regular_file()) continue;
        exported.files.push_back({isOneFile ? Path() : entry.path().lexically_relative(parcel->folder),
                                  static_cast<int64_t>(entry.file_size())});
        parcel->files.push_back(entry.path());
        parcel->starts.push_back(parcel->starts.back() + exported.files.back().size);
    }
    exported.parcel = Held<Parcel>(parcel);
    return exported;
}

std::string handle(const requests::Fetch& request, const Task& /*task*/) {
    // The pictures share the link, and wait for one piece at most.
    constexpr int64_t kPieceBytes = 512 << 10;
    const Parcel& parcel = *request.parcel;
    requireFit(Range{0, parcel.starts.back()}.contains(request.offset));
    std::string piece;
    for (size_t file = std::ranges::upper_bound(parcel.starts, request.offset) - parcel.starts.begin() - 1;
         file < parcel.files.size() && std::ssize(piece) < kPieceBytes; ++file)
        piece += FileBytes(parcel.files[file])
                     .text(request.offset + std::ssize(piece) - parcel.starts[file], kPieceBytes - std::ssize(piece));
    return piece;
}

Example handle(const requests::WriteExample& request, const Task& /*task*/) {
    using Request = requests::WriteExample;
    const auto* fault = std::get_if<Request::Fault>(&request.what);
    const Path folder = request.folder ? *request.folder : cacheFolder() / (fault != nullptr ? "lessons" : "example");
    if (fault != nullptr) return writeFault(folder, fault->fault, fault->dtype, fault->layout);
    return std::holds_alternative<Request::Runs>(request.what) ? writeExampleRuns(folder) : writeExample(folder);
}

}  // namespace tilescope
