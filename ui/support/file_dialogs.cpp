#include "ui/support/file_dialogs.h"

#include <QFileDialog>

#include "ui/support/text.h"

namespace tilescope::ui {
namespace {

QString extensionOf(const QString& filter) {
    return filter.section("*.", 1).chopped(1);
}

QFileDialog* makeDialog(QWidget* parent, const QString& title, const PathChosen& chosen) {
    auto* dialog = new QFileDialog(parent, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::filesSelected, parent, [chosen](const QStringList& files) {
        for (const QString& file : files) chosen(toPath(file));
    });
    return dialog;
}

}  // namespace

void askToSave(QWidget* parent, const QString& title, const QString& stem, const QStringList& filters,
               const PathChosen& chosen) {
    QFileDialog* dialog = makeDialog(parent, title, chosen);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters(filters);
    dialog->setDefaultSuffix(extensionOf(filters.front()));
    dialog->selectFile(stem + "." + dialog->defaultSuffix());
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog,
                     [dialog](const QString& filter) { dialog->setDefaultSuffix(extensionOf(filter)); });
    dialog->open();
}

QStringList tensorFilters() {
    return {QFileDialog::tr("NumPy (*.npy)"), QFileDialog::tr("HDF5, with the layout (*.h5)"),
            QFileDialog::tr("Raw bytes (*.bin)")};
}

void askToOpen(QWidget* parent, const QString& title, bool folder, const PathChosen& chosen) {
    QFileDialog* dialog = makeDialog(parent, title, chosen);
    dialog->setFileMode(folder ? QFileDialog::Directory : QFileDialog::ExistingFiles);
    dialog->open();
}

}  // namespace tilescope::ui
