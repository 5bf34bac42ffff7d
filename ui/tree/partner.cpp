#include "ui/tree/partner.h"

#include "core/base/text.h"

namespace tilescope::ui {
namespace {

using Kind = SourceNode::Kind;

class Search {
public:
    Search(const SourceName& actual, const SourceName& last)
        : actual_(actual),
          lastFolder_(last.path.parent_path()),
          fileName_(actual.path.filename()),
          name_(DumpName::parse(fileName_)) {
        if (name_ && name_->port) tensor_ = name_->port->name;
        if (name_ && tensor_.empty()) tensor_ = "output.0";
    }

    void visit(const SourceNode& folder) {
        for (const auto& child : folder.children) child->kind == Kind::Folder ? visit(*child) : consider(*child);
    }

    std::optional<SourceName> best() const { return best_; }

private:
    void consider(const SourceNode& file) {
        const bool sameOperator = name_ && file.dump && file.dump->operatorName == name_->operatorName;
        if (!sameOperator && file.key != fileName_) return;
        const bool golden = sameOperator && file.dump->port;
        if (golden && tensor_ != file.dump->port->name) return;
        const Path path = file.source().path;
        const bool sameKindBeside =
            path.parent_path() == actual_.path.parent_path() && golden == (name_ && name_->port);
        const int score = 1 + (golden ? 1 : 0) + (path.parent_path() == lastFolder_ ? 2 : 0);
        if (sameKindBeside || score <= bestScore_) return;
        bestScore_ = score;
        best_ = SourceName{path, golden ? "" : tensor_};
    }

    const SourceName& actual_;
    Path lastFolder_;
    std::string fileName_;
    std::optional<DumpName> name_;
    std::string tensor_ = actual_.tensor;
    std::optional<SourceName> best_;
    int bestScore_ = 0;
};

}  // namespace

std::optional<SourceName> findPartner(const SourceNode& top, const SourceName& actual, const SourceName& last) {
    Search search(actual, last);
    search.visit(top);
    const SourceNode::List& roots = top.children;
    if (search.best() || roots.size() != 2 || roots[0]->kind != Kind::File || roots[1]->kind != Kind::File)
        return search.best();
    const SourceNode& other = *roots[roots[0]->source().path == actual.path ? 1 : 0];
    const bool hasSameTensor =
        std::ranges::any_of(other.children, [&](const auto& tensor) { return tensor->key == actual.tensor; });
    return SourceName{other.source().path, hasSameTensor ? actual.tensor : ""};
}

}  // namespace tilescope::ui
