#pragma once

#include <QListWidget>
#include <QStackedWidget>

#include "ui/img2col/convolution_view.h"
#include "ui/learn/layout_stage.h"
#include "ui/pages/diff_page.h"

namespace tilescope::ui {

/// The lessons: a few sentences over live pictures, step by step.
class LearnPage : public PicturePage {
    Q_OBJECT

public:
    explicit LearnPage(Workspace& outer);
    ~LearnPage() override;

    void showStep(size_t lesson, size_t step);

    /// Goes on into the next or the previous lesson.
    void turn(int by);
    void setProjecting(bool projecting);
    void togglePlayback() override;
    std::function<void()> picture(const Path& path) override;

signals:
    /// "Try it on my tensor", with the scene that stands for the lesson.
    void tryAsked(const tilescope::ui::Scene& scene);
    void projectorAsked();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showStage(QWidget* stage);
    void showConvolution(const Scene& scene);
    void presentConvolution(const Scene& scene, const Convolved& convolution);
    void showFault(const Scene& scene);

    size_t& lesson_;  ///< These two are the window's Document's.
    size_t& step_;
    // Lessons need no server, and the Diff page of the last one leaves the user's own files and choices alone.
    Workspace workspace_;
    Preferences preferences_{.showsSidePanel = false};
    QWidget* contents_;
    QListWidget* list_;
    QWidget* sheet_;
    QLabel* title_;
    QLabel* text_;
    QLabel* position_;
    MessageBar* remark_;
    QPushButton* back_;
    QPushButton* next_;
    QPushButton* try_;
    QStackedWidget* stages_;
    LayoutStage* layout_;
    ConvolutionView* convolution_;
    DiffPage* diff_;
    JobSlot staging_;
};

}  // namespace tilescope::ui
