#pragma once

#include <QColor>
#include <QFont>
#include <functional>

namespace tilescope::ui {

struct Theme {
    bool dark;
    QColor window;   ///< Bars and side panels.
    QColor canvas;   ///< Behind the pictures.
    QColor control;  ///< Buttons and fields.
    QColor line;
    QColor hatch;  ///< The strokes of padding.
    QColor text;
    QColor dimText;
    QColor accent;
    QColor good;
    QColor caution;
    QColor bad;

    static const Theme& current();
    /// Sets the application's style, font and palette. Widgets hear of it as a palette change.
    static void apply(bool dark);
    /// Enlarges smallFont() and boldFont(), for a projector.
    static void scalePictureText(double factor);
    /// Draws in the light theme, as for paper, whatever the window's is.
    static void onPaper(const std::function<void()>& draw);
};

/// For ticks, captions and legends.
QFont smallFont();
QFont boldFont();
/// A label in a cell is left out if it would be smaller, in pixels.
int leastLabelSize();
/// For numbers that change under the pointer.
QFont fixedFont();
/// Dark or light, whichever reads better.
QColor inkOn(QRgb background);
QColor withAlpha(QColor colour, int alpha);

}  // namespace tilescope::ui
