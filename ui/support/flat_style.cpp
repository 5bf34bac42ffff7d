#include "ui/support/flat_style.h"

#include <QPainter>
#include <QStyleOption>

#include "ui/support/theme.h"

namespace tilescope::ui {
namespace {

constexpr double kRadius = 4;

void drawRounded(QPainter* painter, const QRectF& rect, const QBrush& fill, const QPen& pen, double radius = kRadius) {
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setBrush(fill);
    painter->setPen(pen);
    painter->drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter->restore();
}

void drawPanel(const QStyleOption* option, QPainter* painter) {
    const Theme& theme = Theme::current();
    const QStyle::State state = option->state;
    const bool enabled = state.testFlag(QStyle::State_Enabled);
    QColor outline = enabled && state.testFlag(QStyle::State_MouseOver) ? theme.dimText : theme.line;
    if (state.testFlag(QStyle::State_HasFocus)) outline = theme.accent;
    const QColor rest = enabled ? theme.control : theme.window;
    drawRounded(painter, option->rect, state.testFlag(QStyle::State_On) ? option->palette.highlight() : QBrush(rest),
                outline);
}

void drawChevron(QPainter* painter, QPointF centre, double down = 1) {
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(QPen(Theme::current().dimText, 1.4, Qt::SolidLine, Qt::RoundCap));
    const double drop = 1.5 * down;
    painter->drawPolyline(
        QPolygonF({centre + QPointF(-3, -drop), centre + QPointF(0, drop), centre + QPointF(3, -drop)}));
    painter->restore();
}

void drawTab(const QStyleOption* option, QPainter* painter) {
    if (!option->state.testFlag(QStyle::State_Selected)) return;
    const QRect tab = option->rect;
    painter->fillRect(tab.left() + 8, tab.bottom() - 1, tab.width() - 16, 2, Theme::current().accent);
}

}  // namespace

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
    const Theme& theme = Theme::current();
    switch (element) {
        case PE_PanelButtonTool:
            if (option->state.testFlag(State_AutoRaise) &&
                !option->state.testAnyFlags(State_MouseOver | State_HasFocus | State_On))
                return;
            return drawPanel(option, painter);
        case PE_PanelButtonCommand: return drawPanel(option, painter);
        case PE_PanelLineEdit:
            if (const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
                frame != nullptr && frame->lineWidth > 0)
                drawPanel(option, painter);
            return;
        case PE_IndicatorCheckBox:
            drawRounded(painter, option->rect, theme.control,
                        option->state.testFlag(State_HasFocus) ? theme.accent : theme.dimText, 3);
            if (option->state.testFlag(State_On))
                drawRounded(painter, option->rect.adjusted(2, 2, -2, -2), theme.accent, Qt::NoPen, 2);
            return;
        case PE_IndicatorArrowDown: return drawChevron(painter, QRectF(option->rect).center());
        case PE_FrameFocusRect:
        case PE_FrameStatusBarItem:
        case PE_FrameTabBarBase: return;
        default: QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const {
    switch (element) {
        case CE_TabBarTabShape: return drawTab(option, painter);
        case CE_Splitter: return painter->fillRect(option->rect, Theme::current().line);
        case CE_HeaderSection:
            painter->fillRect(option->rect, Theme::current().window);
            return painter->fillRect(option->rect.adjusted(0, option->rect.height() - 1, 0, 0), Theme::current().line);
        case CE_MenuBarEmptyArea: return;
        case CE_MenuBarItem:
            if (const auto* item = qstyleoption_cast<const QStyleOptionMenuItem*>(option)) {
                if (item->state.testFlag(State_Selected))
                    drawRounded(painter, item->rect, item->palette.highlight(), Qt::NoPen);
                drawItemText(painter, item->rect, Qt::AlignCenter | Qt::TextHideMnemonic, item->palette, true,
                             item->text, QPalette::Text);
            }
            return;
        default: QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                   const QWidget* widget) const {
    const Theme& theme = Theme::current();
    const auto part = [&](SubControl which) { return QRectF(subControlRect(control, option, which, widget)); };
    switch (control) {
        case CC_ComboBox: drawPanel(option, painter); return drawChevron(painter, part(SC_ComboBoxArrow).center());
        case CC_SpinBox:
            drawPanel(option, painter);
            for (const SubControl arrow : {SC_SpinBoxUp, SC_SpinBoxDown}) {
                if (!part(arrow).isEmpty()) drawChevron(painter, part(arrow).center(), arrow == SC_SpinBoxUp ? -1 : 1);
            }
            return;
        case CC_Slider: {
            const QPointF knob(part(SC_SliderHandle).center().x(), QRectF(option->rect).center().y());
            drawRounded(painter, QRectF(option->rect.left(), knob.y() - 2, option->rect.width(), 4), theme.line,
                        Qt::NoPen, 2);
            const QPen ring = option->state.testFlag(State_HasFocus) ? QPen(theme.text) : QPen(Qt::NoPen);
            return drawRounded(painter, QRectF(knob.x() - 6.5, knob.y() - 6.5, 13, 13), theme.accent, ring, 6);
        }
        case CC_ScrollBar:
            painter->fillRect(option->rect, theme.window);
            return drawRounded(painter, part(SC_ScrollBarSlider).adjusted(1, 1, -1, -1), withAlpha(theme.dimText, 110),
                               Qt::NoPen, 3);
        default: QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const {
    switch (metric) {
        case PM_SplitterWidth: return 1;
        case PM_ScrollBarExtent: return 9;
        case PM_TabBarTabHSpace: return 32;
        case PM_TabBarTabShiftVertical: return 0;
        case PM_TreeViewIndentation: return 14;
        default: return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* returned) const {
    const bool unwanted =
        hint == SH_ComboBox_Popup || hint == SH_EtchDisabledText || hint == SH_DialogButtonBox_ButtonsHaveIcons;
    return unwanted ? 0 : QProxyStyle::styleHint(hint, option, widget, returned);
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                                  const QWidget* widget) const {
    QSize result = QProxyStyle::sizeFromContents(type, option, size, widget);
    if (type == CT_ComboBox || type == CT_LineEdit || type == CT_PushButton || type == CT_ToolButton ||
        type == CT_SpinBox) {
        result.setHeight(std::max(option->fontMetrics.height() + 9, size.height()));
    }
    if (type == CT_PushButton) result.setWidth(size.width() + 22);
    if (type == CT_ItemViewItem) result.setHeight(std::max(result.height(), option->fontMetrics.height() + 6));
    return result;
}

}  // namespace tilescope::ui
