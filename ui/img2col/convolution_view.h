#pragma once

#include "core/session/convolutions.h"
#include "ui/heatmap/heatmap.h"
#include "ui/heatmap/view_bar.h"
#include "ui/img2col/sweep_bar.h"

namespace tilescope::ui {

/// The input, its matrix, the filter and the output. Pointing at any of them shows what goes with it in the others.
class ConvolutionView : public QWidget {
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
    SweepBar& sweep() const { return *sweep_; }

signals:
    void readoutChanged(const QStringList& lines);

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
    bool stored_ = false;
    int64_t row_ = 0;
    int64_t filterShown_ = 0;
    Pane input_;
    Pane matrix_;
    Pane filter_;
    Pane output_;
    std::vector<QWidget*> needingFilter_;
    SweepBar* sweep_;
    ElidedLabel* product_;
    JobSlot describing_;
};

}  // namespace tilescope::ui
