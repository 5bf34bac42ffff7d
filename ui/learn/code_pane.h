#pragma once

#include <QPlainTextEdit>

#include "core/lesson/scene.h"

namespace tilescope::ui {

/// The NumPy lines of a step. Those of the phase that is under way are lit.
class CodePane : public QPlainTextEdit {
public:
    CodePane();

    void present(std::vector<CodeLine> lines);
    void light(Phase phase);
    void setSize(const QFont& font, int lines);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void fill();
    void showLight();

    std::vector<CodeLine> lines_;
    Phase phase_ = Phase::Compute;
};

/// Each with its comment, if the two then have at most `width` characters.
QString codeText(const std::vector<CodeLine>& lines, qsizetype width);
/// Without those that tell the answer, if `conceals`.
std::vector<CodeLine> visibleCode(std::vector<CodeLine> lines, bool conceals);

}  // namespace tilescope::ui
