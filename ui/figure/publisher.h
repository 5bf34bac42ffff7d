#pragma once

#include <QCoreApplication>

#include "ui/figure/stage.h"
#include "ui/support/message_bar.h"

namespace tilescope::ui {

constexpr QSize kAnimationSize(1000, 500);

/// Writes figures, animations and handouts, one at a time, while the window goes on working.
class Publisher {
    Q_DECLARE_TR_FUNCTIONS(Publisher)

public:
    /// What any thread may do.
    using Work = std::function<void()>;
    /// Pictures of a stage, one after another. Its functions own that stage.
    struct Shots {
        int64_t count = 0;
        std::function<const Stage&(int64_t)> arrange;
        /// Once the stage is drawn. The last one's work writes the file.
        std::function<Work(int64_t, const Stage&)> take;
    };

    explicit Publisher(MessageBar& notice) : notice_(notice) {}

    bool busy() const { return job_.busy(); }
    /// Why the last file was not written.
    const QString& problem() const { return problem_; }
    /// What the user should know about the last one that was.
    const QString& remark() const { return remark_; }
    /// False, with a word to the user, if the name has none of these endings or another file is being written.
    bool accepts(const Path& path, const char* extensions);

    void writeFigure(const Figure& figure, const Path& path);
    /// Plays a stage that is off screen into a GIF. `heading` goes above each frame.
    void writeAnimation(const std::shared_ptr<Stage>& stage, const Path& path,
                        const std::function<Paragraphs()>& heading = {});
    void writeShots(Shots shots, const Path& path, const QString& remark = {});

private:
    void refuse(const QString& problem);
    void shoot(int64_t number);
    void takeWhenDrawn(int64_t number, const Stage& stage, bool wasDrawn);
    void after(Work work, const std::function<void()>& next);
    void finish(const Path& path, const QString& remark);

    MessageBar& notice_;
    QString problem_;
    QString remark_;
    Shots shots_;
    std::function<void()> done_;
    JobSlot job_;
};

}  // namespace tilescope::ui
