#pragma once

#include <array>

#include "core/session/pairs.h"
#include "ui/panels/read_bar.h"
#include "ui/panels/view_line.h"

namespace tilescope::ui {

/// The view of each side of a pair, and behind a button how each is read.
class SidesBar : public QWidget {
    Q_OBJECT

public:
    SidesBar(const SessionPtr& session, Preferences& preferences);

    /// Hidden unless the pair is two sources as their options say.
    void present(const OpenedPair& pair);
    ViewLine& viewLine(size_t side) const { return *lines_[side]; }

signals:
    void edited(size_t side, const tilescope::ReadOptions& options);
    void refused(const QString& reason);

private:
    std::array<ViewLine*, 2> lines_;
    std::array<ReadBar*, 2> readBars_;
    QPushButton* reading_;
};

}  // namespace tilescope::ui
