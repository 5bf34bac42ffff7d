#pragma once

#include "core/lesson/board_scene.h"

namespace tilescope {

/// A product as the Cube unit makes it. A and B lie in fractals, and each moment multiplies one of each and adds that
/// to the accumulator: k runs fastest, then n, then m. Its question is which tile of B a moment needs.
class CubeScene : public BoardScene {
public:
    enum PanelNumber : uint8_t { kA, kB, kC, kL0A, kL0B, kL0C };

    explicit CubeScene(KeyReader& reader);

    int64_t length() const override { return moments_.count(); }
    int64_t firstMoment() const override { return moments_.offsetOf(mark_); }
    Board boardAt(const BoardPlace& place, bool conceals) const override;
    BoardPlace placeAfter(const BoardPlace& now, size_t panel, Point cell) const override;
    std::optional<Index> answerAt(size_t panel, Point cell) const override;

    std::vector<CodeLine> code() const override;
    std::optional<Index> answer() const override;
    std::string explanation() const override;
    SceneKeys drawn(std::mt19937& random) const override;

private:
    struct Matrix {
        Layout layout;
        std::vector<double> storage;
        std::vector<double> elements;  ///< Row-major.

        double at(int64_t row, int64_t column) const { return elements[row * layout.shape()[1] + column]; }
        /// Where a tile starts.
        const double* tile(int64_t row, int64_t column) const;
        Rect cellsOfTile(int64_t row, int64_t column) const;
    };

    Figures figures() const override;
    std::string hintAfter(const std::optional<Index>& given) const override;
    Matrix matrixOf(const char* pattern, const char* axes, const Shape& shape, int64_t (*valueAt)(int64_t)) const;
    /// L0C after the products for m and n up to and with k.
    std::vector<double> accumulated(int64_t m, int64_t n, int64_t k) const;
    /// The elements of C that are not those of A @ B.
    int64_t wrongElements() const;
    static Board::Panel wholePanel(const char* title, const Matrix& matrix, Point tile);
    Board::Panel tilePanel(const char* title, const Matrix& matrix, Point tile) const;
    std::string sumText(const Index& moment, Point cell) const;

    bool asks_;
    DType dtype_ = DType::Float16;
    double padding_;
    Shape shape_;        ///< M, K, N.
    int64_t side_ = 0;   ///< Of a tile along M and N.
    int64_t depth_ = 0;  ///< Along K.
    Shape moments_;      ///< The tiles along M, N and K.
    Index mark_;
    Matrix a_;
    Matrix b_;
    Matrix c_;
};

}  // namespace tilescope
