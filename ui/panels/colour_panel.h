#pragma once

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>

#include "ui/plots/histogram_plot.h"
#include "ui/state/preferences.h"

namespace tilescope::ui {

/// The histogram, and the choice of colour map, scale and range.
class ColourPanel : public QWidget {
    Q_OBJECT

public:
    explicit ColourPanel(Preferences& preferences);

    /// Empty while they are not known yet.
    void setSummaries(const Summaries& summaries);
    /// Another tensor is coming: a range that was typed or dragged ends here, unless it is locked.
    void releaseRange();
    /// None until the values are known, unless the range is fixed.
    std::optional<Colouring> colouring() const;
    bool logarithmic() const { return preferences_.colours.logarithmic; }

    /// Shows the current choices, and tells of them.
    void apply();
    void nextMap();
    void toggleScale();
    void togglePercentile();
    void toggleLock() { lock_->toggle(); }

signals:
    void changed();

private:
    ColourOptions options() const;
    void setRangeMode(ColourOptions::RangeMode mode);
    void fixRange(Interval range);
    void typeBound(QLineEdit* edit, double Interval::*bound, const QString& text);

    Preferences& preferences_;
    std::optional<Interval> fixed_;  ///< The other choices are in the preferences, which the pages share.
    Summaries summaries_;
    HistogramPlot* histogram_;
    QComboBox* map_;
    QComboBox* rangeMode_;
    QCheckBox* logarithmic_;
    QCheckBox* lock_;
    QLineEdit* low_;
    QLineEdit* high_;
    QLabel* sampled_;
};

}  // namespace tilescope::ui
