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
        node->name =
            qs(entry.dump->operatorName) + (entry.dump->output ? QString(".%1").arg(*entry.dump->output) : QString());
        node->detail = entry.dump->output ? "npy" : qs(entry.dump->operatorType);
    }
    // The name only decides whether an arrow shows before the file is read.
    const std::string extension = lowerCase(Path(entry.name).extension().string());
    node->mayHaveChildren =
        entry.isFolder || std::ranges::count(split(".npy .bin .raw .json .csv .txt .log", ' '), extension) == 0;
    node->dump = std::move(entry.dump);
    node->key = std::move(entry.name);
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
    std::error_code missing;
    const std::string name = path.has_filename() ? path.filename() : path;
    const bool isFolder = is_directory(path, missing);
    auto root = nodeOf({name, isFolder, isFolder ? std::nullopt : DumpName::parse(name)});
    root->key = path;
    return root;
}

SourceNode::Listing SourceNode::list(Kind kind, const Path& path, const Task& task) {
    Listing listing{FileStamp::of(path)};
    try {
        if (kind == Kind::Folder) {
            for (FolderEntry& entry : listFolder(path, task)) listing.children.push_back(nodeOf(std::move(entry)));
        } else if (const auto file = TensorFile::open(path); file->namesItsTensors()) {
            for (const StoredArray& array : file->arrays) listing.children.push_back(nodeOf(array));
        }
    } catch (const Error& error) {
        listing.problem = error.what();
    }
    return listing;
}

}  // namespace tilescope::ui
