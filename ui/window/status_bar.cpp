#include "ui/window/status_bar.h"

#include "ui/support/jobs.h"
#include "ui/support/theme.h"

namespace tilescope::ui {

StatusBar::StatusBar() : work_(new QWidget), workLabel_(captionLabel()), progress_(new QProgressBar) {
    auto* readout = box<QVBoxLayout>(nullptr, 0);
    for (ElidedLabel*& line : lines_) {
        line = new ElidedLabel;
        line->setObjectName("readout");
        line->setFont(fixedFont());
        // A fixed height keeps a new text from laying the whole window out again.
        line->setFixedHeight(line->fontMetrics().height() + 1);
        readout->addWidget(line);
    }
    progress_->setTextVisible(false);
    progress_->setFixedSize(140, 6);
    auto* workLayout = box<QHBoxLayout>(work_, 8);
    workLayout->addLayout(captioned(workLabel_, progress_));
    workLayout->addWidget(button("cancel", tr("Cancel"), "Ctrl+.", [] { JobHub::instance().cancelLongWork(); }));
    work_->hide();
    auto* layout = box<QHBoxLayout>(this, 10);
    layout->setContentsMargins(10, 3, 10, 5);
    layout->addLayout(readout, 1);
    layout->addWidget(work_, 0, Qt::AlignVCenter);

    polling_.setInterval(100);
    polling_.callOnTimeout(this, &StatusBar::showProgress);
    connect(&JobHub::instance(), &JobHub::settled, this, &StatusBar::showProgress);
    connect(&JobHub::instance(), &JobHub::started, this, [this] {
        if (!polling_.isActive()) polling_.start();
    });
}

void StatusBar::showReadout(const QStringList& lines, const QString& hint) {
    for (size_t i = 0; i < lines_.size(); ++i) lines_[i]->setFullText(lines.value(static_cast<qsizetype>(i)));
    lines_[1]->setForegroundRole(lines.isEmpty() ? QPalette::PlaceholderText : QPalette::WindowText);
    if (lines.isEmpty()) lines_[1]->setFullText(hint);
}

void StatusBar::showProgress() {
    const auto work = JobHub::instance().longWork();
    work_->setVisible(work.has_value());
    if (JobHub::instance().idle()) polling_.stop();
    if (!work) return;
    workLabel_->setText(work->label);
    progress_->setValue(static_cast<int>(work->done * 100));
}

}  // namespace tilescope::ui
