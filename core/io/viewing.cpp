#include "core/io/viewing.h"

#include "core/base/text.h"
#include "core/expression/evaluate.h"

namespace tilescope {
namespace {

SourceName loadedName(const std::string& text, const Path& source) {
    SourceName here = SourceName::parse(text);
    if (FileStamp::of(here.path).exists() || isExpression(source)) return here;
    SourceName beside = SourceName::parse(source.parent_path() / text);
    return FileStamp::of(beside.path).exists() ? beside : here;
}

DType coarserFloat(DType result, DType source) {
    return !isInteger(result) && traitsOf(source).defaultRtol > traitsOf(result).defaultRtol ? source : result;
}

/// Opens the files that an expression loads.
struct Loading {
    const Path& source;
    Warnings& warnings;
    const Task& task;
    DType coarsest = DType::Float64;

    ArrayPtr operator()(const std::string& text, std::optional<DType> dtype) {
        const SourceName name = loadedName(text, source);
        const auto file = TensorFile::open(name.path, task);
        const Source loaded{file, &file->find(name.tensor), {.dtype = dtype}};
        if (loaded.raw() && !dtype)
            throw Error("{} is raw, so it needs a type, as in load('scale.bin', dtype=float32)", loaded.label());
        const Tensor tensor = openView(loaded, warnings, task);
        coarsest = coarserFloat(coarsest, tensor.dtype);
        return elementsOf(tensor);
    }
};

}  // namespace

Tensor viewOf(const Source& source, const Tensor& stored, Warnings& warnings, const Task& task) {
    const ReadOptions& options = source.options;
    if (!options.view && !options.axes) return stored;
    return about(source.label(), [&] {
        const TaskScope scope(task);
        Tensor result = stored;
        if (options.view) {
            const ArrayPtr x = elementsOf(stored);
            const ArrayPtr array = evaluate(*options.view, x, Loading{source.file->path, warnings, task});
            if (array != x) result = tensorOver(array, array->axes(), coarserFloat(array->dtype(), x->precision()));
        }
        if (options.axes) result.layout = result.layout.withAxes(*options.axes);
        return result;
    });
}

Tensor openView(const Source& source, Warnings& warnings, const Task& task) {
    const Reading reading = interpret(source);
    std::ranges::move(warningsAbout(source.label(), reading.warnings), std::back_inserter(warnings));
    return viewOf(source, load(source, reading, task), warnings, task);
}

Tensor outlineOf(const Source& source, const Reading& reading, Warnings& warnings, const Task& task) {
    Tensor outline =
        viewOf(source, source.options.view ? load(source, reading, task) : Tensor{reading.dtype, reading.layout},
               warnings, task);
    outline.bytes.reset();
    return outline;
}

FileStamps filesLoadedBy(const Expression& view, const Path& source) {
    FileStamps files;
    for (const std::string& text : view.loadedNames()) {
        const Path path = loadedName(text, source).path;
        try {
            files.merge(TensorFile::open(path)->stamps());
        } catch (const Error&) {
            files[path] = FileStamp::of(path);
        }
    }
    return files;
}

std::shared_ptr<const TensorFile> listingOfExpression(const Path& name, const Task& task) {
    const TaskScope scope(task);
    const Expression expression = Expression::parse(name.native().substr(1));
    StoredArray array{.name = "expression"};
    const FileStamps loaded = filesLoadedBy(expression, name);
    Loading loading{name, array.warnings, task};
    const ArrayPtr values = evaluate(expression, nullptr, std::ref(loading));
    array.setType(values->dtype());
    array.setShape(values->shape());
    array.bytes = storedBytes(values->dtype(), values->shape().count());
    if (values->axes().full()) array.recorded.format = Format(values->axes().origin());
    array.open = [bytes = tensorOver(values, {}, coarserFloat(values->dtype(), loading.coarsest)).bytes](const Task&) {
        return bytes;
    };
    TensorFile file = loneTensor(FileKind::Expression, std::move(array));
    file.path = name;
    file.companions = loaded;
    return std::make_shared<const TensorFile>(std::move(file));
}

}  // namespace tilescope
