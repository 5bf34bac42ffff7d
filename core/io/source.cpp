#include "core/io/source.h"

#include "core/base/text.h"
#include "core/io/folder.h"
#include "core/io/loans.h"
#include "core/io/viewing.h"

namespace tilescope {

SourceName SourceName::parse(const std::string& text) {
    if (FileStamp::of(text).exists()) return {text, ""};
    for (size_t at = text.find("::"); at != std::string::npos; at = text.find("::", at + 1)) {
        std::error_code ignored;
        if (const Path path = containerAt(text.substr(0, at)); is_regular_file(path, ignored))
            return {path, text.substr(at + 2)};
    }
    return {text, ""};
}

std::string SourceName::text() const {
    return tensor.empty() ? path.string() : path.string() + "::" + tensor;
}

ReadOptions ReadOptions::of(const Layout& layout) {
    ReadOptions options{.format = layout.format(), .shape = layout.shape(), .tiles = layout.tiles()};
    if (layout.axes().named()) options.origin = layout.axes().origin();
    if (options.tiles.m0 == Tiling().m0) options.tiles.m0.reset();
    if (options.tiles.groups == 1) options.tiles.groups.reset();
    return options;
}

ReadOptions ReadOptions::orElse(const ReadOptions& other) const {
    return {format ? format : other.format, origin ? origin : other.origin, shape ? shape : other.shape,
            dtype ? dtype : other.dtype,    tiles.orElse(other.tiles),      skip ? skip : other.skip,
            view ? view : other.view,       axes ? axes : other.axes};
}

ReadOptions ReadOptions::withoutRawOnes() const {
    return {.format = format, .origin = origin, .shape = shape, .tiles = tiles, .view = view, .axes = axes};
}

ReadOptions ReadOptions::withoutView() const {
    return {.format = format, .origin = origin, .shape = shape, .dtype = dtype, .tiles = tiles, .skip = skip};
}

ReadOptions ReadOptions::then(std::string_view step) const {
    ReadOptions longer = *this;
    longer.view = view.value_or(Expression::parse("x")).then(step);
    return longer;
}

void ReadOptions::set(std::string_view name, std::string_view text) {
    if (name == "layout") format = Format::parse(text);
    if (name == "origin") origin = parseOrigin(text);
    if (name == "shape") shape = Shape::parse(text);
    if (name == "dtype") dtype = parseDType(text);
    if (name == "c0") tiles.c0 = requireCount(text);
    if (name == "m0") tiles.m0 = requireCount(text);
    if (name == "groups") tiles.groups = requireCount(text);
    if (name == "skip") skip = requireCount(text);
    if (name == "view") view = Expression::parse(text);
    if (name == "axes") axes = Axes::parse(text);
}

std::vector<std::pair<std::string, std::string>> ReadOptions::texts() const {
    std::vector<std::pair<std::string, std::string>> texts;
    if (dtype) texts.emplace_back("dtype", nameOf(*dtype));
    if (format) texts.emplace_back("layout", format->name());
    if (origin) texts.emplace_back("origin", nameOf(*origin));
    if (shape) texts.emplace_back("shape", shape->rank() == 0 ? "()" : joined(shape->extents(), ","));
    for (const auto& [name, number] : tiles.named()) texts.emplace_back(name, std::to_string(number));
    if (skip) texts.emplace_back("skip", std::to_string(*skip));
    if (view) texts.emplace_back("view", view->text());
    if (axes) texts.emplace_back("axes", axes->text());
    return texts;
}

Source Source::open(const SourceName& name, ReadOptions options, const Task& task) {
    auto file = openListing(name.path, task);
    const StoredArray* array = &file->find(name.tensor);
    return {std::move(file), array, std::move(options)};
}

FileStamps Source::stamps() const {
    FileStamps all = file->stamps();
    if (options.view) all.merge(filesLoadedBy(*options.view, file->path));
    return all;
}

std::shared_ptr<const TensorFile> openListing(const Path& path, const Task& task) {
    if (auto lent = Loans::find(path)) return lent;
    return isExpression(path) ? listingOfExpression(path, task) : TensorFile::open(path, task);
}

SourceName Source::name() const {
    return {file->path, file->namesItsTensors() ? array->name : ""};
}

std::vector<Source> sourcesOf(const std::shared_ptr<const TensorFile>& file, const ReadOptions& options) {
    file->checkAny();
    std::vector<Source> sources;
    for (const StoredArray& array : file->arrays) sources.push_back({file, &array, options});
    return sources;
}

void shareOptions(const ReadOptions& both, Source& a, Source& b) {
    for (Source* side : {&a, &b})
        side->options = side->options.orElse(a.raw() != b.raw() && !side->raw() ? both.withoutRawOnes() : both);
}

}  // namespace tilescope
