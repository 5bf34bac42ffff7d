#pragma once

#include <QTreeWidget>

#include "ui/run/run_model.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {

/// The selected call of a run: its source line, its arguments, what is known of it, and a row for each operand. Where
/// there are no values to draw, the rows show the statistics of both runs.
class CallPanel : public QWidget {
    Q_OBJECT

public:
    CallPanel();

    /// Chooses the operand that tells most, unless the call is the one shown. Null clears it.
    void present(const SharedResult& result, uint32_t call);
    /// A tensor of a plain file has nothing to show here.
    bool hasCall() const;
    /// Whether the chosen operand has values for the pictures.
    bool hasValues() const { return hasValues_; }

signals:
    /// Without a result if the operand has no values.
    void pairChosen(const tilescope::ui::SharedResult& result, uint32_t pair);
    /// The one that feeds an input.
    void callChosen(uint32_t call);

private:
    enum Column : uint8_t { kOperand, kValues, kMax, kMin, kMean, kNorm, kError, kVerdict, kFrom };

    void addRow(uint32_t number);
    QString evidenceText() const;
    uint32_t tellingPair() const;
    void openRow(QTreeWidgetItem* row);

    SharedResult result_;
    uint32_t call_ = 0;
    std::vector<uint32_t> pairs_;  ///< One for each row.
    bool hasValues_ = true;

    ElidedLabel* title_;
    ElidedLabel* source_;
    QLabel* evidence_;
    QTreeWidget* operands_;
    QLabel* hint_;
};

}  // namespace tilescope::ui
