#include "ui/panels/format_picker.h"

#include <QAbstractItemView>
#include <QLineEdit>
#include <QStandardItemModel>

#include "core/base/error.h"
#include "core/number/dtype.h"
#include "ui/panels/saved_menu.h"
#include "ui/support/text.h"

namespace tilescope::ui {

FormatPicker::FormatPicker(const char* name, SavedTexts& saved) : saved_(saved) {
    setObjectName(name);
    setEditable(true);
    setInsertPolicy(NoInsert);
    setCompleter(nullptr);  // Completion would change the case of a tag, which carries meaning.
    refill();
    setFixedWidth(fontMetrics().horizontalAdvance("FRACTAL_Z_C04") + 32);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setToolTip(
        tr("Pick one, or type a pattern such as  m (n n0) -> n m n0, n0=16  or strides such as  (300,520):(528,1)"));
    auto* menu = new SavedMenu(lineEdit(), saved);
    menu->star().setVisible(false);
    connect(menu, &SavedMenu::chosen, this, &FormatPicker::take);
    // A layout that is spelt out gets the room that the bar can spare.
    connect(this, &QComboBox::editTextChanged, this, [this, menu](const QString& text) {
        const bool isOwn = text.contains(':') || text.contains("->");
        menu->star().setVisible(isOwn);
        setMaximumWidth(std::max(minimumWidth(), isOwn || !Format::find(text.toStdString())
                                                     ? fontMetrics().horizontalAdvance(text) + 64
                                                     : 0));
    });
    connect(this, &QComboBox::activated, this, [this](int row) { take(itemData(row).toString()); });
    connect(lineEdit(), &QLineEdit::editingFinished, this, [this] {
        if (lineEdit()->isModified()) take(saved_.value(currentText().trimmed(), currentText()));
    });
}

void FormatPicker::present(const Format& format) {
    if (hasFocus() && lineEdit()->isModified()) return;
    setCurrentIndex(findData(qs(format.name())));
    setEditText(qs(format.name()));
    lineEdit()->setCursorPosition(0);
}

void FormatPicker::showPopup() {
    refill();
    QComboBox::showPopup();
}

void FormatPicker::refill() {
    const QSignalBlocker quiet(this);
    const QString shown = currentText();
    const bool isTyped = lineEdit()->isModified();
    clear();
    for (const auto& [name, text] : std::as_const(saved_).asKeyValueRange()) addItem(name, text);
    for (const Format& format : Format::all()) addItem(qs(format.name()), qs(format.name()));
    for (int row = 0; row < count(); ++row) {
        QString why;
        try {
            if (reason_) why = reason_(Format::parse(itemData(row).toString().toStdString()));
        } catch (const Error& error) {
            why = error.what();
        }
        QStandardItem* item = qobject_cast<QStandardItemModel*>(model())->item(row);
        item->setEnabled(why.isEmpty());
        item->setToolTip(plainToolTip(why.isEmpty() && row < saved_.size() ? itemData(row).toString() : why));
    }
    setCurrentIndex(findData(shown));
    setEditText(shown);
    lineEdit()->setModified(isTyped);
    setMaxVisibleItems(count());
    view()->setMinimumWidth(view()->sizeHintForColumn(0) + 24);
}

void FormatPicker::take(const QString& text) {
    lineEdit()->setModified(false);
    try {
        Q_EMIT picked(Format::parse(text.toStdString()));
    } catch (const Error& error) {
        Q_EMIT refused(error.what());
    }
}

QStringList typeNames() {
    QStringList names;
    for (const DTypeTraits& traits : allDTypes()) names << qs(traits.name);
    return names;
}

}  // namespace tilescope::ui
