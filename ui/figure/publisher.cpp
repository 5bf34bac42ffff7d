#include "ui/figure/publisher.h"

#include <thread>

#include "core/base/text.h"
#include "core/file/output_file.h"
#include "ui/figure/gif.h"
#include "ui/support/text.h"

namespace tilescope::ui {

using namespace std::chrono_literals;

void Publisher::refuse(const QString& problem) {
    problem_ = problem;
    notice_.say(tr("Nothing was written. %1").arg(problem), MessageBar::Tone::Bad);
}

bool Publisher::accepts(const Path& path, const char* extensions) {
    problem_.clear();
    if (busy()) refuse(tr("Another export is still running."));
    if (!hasExtension(path.string(), extensions))
        refuse(tr("The name must end in %1.").arg(QString(extensions).replace(' ', tr(" or "))));
    return problem_.isEmpty();
}

void Publisher::after(Work work, const std::function<void()>& next) {
    job_.prepare(
        [work = std::move(work)](const Job&) {
            work();
            return true;
        },
        [next](bool) { next(); },
        [this](const QString& problem) {
            shots_ = {};
            refuse(problem);
        });
}

void Publisher::finish(const Path& path, const QString& remark) {
    shots_ = {};
    remark_ = remark;
    notice_.say((tr("Wrote %1.").arg(pathText(path)) + " " + remark).trimmed(),
                remark.isEmpty() ? MessageBar::Tone::Good : MessageBar::Tone::Caution);
}

void Publisher::writeFigure(const Figure& figure, const Path& path) {
    const QString remark = figure.fitsVectors() || hasExtension(path.string(), ".png")
                               ? QString()
                               : tr("A picture has too many cells for vectors, so it is a bitmap. Zoom in to at most "
                                    "%1 cells to avoid that.")
                                     .arg(countText(CellPainter::kMostVectorCells));
    after(figure.fileAt(path), [=, this] { finish(path, remark); });
}

void Publisher::writeAnimation(const std::shared_ptr<Stage>& stage, const Path& path,
                               const std::function<Paragraphs()>& heading) {
    constexpr int64_t kMostFrames = 200;
    constexpr auto kRest = 1500ms;
    Player& player = *stage->player();
    const int64_t stride = ceilDiv(64, player.pace().count());
    const int64_t all = ceilDiv(player.length() - 1, stride) + 1;
    const int64_t count = std::min(all, kMostFrames);
    const auto arrange = [stage, stride](int64_t frame) -> const Stage& {
        stage->player()->goTo(frame * stride);
        return *stage;
    };
    const auto take = [=, gif = std::make_shared<Gif>(), pace = stride * player.pace()](int64_t frame,
                                                                                        const Stage& shown) -> Work {
        return [=, image = Figure(shown, heading ? heading() : Paragraphs()).image(1)] {
            gif->add(image, frame == 0 || frame + 1 == count ? kRest : pace);
            if (frame + 1 == count) writeWholeFile(path, gif->finish());
        };
    };
    writeShots(
        {count, arrange, take}, path,
        count < all ? tr("It has only the first %1 of %2 steps.").arg(countText(count), countText(all)) : QString());
}

void Publisher::writeShots(Shots shots, const Path& path, const QString& remark) {
    shots_ = std::move(shots);
    done_ = [=, this] { finish(path, remark); };
    notice_.say(tr("Writing %1…").arg(pathText(path)), MessageBar::Tone::Good);
    after([] {}, [this] { shoot(0); });
}

void Publisher::shoot(int64_t number) {
    number < shots_.count ? takeWhenDrawn(number, shots_.arrange(number), false) : done_();
}

/// A result may lead to a new layout and that to more work, so the stage must be drawn on two turns in a row.
void Publisher::takeWhenDrawn(int64_t number, const Stage& stage, bool wasDrawn) {
    const bool isDrawn = stage.isDrawn();
    if (isDrawn && wasDrawn) return after(shots_.take(number, stage), [=, this] { shoot(number + 1); });
    after([] { std::this_thread::sleep_for(1ms); }, [=, this, &stage] { takeWhenDrawn(number, stage, isDrawn); });
}

}  // namespace tilescope::ui
