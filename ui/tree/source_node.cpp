#include "ui/tree/source_node.h"

#include "core/base/text.h"
#include "core/io/source.h"
#include "ui/support/text.h"

namespace tilescope::ui {
namespace {

using Kind = SourceNode::Kind;

std::unique_ptr<SourceNode> nodeOf(ListEntry entry) {
    auto node = std::make_unique<SourceNode>();
    node->kind = entry.kind;
    node->key = std::move(entry.key);
    node->name = pathText(entry.name);
    if (entry.kind == Kind::Tensor) {
        node->detail = qs(entry.detail);
        node->problem = qs(entry.problem);
        node->mayHaveChildren = false;
        return node;
    }
    if (entry.dump) {
        // A golden has no type, so its usual port can leave the room to its name.
        const bool isUsual = entry.dump->isGolden() && entry.dump->port == Port::output(0);
        node->name = qs(isUsual ? entry.dump->operatorName : entry.dump->text());
        node->detail = isUsual ? qs(entry.dump->port->name) : qs(entry.dump->operatorType);
    }
    // The name only decides whether an arrow shows before the file is read.
    const bool isOneTensor = entry.dump && entry.dump->port;
    node->isListedOnceChosen = entry.kind == Kind::File && hasExtension(entry.name, ".bin .json .pb");
    node->mayHaveChildren = entry.kind == Kind::Folder || !(isOneTensor || node->isListedOnceChosen ||
                                                            hasExtension(entry.name, ".npy .raw .csv .tsv"));
    node->dump = std::move(entry.dump);

    return node;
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

bool SourceNode::standsFor(const SourceName& name) const {
    if (kind != Kind::Folder || parent->parent == nullptr) return source() == name;
    return liesIn(source().path, name.path) && !liesIn(parent->source().path, name.path);
}

SourceName SourceNode::source() const {
    const Path above = parent != nullptr ? parent->source().path : Path();
    return kind == Kind::Tensor ? SourceName{above, key} : SourceName{above / key, ""};
}

std::unique_ptr<SourceNode> SourceNode::rootOf(ListEntry entry) {
    auto root = nodeOf(std::move(entry));
    // An expression is one tensor, and stands for itself as a file does.
    if (root->kind == Kind::Tensor) root->kind = Kind::File;
    return root;
}

SourceNode::List SourceNode::childrenOf(std::vector<ListEntry> entries) {
    List children;
    for (ListEntry& entry : entries) children.push_back(nodeOf(std::move(entry)));
    if (!children.empty() && children.front()->kind == Kind::Tensor) dropSharedGroups(children);
    return children;
}

}  // namespace tilescope::ui
