#include "ui/learn/code_pane.h"

#include <QTextBlock>

#include "ui/support/text.h"
#include "ui/support/theme.h"

namespace tilescope::ui {

QString codeText(const std::vector<CodeLine>& lines, qsizetype width) {
    QStringList texts;
    for (const CodeLine& line : lines) {
        const QString whole = qs(line.code + "  # " + line.comment);
        texts << (line.comment.empty() || whole.size() > width ? qs(line.code) : whole);
    }
    return texts.join('\n');
}

std::vector<CodeLine> visibleCode(std::vector<CodeLine> lines, bool conceals) {
    std::erase_if(lines, [&](const CodeLine& line) { return conceals && line.tellsAnswer; });
    return lines;
}

CodePane::CodePane() {
    setObjectName("lesson code");
    setAccessibleName("NumPy");
    setReadOnly(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::ClickFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
}

void CodePane::present(std::vector<CodeLine> lines) {
    lines_ = std::move(lines);
    fill();
}

void CodePane::setSize(const QFont& font, int lines) {
    setFont(font);
    setFixedHeight(qCeil(lines * QFontMetricsF(font).lineSpacing() + 2 * document()->documentMargin()) + lines);
    fill();
}

void CodePane::light(Phase phase) {
    if (std::exchange(phase_, phase) != phase) showLight();
}

void CodePane::fill() {
    const QString text =
        codeText(lines_, qFloor((viewport()->width() - 24) / QFontMetricsF(font()).horizontalAdvance('0')));
    if (text != toPlainText()) setPlainText(text);
    showLight();
}

void CodePane::showLight() {
    QList<QTextEdit::ExtraSelection> lit;
    for (int number = 0; number < std::ssize(lines_); ++number) {
        if (lines_[number].phase != phase_) continue;
        QTextEdit::ExtraSelection& line = lit.emplace_back();
        line.cursor = QTextCursor(document()->findBlockByNumber(number));
        line.cursor.movePosition(QTextCursor::EndOfBlock);
        setTextCursor(line.cursor);  // This scrolls it into view.
        line.cursor.movePosition(QTextCursor::StartOfBlock, QTextCursor::KeepAnchor);
        line.format.setBackground(withAlpha(Theme::current().accent, 56));
    }
    setExtraSelections(lit);
}

void CodePane::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    fill();
}

void CodePane::changeEvent(QEvent* event) {
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) showLight();
}

}  // namespace tilescope::ui
