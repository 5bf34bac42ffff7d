#include "ui/tree/source_node.h"

#include "core/base/text.h"
#include "core/io/folder.h"
#include "ui/support/text.h"

namespace tilescope::ui {
namespace {

using Kind = SourceNode::Kind;

std::unique_ptr<SourceNode> nodeOf(FolderEntry entry) {
    auto node = std::make_unique<SourceNode>();
    node->kind = entry.isFolder ? Kind::Folder : Kind::File;
    node->name = pathText(entry.name);
    if (entry.dump) {
        node->name = qs(entry.dump->text());
        node->detail =
            entry.dump->isGolden() ? pathText(Path(entry.name).extension()).mid(1) : qs(entry.dump->operatorType);
    }
    // The name only decides whether an arrow shows before the file is read.
    const bool isOneTensor = entry.dump && entry.dump->port;
    node->mayHaveChildren =
        entry.isFolder || (!isOneTensor && !hasExtension(entry.name, ".npy .bin .raw .json .csv .tsv"));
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
    return node;
}

}  // namespace

SourceName SourceNode::source() const {
    const Path above = parent != nullptr ? parent->source().path : Path();
    return kind == Kind::Tensor ? SourceName{above, key} : SourceName{above / key, ""};
}

std::unique_ptr<SourceNode> SourceNode::rootFor(const Path& path) {
    FolderEntry entry{path, path.has_filename() ? path.filename() : path, isFolder(path)};
    if (!entry.isFolder) entry.dump = DumpName::parse(entry.name);
    auto root = nodeOf(std::move(entry));
    root->key = path;
    return root;
}

SourceNode::Listing SourceNode::list(Kind kind, const Path& path, const Task& task) {
    Listing listing{FileStamp::of(path)};
    try {
        if (kind == Kind::Folder) {
            Warnings warnings;
            for (FolderEntry& entry : listFolder(path, warnings, task))
                listing.children.push_back(nodeOf(std::move(entry)));
            listing.problem = qs(joined(warnings, "\n"));
        } else if (const auto file = TensorFile::open(path, task); file->namesItsTensors()) {
            for (const StoredArray& array : file->arrays) listing.children.push_back(nodeOf(array));
            listing.problem = qs(file->problem);
        }
    } catch (const Error& error) {
        listing.problem = error.what();
    }
    return listing;
}

}  // namespace tilescope::ui
