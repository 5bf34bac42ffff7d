#pragma once

#include <QSlider>
#include <QVariantAnimation>

#include "ui/learn/flight.h"
#include "ui/learn/lesson.h"
#include "ui/learn/memory_strip.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {

/// A small tensor by its logical axes and as stored, over its strip of memory, with the way from the one to the other.
class LayoutStage : public QWidget {
    Q_OBJECT

public:
    explicit LayoutStage(const SessionPtr& session);

    void present(const Scene& scene);
    void togglePlayback();

signals:
    void readoutChanged(const QStringList& lines);
    /// A question was answered, or the tensor was changed and the text may no longer fit it.
    void remarked(const QString& text, std::optional<bool> right);

private:
    void edit(const QString& shape, DType dtype);
    void showScene();
    void showLabels();
    void describeCursor();
    void judge();

    Scene original_;
    Scene scene_;
    ViewState logicalView_;
    ViewState storedView_;
    Cursor cursor_;
    Heatmap* logical_;
    Heatmap* stored_;
    Flight* flight_;
    MemoryStrip* memory_;
    QLineEdit* shape_;
    QComboBox* type_;
    QComboBox* label_;
    QWidget* scrubbing_;
    QSlider* scrubber_;
    QVariantAnimation animation_;
};

}  // namespace tilescope::ui
