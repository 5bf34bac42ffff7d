#include "core/io/export.h"

#include <algorithm>

#include "core/base/language.h"
#include "core/convert/convert.h"
#include "core/formats/described_name.h"
#include "core/formats/limits.h"
#include "core/io/folder_tensors.h"
#include "core/io/viewing.h"

namespace tilescope {
namespace {

/// Plans every tensor first, since a container's header lists them all.
class Export {
public:
    Export(const TargetOptions& target, Unreadable unreadable, const Task& task)
        : target_(target), unreadable_(unreadable), task_{task.cancelled} {}

    Warnings& warnings() { return result_.warnings; }

    /// False if `work` failed, and what it read is to be left out.
    bool tolerate(const std::function<void()>& work) {
        try {
            work();
            return true;
        } catch (const Error& error) {
            if (unreadable_ == Unreadable::Refuse)
                throw error.problem().remedy
                    ? error
                    : error.advising({{Setting::SkipUnreadable}, translated("{} writes the rest")});
            warnings().push_back(error.problem().so(translated("it is left out")));
            return false;
        }
    }

    void plan(const Source& source, std::string name, bool alone) {
        const Reading stored = interpret(source);
        Warnings notes = stored.warnings;
        const Tensor tensor = outlineOf(source, stored, warnings(), task_);
        about(source.label(), [&] {
            throwIfAny(source.array->problem);
            const DType dtype = target_.cast.value_or(tensor.dtype);
            checkCast(tensor.dtype, dtype);
            Layout layout =
                alone ? targetLayout(tensor.layout, tensor.dtype, target_) : layoutAmongSeveral(tensor, notes);
            if (alone) std::ranges::copy(unusedTileOptions(layout, target_), std::back_inserter(notes));
            result_.tensors.push_back({std::move(name), target_.bits ? codeTypeOf(dtype) : dtype, std::move(layout)});
        });
        std::ranges::move(warningsAbout(source.label(), notes), std::back_inserter(warnings()));
    }

    ExportResult write(const Destination& output, const Inputs& inputs, const Task& task,
                       const std::function<const Source&(size_t)>& sourceOf) {
        const auto fill = [&](size_t number, ByteSink& sink, const Task& step) {
            const Source& source = sourceOf(number);
            Warnings saidAlready;
            const Tensor tensor = openView(source, saidAlready, step);
            result_.losses +=
                convert(tensor, result_.tensors[number].layout.mapping(), target_.cast.value_or(tensor.dtype), sink,
                        step, target_.bits ? Nibbles::OnePerByte : Nibbles::Packed);
        };
        output.write(result_.tensors, inputs, fill, warnings(), task);
        if (target_.cast && result_.losses.any()) warnings().push_back(result_.losses.warning(*target_.cast));
        return std::move(result_);
    }

private:
    Layout layoutAmongSeveral(const Tensor& tensor, Warnings& notes) const {
        try {
            return targetLayout(tensor.layout, tensor.dtype, target_);
        } catch (const Error& error) {
            notes.push_back(error.problem().so(translated("it goes out in its own axis order")));
            return Layout::plain(tensor.shape(), tensor.layout.axes());
        }
    }

    const TargetOptions& target_;
    Unreadable unreadable_;
    Task task_;
    ExportResult result_;
};

}  // namespace

ExportResult exportTensors(std::span<const Source> sources, const TargetOptions& target, const Destination& output,
                           const Task& task, Unreadable unreadable) {
    const bool alone = sources.size() == 1;
    if (!alone && !output.holdsSeveral()) sources[0].file->find("");  // Throws, with the names.
    Export job(target, unreadable, task);
    Inputs inputs;
    std::vector<const Source*> planned;
    for (const Source& source : sources) {
        task.check();
        if (&source == sources.data() || source.file != (&source - 1)->file ||
            source.options.view != (&source - 1)->options.view)
            inputs.add(source.stamps());
        const std::string& name = source.array->name;
        const auto plan = [&] { job.plan(source, output.isFolder() ? withoutDescription(name) : name, alone); };
        if (alone) plan();
        if (alone || job.tolerate(plan)) planned.push_back(&source);
    }
    if (planned.empty()) throw Error("none of its tensors can be read").about(sources[0].file->path.string());
    return job.write(output, inputs, task, [&](size_t number) -> const Source& { return *planned[number]; });
}

ExportResult exportFolder(const Path& folder, const ReadOptions& options, const TargetOptions& target,
                          const Destination& output, const Task& task, Unreadable unreadable) {
    if (!output.holdsSeveral()) {
        throw Error("it holds one tensor, and {} is a folder; write .h5, .npz, .safetensors or a folder",
                    folder.string())
            .about(output.path().string());
    }
    struct Planned {
        const FolderTensors::File* file;
        FileStamp stamp;
        size_t tensor;
    };
    Export job(target, unreadable, task);
    const FolderTensors all(folder, options, job.warnings(), task);
    Inputs inputs;
    std::vector<Planned> planned;
    std::vector<Source> sources;
    std::vector<FolderTensors::File> passedOver;
    for (const FolderTensors::File& file : all.files()) {
        task.check();
        sources.clear();
        const bool opened = job.tolerate([&] {
            sources = all.open(file, task);
            if (sources.empty()) return;
            inputs.add(sources[0].stamps());
            std::ranges::copy(sources[0].file->labelledWarnings(), std::back_inserter(job.warnings()));
            sources[0].file->checkComplete();
        });
        if (!opened) inputs.add(file.entry->path);
        if (opened && sources.empty()) passedOver.push_back(file);
        for (size_t i = 0; i < sources.size(); ++i) {
            const Source& source = sources[i];
            const auto plan = [&] {
                job.plan(source, nameInFolder(*file.level, *file.entry, *source.file, *source.array), false);
            };
            if (job.tolerate(plan)) planned.push_back({&file, source.file->stamp, i});
        }
        checkTensorCount(planned.size());
    }
    if (planned.empty())
        throw Error("expected tensor files in this folder, found none that can be read").about(folder.string());

    all.warnOfPassedOver(passedOver, job.warnings());
    const FolderTensors::File* opened = nullptr;
    return job.write(output, inputs, task, [&](size_t number) -> const Source& {
        const Planned& next = planned[number];
        if (std::exchange(opened, next.file) != next.file) sources = all.open(*next.file, task);
        if (next.tensor >= sources.size() || sources[0].file->stamp != next.stamp)
            throw changedWhileRead().about(next.file->entry->path.string());
        return sources[next.tensor];
    });
}

}  // namespace tilescope
