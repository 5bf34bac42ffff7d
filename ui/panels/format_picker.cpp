#include "ui/panels/format_picker.h"

#include <QAbstractItemView>
#include <QLineEdit>
#include <QStandardItemModel>

#include "core/base/error.h"
#include "core/number/dtype.h"
#include "ui/support/text.h"

namespace tilescope::ui {

FormatPicker::FormatPicker(const char* name) {
    setObjectName(name);
    setEditable(true);
    setInsertPolicy(NoInsert);
    setCompleter(nullptr);  // Completion would change the case of a tag, which carries meaning.
    for (const Format& format : Format::all()) addItem(qs(format.name()));
    setMaxVisibleItems(count());
    setFixedWidth(fontMetrics().horizontalAdvance("FRACTAL_Z_C04") + 32);
    view()->setMinimumWidth(view()->sizeHintForColumn(0) + 24);
    connect(this, &QComboBox::textActivated, this, &FormatPicker::take);
    connect(lineEdit(), &QLineEdit::editingFinished, this, [this] {
        if (lineEdit()->isModified()) take(currentText());
    });
}

void FormatPicker::present(const Format& format) {
    if (hasFocus() && lineEdit()->isModified()) return;
    setCurrentIndex(findText(qs(format.name())));
    setEditText(qs(format.name()));
    lineEdit()->setCursorPosition(0);
}

void FormatPicker::restrict(const std::function<QString(const Format&)>& reason) {
    for (int row = 0; row < count(); ++row) {
        const QString why = reason(Format::all()[row]);
        QStandardItem* item = qobject_cast<QStandardItemModel*>(model())->item(row);
        item->setEnabled(why.isEmpty());
        item->setToolTip(plainToolTip(why));
    }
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
