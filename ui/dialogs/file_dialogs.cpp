#include "ui/dialogs/file_dialogs.h"

#include <QFileDialog>

#include "ui/dialogs/server_dialog.h"
#include "ui/support/text.h"

namespace tilescope::ui {
namespace {

QFileDialog* makeDialog(QWidget* parent, const QString& title, const PathChosen& chosen) {
    auto* dialog = new QFileDialog(parent, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::filesSelected, parent, [chosen](const QStringList& files) {
        for (const QString& file : files) chosen(toPath(file));
    });
    return dialog;
}

}  // namespace

void askToSave(QWidget* parent, const SaveOffer& offer, const PathChosen& chosen) {
    QFileDialog* dialog = makeDialog(parent, offer.title, chosen);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters(offer.filters);
    dialog->setDefaultSuffix(SaveOffer::extensionOf(offer.filters.front()));
    dialog->selectFile(offer.nameFor(offer.filters.front()));
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, [dialog, offer](const QString& filter) {
        dialog->setDefaultSuffix(SaveOffer::extensionOf(filter));
        if (dialog->defaultSuffix().isEmpty()) dialog->selectFile(offer.nameFor(filter));
    });
    dialog->open();
}

void askToOpen(QWidget* parent, Machine& machine, const QString& title, bool folder, const PathChosen& chosen) {
    if (!machine.isLocal())
        return (new ServerDialog(parent, machine, title, folder ? ServerDialog::Mode::Folder : ServerDialog::Mode::File,
                                 chosen))
            ->open();
    QFileDialog* dialog = makeDialog(parent, title, chosen);
    dialog->setFileMode(folder ? QFileDialog::Directory : QFileDialog::ExistingFiles);
    dialog->open();
}

}  // namespace tilescope::ui
