#include "ui/tree/partner.h"

#include "core/verdict/pairing.h"

namespace tilescope::ui {
namespace {

using Kind = SourceNode::Kind;

class Search {
public:
    Search(const SourceName& actual, const SourceName& last) : actual_(actual), lastFolder_(last.path.parent_path()) {}

    void visit(const SourceNode& folder) {
        for (const auto& child : folder.children) child->kind == Kind::Folder ? visit(*child) : consider(*child);
    }

    std::optional<SourceName> best() const { return best_; }

private:
    void consider(const SourceNode& file) {
        // Most files are ruled out by their names, which need no parsing.
        if (file.key != fileName_ && !(file.dump && name_ && file.dump->operatorName == name_->operatorName)) return;
        const auto namesake = namesakeOf(actual_, file.source().path, file.dump);
        if (!namesake) return;
        const int score =
            1 + (namesake->isGolden ? 1 : 0) + (namesake->source.path.parent_path() == lastFolder_ ? 2 : 0);
        if (score <= bestScore_) return;
        bestScore_ = score;
        best_ = namesake->source;
    }

    const SourceName& actual_;
    Path lastFolder_;
    std::string fileName_ = actual_.path.filename();
    std::optional<DumpName> name_ = DumpName::parse(fileName_);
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
