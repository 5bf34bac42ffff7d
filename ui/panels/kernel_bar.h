#pragma once

#include <QComboBox>
#include <QLineEdit>

#include "core/compare/kernel.h"
#include "ui/state/workspace.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {

/// A kernel's own tiling, and a baseline. Hidden until one of them is asked for.
class KernelBar : public QWidget {
    Q_OBJECT

public:
    explicit KernelBar(Workspace& workspace);

    void askForTiling();
    /// That of a run of dumps is a folder.
    void askForBaseline();
    void setBaselineIsFolder(bool isFolder) { baselineIsFolder_ = isFolder; }

private:
    QLineEdit* tilingField(const char* name, int characters, const QString& example);
    void showOptions();

    Workspace& workspace_;
    bool baselineIsFolder_ = false;
    QLineEdit* tile_;
    QLineEdit* cores_;
    QComboBox* deal_;
    ElidedLabel* baseline_;
};

}  // namespace tilescope::ui
