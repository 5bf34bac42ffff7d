#include "ui/support/file_dialogs.h"

#include <QCoreApplication>
#include <QFileDialog>

#include "core/formats/writers.h"
#include "ui/support/text.h"

namespace tilescope::ui {
namespace {

QString extensionOf(const QString& filter) {
    return filter.section("*.", 1).remove(')');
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
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, [dialog, stem](const QString& filter) {
        dialog->setDefaultSuffix(extensionOf(filter));
        if (dialog->defaultSuffix().isEmpty()) dialog->selectFile(stem + "-npy");
    });
    dialog->open();
}

void askToExportTensors(QWidget* parent, const QString& stem, bool several, const PathChosen& chosen) {
    QStringList filters{QFileDialog::tr("HDF5, with the layout (*.h5)"),
                        QFileDialog::tr("safetensors, with the layout (*.safetensors)"),
                        QFileDialog::tr("NumPy archive (*.npz)")};
    if (several) {
        filters << QFileDialog::tr("Folder of NumPy files (*)");
    } else {
        filters.prepend(QFileDialog::tr("NumPy (*.npy)"));
        filters << QFileDialog::tr("Raw bytes (*.bin)") << QFileDialog::tr("Text table (*.csv)");
    }
    askToSave(parent, QFileDialog::tr("Export"), stem, filters, [several, chosen](const Path& path) {
        chosen(several && findWriter(path) == nullptr ? path / "" : path);
    });
}

void askToOpen(QWidget* parent, const QString& title, bool folder, const PathChosen& chosen) {
    QFileDialog* dialog = makeDialog(parent, title, chosen);
    dialog->setFileMode(folder ? QFileDialog::Directory : QFileDialog::ExistingFiles);
    dialog->open();
}

void askToSaveReport(QWidget* parent, const std::function<void(const Path&)>& chosen) {
    askToSave(parent, QCoreApplication::translate("Controls", "Export Report"), "report",
              {QCoreApplication::translate("Controls", "HTML page (*.html)"),
               QCoreApplication::translate("Controls", "CSV table (*.csv)")},
              chosen);
}

}  // namespace tilescope::ui
