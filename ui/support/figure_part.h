#pragma once

#include <QPaintEngine>
#include <QPainter>
#include <QWidget>
#include <optional>

namespace tilescope::ui {

/// A widget that belongs into an exported figure, as a control does not.
class FigurePart {
public:
    /// In the widget's own pixels.
    virtual void drawInFigure(QPainter& painter) = 0;

protected:
    ~FigurePart() = default;
};

/// A line of text that is part of the picture. Unlike a label's, a new text does not lay the window out again.
class Caption final : public QWidget, public FigurePart {
public:
    explicit Caption(const char* name);

    const QString& text() const { return text_; }
    void setText(const QString& text);
    void applyFont();
    /// Centres it on a plate, which is lit or dim.
    void setPlate(bool isLit);
    void drawInFigure(QPainter& painter) override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString text_;
    std::optional<bool> isLit_;
};

inline bool drawsVectors(const QPainter& painter) {
    return painter.paintEngine()->type() != QPaintEngine::Raster;
}

/// The look of padding.
void fillHatched(QPainter& painter, const QRectF& rect);

}  // namespace tilescope::ui
