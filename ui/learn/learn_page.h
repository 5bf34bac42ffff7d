#pragma once

#include <QListWidget>

#include "ui/learn/code_pane.h"
#include "ui/learn/course.h"
#include "ui/learn/key_bar.h"
#include "ui/learn/stages.h"

namespace tilescope::ui {

/// The lessons and the sandbox: a few sentences and their NumPy over live pictures, step by step.
class LearnPage : public PicturePage {
    Q_OBJECT

public:
    LearnPage(Workspace& workspace, Preferences& preferences);

    void showStep(size_t lesson, size_t step);
    void openSandbox();
    /// A lecturer's own. If it has a mistake, that is said and all else stays.
    void openLesson(const Path& file, size_t step = 0);
    void reload();
    /// Goes on into the next or the previous lesson.
    void turn(int by);
    void setProjecting(bool projecting);
    /// With the shape and the type that have been typed.
    void exportHandout(const Path& path, bool withAnswers);
    const ShownStep& shown() const { return shown_; }

    QString problem() const override { return problem_.isEmpty() ? PicturePage::problem() : problem_; }
    void togglePlayback() override;
    bool isAnimated() const override { return stages_->current().player() != nullptr && !conceals(); }
    Paragraphs heading() const override { return stages_->current().heading(); }

signals:
    /// "Try it on my tensor", with the scene that stands for the lesson.
    void tryAsked(const tilescope::ScenePtr& scene);
    void projectorAsked();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void assemble();
    void listLessons();
    const Lesson& lesson() const { return lessons_[place_.number]; }
    SceneKeys typed() const;
    bool conceals() const { return shown_.scene && shown_.scene->answer() && !isAnswered_; }
    void edit(const std::string& key, const std::string& text);
    void showScene();
    void showControls();
    void judge(const std::optional<Index>& answer);
    void exportAnimation(const Path& path) override;

    LessonPlace& place_;  ///< The window's Document's.
    std::vector<Lesson> lessons_;
    SceneKeys drawn_;
    ShownStep shown_;
    bool isAnswered_ = false;
    bool isProjecting_ = false;
    QString problem_;
    std::mt19937 random_{std::random_device()()};
    QWidget* contents_;
    QListWidget* list_;
    ElidedLabel* title_;
    ElidedLabel* readout_;  ///< A projector has no status bar.
    QLabel* position_;
    QLabel* text_;
    MessageBar* remark_;
    CodePane* code_;
    Stages* stages_;
    KeyBar* keys_;
    QWidget* footer_;
    QBoxLayout* rows_ = nullptr;  ///< Of the footer, which has two if the keys are many.
    QPushButton* another_;
    QPushButton* try_;
    QPushButton* back_;
    QPushButton* next_;
};

}  // namespace tilescope::ui
