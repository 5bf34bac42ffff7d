#include "ui/tree/source_node.h"

#include "core/base/text.h"
#include "core/formats/limits.h"
#include "core/io/folder.h"
#include "core/io/source.h"
#include "ui/support/text.h"

namespace tilescope::ui {
namespace {

using Kind = SourceNode::Kind;

std::unique_ptr<SourceNode> nodeOf(FolderEntry entry) {
    auto node = std::make_unique<SourceNode>();
    node->kind = entry.isFolder ? Kind::Folder : Kind::File;
    node->name = pathText(entry.name);
    if (entry.dump) {
        // A golden has no type, so its usual port can leave the room to its name.
        const bool isUsual = entry.dump->isGolden() && entry.dump->port == Port::output(0);
        node->name = qs(isUsual ? entry.dump->operatorName : entry.dump->text());
        node->detail = isUsual ? qs(entry.dump->port->name) : qs(entry.dump->operatorType);
    }
    // The name only decides whether an arrow shows before the file is read.
    const bool isOneTensor = entry.dump && entry.dump->port;
    node->isListedOnceChosen = !entry.isFolder && hasExtension(entry.name, ".bin .json .pb");
    node->mayHaveChildren =
        entry.isFolder || !(isOneTensor || node->isListedOnceChosen || hasExtension(entry.name, ".npy .raw .csv .tsv"));
    node->dump = std::move(entry.dump);
    node->key = entry.path.filename();
    return node;
}

std::unique_ptr<SourceNode> nodeOf(const StoredArray& array) {
    auto node = std::make_unique<SourceNode>();
    node->kind = Kind::Tensor;
    node->key = array.name;
    node->name = qs(array.name);
    node->problem = qs(array.problem);
    node->mayHaveChildren = false;
    if (const std::optional<Format>& format = array.recorded.format) {
        node->detail = qs(format->name());
    } else if (array.dtype) {
        node->detail = qs(nameOf(*array.dtype));
    }
    if (array.core) node->detail = qs(phrase("core {}", *array.core));
    return node;
}

/// Ascend puts a run five folders deep, which would leave the names no room.
void joinLoneFolders(SourceNode& node, const Path& parent, SourceNode::Listing& listing, const Task& task) {
    for (size_t depth = 0; depth < kMaxNesting; ++depth) {
        task.check();
        const Path folder = parent / node.key;
        const FileStamp stamp = FileStamp::of(folder);
        std::error_code error;
        std::filesystem::directory_iterator entries(folder, error);
        if (error || entries == end(entries) || !entries->is_directory(error)) break;
        const Path only = entries->path().filename();
        if (entries.increment(error) != end(entries) || only.string().starts_with('.')) break;
        listing.stamps[folder] = stamp;
        node.key = Path(node.key) / only;
    }
    node.name = pathText(node.key);
}

/// Groups that all of a file's tensors lie in tell none apart.
void dropSharedGroups(SourceNode::List& tensors) {
    if (tensors.size() < 2) return;
    std::string_view shared = tensors.front()->key;
    for (const auto& tensor : tensors) shared = {shared.begin(), std::ranges::mismatch(shared, tensor->key).in1};
    const size_t slash = shared.rfind('/');
    if (slash == std::string_view::npos) return;
    for (const auto& tensor : tensors) tensor->name = "…" + qs(std::string_view(tensor->key).substr(slash));
}

}  // namespace

bool liesIn(const Path& path, const Path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

bool SourceNode::standsFor(const SourceName& name) const {
    if (kind != Kind::Folder || parent->parent == nullptr) return source() == name;
    return liesIn(source().path, name.path) && !liesIn(parent->source().path, name.path);
}

SourceName SourceNode::source() const {
    const Path above = parent != nullptr ? parent->source().path : Path();
    return kind == Kind::Tensor ? SourceName{above, key} : SourceName{above / key, ""};
}

std::unique_ptr<SourceNode> SourceNode::rootFor(const Path& path) {
    FolderEntry entry{path, path.has_filename() && !isExpression(path) ? path.filename() : path, isFolder(path)};
    if (!entry.isFolder) entry.dump = DumpName::parse(entry.name);
    auto root = nodeOf(std::move(entry));
    root->key = path;
    if (isExpression(path)) root->mayHaveChildren = false;
    return root;
}

SourceNode::Listing SourceNode::list(Kind kind, const Path& path, const Task& task) {
    Listing listing{.stamps = {{path, FileStamp::of(path)}}};
    try {
        if (kind == Kind::Folder) {
            Warnings warnings;
            for (FolderEntry& entry : listFolder(path, warnings, task))
                listing.children.push_back(nodeOf(std::move(entry)));
            for (const auto& child : listing.children) {
                if (child->kind == Kind::Folder) joinLoneFolders(*child, path, listing, task);
            }
            listing.problem = qs(joined(textsOf(warnings), "\n"));
        } else if (const auto file = openListing(path, task); file->namesItsTensors()) {
            for (const StoredArray& array : file->arrays) listing.children.push_back(nodeOf(array));
            dropSharedGroups(listing.children);
            for (const auto& [name, reason] : file->leftOut)
                listing.children.push_back(nodeOf(StoredArray{.name = name, .problem = reason}));
            listing.problem = qs(file->problem);
        }
    } catch (const Error& error) {
        listing.problem = error.what();
    }
    return listing;
}

}  // namespace tilescope::ui
