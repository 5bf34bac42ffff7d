#pragma once

#include "core/lesson/board_scene.h"

namespace tilescope {

/// One query that attends to keys in a paged cache, a token at each moment. Its question is where a token's key lies.
class PagedScene : public BoardScene {
public:
    enum PanelNumber : uint8_t { kCache, kTable, kKeys, kWeights };

    explicit PagedScene(KeyReader& reader);

    /// The slots that are read. They are more than the tokens if the length is forgotten.
    int64_t length() const override { return isDirty_ ? std::ssize(table_) * pageSize_ : shape_[0]; }
    int64_t firstMoment() const override { return token_; }
    Board boardAt(const BoardPlace& place, bool conceals) const override;
    BoardPlace placeAfter(const BoardPlace& now, size_t panel, Point cell) const override;
    std::optional<Index> answerAt(size_t panel, Point cell) const override;

    std::vector<CodeLine> code() const override;
    std::optional<Index> answer() const override;
    std::string explanation() const override { return lookupText(token_); }
    SceneKeys drawn(std::mt19937& random) const override;

private:
    Figures figures() const override;
    std::string hintAfter(const std::optional<Index>& given) const override;
    /// Of the cache, with its pages end to end.
    int64_t rowOf(int64_t token) const { return table_[token / pageSize_] * pageSize_ + token % pageSize_; }
    double scoreOf(int64_t token) const;
    /// They add up to 100.
    std::vector<double> percentages() const;
    std::string lookupText(int64_t token) const;

    bool asks_;
    bool isDirty_;
    Shape shape_;  ///< Tokens, and the size of a key.
    int64_t pageSize_;
    Shape cache_;  ///< Pages, slots, and the size of a key.
    std::vector<int64_t> table_;
    int64_t token_ = 0;
};

}  // namespace tilescope
