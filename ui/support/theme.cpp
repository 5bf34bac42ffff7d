#include "ui/support/theme.h"

#include <QApplication>
#include <QScopedValueRollback>
#include <QToolTip>

#include "ui/support/flat_style.h"

namespace tilescope::ui {
namespace {

const Theme kDark{true,     0x1F2329, 0x15181D, 0x2B3039, 0x3A404B, 0x505866,
                  0xE4E7EC, 0x98A1AF, 0x5AA9F0, 0x52C48A, 0xE8B04C, 0xFF7A6E};
const Theme kLight{false,    0xF2F4F7, 0xFFFFFF, 0xFFFFFF, 0xCFD4DC, 0xA9B1BD,
                   0x1C2128, 0x5F6978, 0x1A6FCB, 0x177D48, 0x96600A, 0xC5302A};
/// Named, or the system might choose a font with the Japanese forms of the characters.
constexpr const char* kChineseFont = "WenQuanYi Micro Hei";

const Theme* currentTheme = &kLight;
double pictureTextScale = 1;

QPalette paletteOf(const Theme& theme) {
    QPalette palette(theme.control, theme.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, withAlpha(theme.dimText, 140));
    }
    palette.setColor(QPalette::Base, theme.control);
    palette.setColor(QPalette::AlternateBase, theme.canvas);
    palette.setColor(QPalette::ToolTipBase, theme.control);
    palette.setColor(QPalette::PlaceholderText, theme.dimText);
    palette.setColor(QPalette::Mid, theme.line);
    palette.setColor(QPalette::Link, theme.accent);
    palette.setColor(QPalette::Highlight, theme.dark ? QColor(0x2C4A6B) : QColor(0xCFE3FA));
    return palette;
}

}  // namespace

const Theme& Theme::current() {
    return *currentTheme;
}

void Theme::apply(bool dark) {
    currentTheme = dark ? &kDark : &kLight;
    if (dynamic_cast<FlatStyle*>(QApplication::style()) == nullptr) {
        QApplication::setStyle(new FlatStyle);
        QFont font = QApplication::font();
        font.setFamilies({"Inter", font.family(), kChineseFont});
        QApplication::setFont(font);
    }
    QApplication::setPalette(paletteOf(*currentTheme));
    QToolTip::setPalette(QApplication::palette());
}

void Theme::scalePictureText(double factor) {
    pictureTextScale = factor;
}

void Theme::onPaper(const std::function<void()>& draw) {
    const QScopedValueRollback light(currentTheme, &kLight);
    draw();
}

int leastLabelSize() {
    return pictureTextScale > 1 ? 14 : 7;
}

QFont smallFont() {
    QFont font = QApplication::font();
    font.setPointSizeF(font.pointSizeF() * 0.9 * pictureTextScale);
    return font;
}

QFont boldFont() {
    QFont font = QApplication::font();
    font.setPointSizeF(font.pointSizeF() * pictureTextScale);
    font.setWeight(QFont::DemiBold);
    return font;
}

QFont fixedFont() {
    QFont font = smallFont();
    font.setFamilies({"DejaVu Sans Mono", "monospace", kChineseFont});
    return font;
}

QColor inkOn(QRgb background) {
    if (qAlpha(background) < 255) return Theme::current().text;  // On hatching.
    return qGray(background) > 135 ? 0x101418 : 0xF4F6F8;
}

QColor withAlpha(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

}  // namespace tilescope::ui
