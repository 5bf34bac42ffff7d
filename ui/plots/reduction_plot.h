#pragma once

#include <QComboBox>
#include <QTreeWidget>

#include "core/session/pictures.h"
#include "ui/support/jobs.h"

class QCustomPlot;

namespace tilescope::ui {

/// One figure for each index of an axis that the user picks, beside a list of the largest.
class ReductionPlot : public QWidget {
    Q_OBJECT

public:
    struct Subject {
        Content content;
        Layout layout;
        AxisMeasure reduction;
        QString name;  ///< Of the figure, with %1 for the axis.
    };

    explicit ReductionPlot(SessionPtr session);

    void present(std::optional<Subject> subject);

signals:
    void chosen(const tilescope::Index& element);

protected:
    void changeEvent(QEvent* event) override;

private:
    void reduce();
    void showFigures(AxisProfile reduced, const QString& problem);
    void redraw();

    SessionPtr session_;
    std::optional<Subject> subject_;
    AxisProfile reduced_;
    QString problem_;
    QComboBox* axis_;
    QTreeWidget* largest_;
    QCustomPlot* plot_;
    JobSlot reducing_;
};

}  // namespace tilescope::ui
