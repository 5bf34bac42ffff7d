#include "ui/learn/handout.h"

#include <QBuffer>
#include <QPdfWriter>

#include "core/file/output_file.h"
#include "ui/learn/code_pane.h"
#include "ui/learn/stages.h"
#include "ui/support/text.h"

namespace tilescope::ui {
namespace {

class Handout {
    Q_DECLARE_TR_FUNCTIONS(Handout)

public:
    Handout(const QString& title, std::vector<ShownStep> steps, bool withAnswers)
        : steps_(std::move(steps)), withAnswers_(withAnswers), pdf_(&encoded_) {
        Stage::goOffScreen(stages_, {1000, 456});
        encoded_.open(QIODevice::WriteOnly);
        pdf_.setTitle(title);
        pdf_.setCreator("Tilescope");
        pdf_.setPageSize(QPageSize::A4);
        pdf_.setPageMargins({14, 14, 14, 14}, QPageLayout::Millimeter);
        // At the screen's resolution, text measures on the page as it does in a widget.
        pdf_.setResolution(stages_.logicalDpiX());
        painter_ = HeatmapPlot::painterOn(pdf_);
        Theme::onPaper([&] { write({title, Paragraph::Style::Title}); });
    }

    const Stage& arrange(int64_t number) { return stages_.present(steps_[number].scene, conceals(steps_[number])); }

    void add(int64_t number, const Stage& stage) {
        constexpr int kGap = 18;
        const Paragraphs words = wordsOf(number);
        const Figure figure(stage, stage.heading());
        const double scale = static_cast<double>(pdf_.width()) / figure.size().width();
        const int figureHeight = qCeil(figure.size().height() * scale);
        int height = figureHeight;
        for (const Paragraph& paragraph : words) height += paragraph.heightAt(pdf_.width());
        if (number > 0) makeRoomFor(height);
        for (const Paragraph& paragraph : words) write(paragraph);
        makeRoomFor(figureHeight);
        painter_->save();
        painter_->translate(0, top_ + kGap / 3.0);
        painter_->scale(scale, scale);
        figure.draw(*painter_);
        painter_->restore();
        top_ += figureHeight + kGap;
    }

    std::string finish() {
        painter_.reset();
        return encoded_.data().toStdString();
    }

private:
    bool conceals(const ShownStep& step) const { return !withAnswers_ && step.scene->answer(); }

    Paragraphs wordsOf(int64_t number) const {
        const ShownStep& step = steps_[number];
        Paragraphs words{{QString("%1.  %2").arg(number + 1).arg(qs(step.text))}};
        if (step.scene->answer() && dynamic_cast<const FaultScene*>(step.scene.get()) != nullptr)
            words.push_back({"☐  " + FaultStage::faultNames().join("      ☐  ")});
        if (step.scene->answer() && withAnswers_)
            words.push_back(
                {tr("Answer: %1").arg(qs(step.scene->explanation())), Paragraph::Style::Bold, &Theme::good});
        const qsizetype columns = pdf_.width() / QFontMetrics(fixedFont()).horizontalAdvance('0');
        for (const QString& line : codeText(visibleCode(step.code, conceals(step)), columns - 2).split('\n'))
            words.push_back({line, Paragraph::Style::Code, &Theme::dimText});
        return words;
    }

    void makeRoomFor(int height) {
        if (top_ == 0 || top_ + height <= pdf_.height()) return;
        pdf_.newPage();
        top_ = 0;
    }

    void write(const Paragraph& paragraph) {
        const int height = paragraph.heightAt(pdf_.width());
        makeRoomFor(height);
        paragraph.draw(*painter_, {0, top_, pdf_.width(), height});
        top_ += height;
    }

    std::vector<ShownStep> steps_;
    bool withAnswers_;
    Stages stages_;
    QBuffer encoded_;
    QPdfWriter pdf_;
    std::shared_ptr<QPainter> painter_;
    int top_ = 0;
};

}  // namespace

Publisher::Shots handoutOf(const QString& title, std::vector<ShownStep> steps, bool withAnswers, const Path& path) {
    const int64_t count = std::ssize(steps);
    const auto handout = std::make_shared<Handout>(title, std::move(steps), withAnswers);
    return {count, [handout](int64_t number) -> const Stage& { return handout->arrange(number); },
            [=](int64_t number, const Stage& stage) -> Publisher::Work {
                Theme::onPaper([&] { handout->add(number, stage); });
                if (number + 1 < count) return [] {};
                return [bytes = handout->finish(), path] { writeWholeFile(path, bytes); };
            }};
}

}  // namespace tilescope::ui
