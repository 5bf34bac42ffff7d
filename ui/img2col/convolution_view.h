#pragma once

#include "core/session/convolutions.h"
#include "core/view/sweep.h"
#include "ui/figure/stage.h"
#include "ui/heatmap/view_bar.h"

namespace tilescope::ui {

/// The input, its matrix, the filter and the output. Pointing at any of them shows what goes with it in the others.
class ConvolutionView : public Stage {
    Q_OBJECT

public:
    explicit ConvolutionView(SessionPtr session);

    void present(const Convolved& convolution, const std::optional<Colouring>& colouring);
    void showMessage(const QString& message);
    /// Shows the matrix and the filter with their fractals whole, padding and all.
    void setStored(bool stored);
    void goTo(SweepUnit unit, Point cell);
    /// Marks all copies of a position of the padded input: N, C, D, H, W.
    void showCopies(const Index& padded);
    Player* player() const override { return sweep_; }
    SweepUnit unit() const { return static_cast<SweepUnit>(unit_->currentIndex()); }
    /// Another of the same convolution, for an export.
    std::shared_ptr<Stage> copyOffScreen(QSize size) const;

protected:
    bool isBusy() const override { return describing_.busy(); }

private:
    struct Pane {
        ViewState view;
        Cursor cursor;
        Heatmap* map = nullptr;
    };
    QLayout* addPane(Pane& pane, const char* name, bool withSliders, void (ConvolutionView::*pointedAt)(const Index&));
    void showMatrices();

    void pointAtInput(const Index& element) { showCopies(element); }
    void pointAtMatrix(const Index& element);
    void pointAtFilter(const Index& element);
    void pointAtOutput(const Index& element);
    void showStep();
    /// Marks some cells of the matrix, and one among them, in every picture.
    void showCells(const Rect& cells, std::optional<Point> cell);
    void describe(std::optional<int64_t> row, std::optional<Point> cell);

    SessionPtr session_;
    std::optional<Convolved> convolution_;
    std::optional<Colouring> colouring_;
    bool stored_ = false;
    int64_t row_ = 0;
    int64_t filterShown_ = 0;
    Pane input_;
    Pane matrix_;
    Pane filter_;
    Pane output_;
    std::vector<QWidget*> needingFilter_;
    QVBoxLayout* middle_ = nullptr;
    Player* sweep_;
    QComboBox* unit_;
    Caption* product_;
    JobSlot describing_;
};

}  // namespace tilescope::ui
