#pragma once

#include <QComboBox>
#include <QLineEdit>

#include "core/compare/kernel.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {

/// A kernel's own tiling, and a baseline. Hidden until one of them is asked for.
class KernelBar : public QWidget {
    Q_OBJECT

public:
    KernelBar();

    const KernelOptions& options() const { return options_; }
    /// As if they had been entered, but without the signal.
    void setOptions(const KernelOptions& options);
    void askForTiling();
    /// That of a run of dumps is a folder.
    void askForBaseline();
    void setBaselineIsFolder(bool isFolder) { baselineIsFolder_ = isFolder; }

signals:
    void edited();

private:
    QLineEdit* tilingField(const char* name, int characters, const QString& example);
    void edit(const KernelOptions& options);

    KernelOptions options_;
    bool baselineIsFolder_ = false;
    QLineEdit* tile_;
    QLineEdit* cores_;
    QComboBox* deal_;
    ElidedLabel* baseline_;
};

}  // namespace tilescope::ui
