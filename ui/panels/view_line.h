#pragma once

#include <QLabel>
#include <QLineEdit>
#include <QPointer>
#include <QTimer>

#include "core/session/tensors.h"
#include "ui/state/preferences.h"
#include "ui/support/jobs.h"

namespace tilescope::ui {

/// A source's view and the names of its axes. What is typed is tried first and passed on only if it works, so the
/// last good picture stays.
class ViewLine : public QWidget {
    Q_OBJECT

public:
    ViewLine(const char* name, SessionPtr session, const QString& caption, SavedTexts& views);

    /// `stored` is the tensor before its view, if that could be read.
    void present(const std::optional<SourceFacts>& source, const std::optional<TensorFacts>& stored);
    void startTyping();

signals:
    void edited(const tilescope::ReadOptions& options);

protected:
    void showEvent(QShowEvent* /*event*/) override { showProblem(); }
    void hideEvent(QHideEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void tryTyped();
    void setProblem(const QString& problem);
    void showProblem();

    SessionPtr session_;
    std::optional<SourceFacts> source_;
    std::optional<TensorFacts> stored_;
    ReadOptions sent_;
    QLineEdit* view_;
    QLineEdit* axes_;
    QString problem_;
    QPointer<QLabel> note_;  ///< Floats over the picture, which would otherwise jump at each key.
    QTimer typing_;
    QTimer pause_;
    JobSlot trying_;
};

}  // namespace tilescope::ui
