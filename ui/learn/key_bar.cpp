#include "ui/learn/key_bar.h"

#include "ui/panels/format_picker.h"
#include "ui/support/text.h"

namespace tilescope::ui {

KeyBar::KeyBar(SavedTexts& layouts)
    : reset_(button("reset keys", tr("Reset"), tr("Go back to the lesson's own example"),
                    [this] { Q_EMIT resetAsked(); })) {
    auto* row = box<QHBoxLayout>(this, 6);
    addText("shape", tr("Shape"), 13);
    addChoice("dtype", tr("Type"), typeNames(), typeNames());
    addChoice("fill", tr("Fill"), {"arange", "zeros", "ones", "random"},
              {"0, 1, 2 …", tr("Zeros"), tr("Ones"), tr("Random")});
    addText("axes", tr("Axes"), 6);
    addFormat("from", tr("From"), layouts);
    addFormat("layout", tr("Layout"), layouts);
    addText("c0", "C0", 3);
    addText("m0", "M0", 3);
    addText("kernel", tr("Kernel"), 3);
    addText("stride", tr("Stride"), 3);
    addText("pad", tr("Pad"), 3);
    addText("groups", tr("Groups"), 3);
    addText("page", tr("Page"), 3);
    addChoice("label", tr("Labels"), {"value", "index", "offset", "bank"},
              {tr("Value"), tr("Index"), tr("Offset"), tr("Bank")});
    addChoice("colour", tr("Colours"), {"value", "tile", "offset", "bank"},
              {tr("Value"), tr("Tile"), tr("Offset"), tr("Bank")});
    addText("banks", tr("Banks"), 3);
    addText("bank bytes", tr("Bytes each"), 3);
    row->addWidget(reset_, 0, Qt::AlignBottom);
    row->addStretch(1);
}

void KeyBar::add(const char* key, const QString& caption, QWidget* control,
                 std::function<void(const std::string&)> show) {
    auto* frame = new QWidget;
    control->setObjectName(QString("lesson ") + key);
    frame->setLayout(captioned(captionLabel(caption), control));
    layout()->addWidget(frame);
    fields_.emplace(key, Field{frame, std::move(show)});
}

void KeyBar::addText(const char* key, const QString& caption, int characters) {
    QLineEdit* field =
        lineEdit(key, characters, [this, key](const QString& text) { Q_EMIT edited(key, text.toStdString()); });
    field->setFixedWidth(field->maximumWidth());
    add(key, caption, field, [field](const std::string& text) { showValue(field, qs(text)); });
}

void KeyBar::addChoice(const char* key, const QString& caption, const QStringList& values, const QStringList& names) {
    QComboBox* combo = comboBox(key, names, names.size() > 9 ? 8 : 0);
    combo->setFocusPolicy(Qt::TabFocus);
    connect(combo, &QComboBox::activated, this,
            [=, this](int item) { Q_EMIT edited(key, values[item].toStdString()); });
    add(key, caption, combo,
        [=](const std::string& text) { combo->setCurrentIndex(static_cast<int>(values.indexOf(qs(text)))); });
}

void KeyBar::addFormat(const char* key, const QString& caption, SavedTexts& layouts) {
    auto* picker = new FormatPicker(key, layouts);
    connect(picker, &FormatPicker::picked, this,
            [this, key](const Format& format) { Q_EMIT edited(key, format.name()); });
    connect(picker, &FormatPicker::refused, this, &KeyBar::refused);
    add(key, caption, picker, [picker](const std::string& text) {
        picker->setEditText(qs(text));
        picker->lineEdit()->setCursorPosition(0);
    });
}

void KeyBar::present(const SceneKeys& keys, bool canReset) {
    for (const auto& [key, field] : fields_) {
        field.frame->setVisible(keys.contains(key));
        if (keys.contains(key)) field.show(keys.at(key));
    }
    reset_->setVisible(canReset);
}

}  // namespace tilescope::ui
