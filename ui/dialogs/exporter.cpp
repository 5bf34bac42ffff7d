#include "ui/dialogs/exporter.h"

#include "core/formats/writers.h"
#include "ui/dialogs/server_dialog.h"
#include "ui/support/text.h"

namespace tilescope::ui {

Exporter::Exporter(QWidget* parent, Machine& machine, Say say)
    : parent_(parent), machine_(machine), say_(std::move(say)), writing_(tr("Exporting")) {}

void Exporter::askForTensors(const QString& stem, bool several, const requests::Export::What& what) {
    QStringList filters{tr("HDF5, with the layout (*.h5)"), tr("safetensors, with the layout (*.safetensors)"),
                        tr("NumPy archive (*.npz)")};
    if (several) {
        filters << tr("Folder of NumPy files (*)");
    } else {
        filters.prepend(tr("NumPy (*.npy)"));
        filters << tr("Raw bytes (*.bin)") << tr("Text table (*.csv)");
    }
    // The stem comes from a file, and must lead nowhere else.
    ask({tr("Export"), QString(stem).replace('/', '_'), filters}, several, what);
}

void Exporter::askForReport(const requests::Export::What& what) {
    ask({tr("Export Report"), "report", {tr("HTML page (*.html)"), tr("CSV table (*.csv)")}}, false, what);
}

void Exporter::ask(const SaveOffer& offer, bool mayBeFolder, const requests::Export::What& what) {
    const auto writeTo = [=, this](const std::optional<FileStamp>& download) {
        return [=, this](const Path& path) {
            write({what, mayBeFolder && findWriter(path) == nullptr ? path / "" : path, download});
        };
    };
    if (machine_.isLocal()) return askToSave(parent_, offer, writeTo(std::nullopt));
    auto* dialog = new ServerDialog(parent_, machine_, offer.title, ServerDialog::Mode::Save, writeTo(std::nullopt));
    dialog->offer(offer, [=, this] { askToSave(parent_, offer, writeTo(FileStamp())); });
    dialog->open();
}

void Exporter::write(const requests::Export& request) {
    using enum MessageBar::Tone;
    if (busy()) return say_(tr("An export is still running. Wait for it, or cancel it."), Bad);
    const bool isThere = !machine_.isLocal() && !request.download;
    const QString path = pathText(request.path);
    writing_.ask(
        machine_.session(), request,
        [=, this](const Exported& exported) {
            QStringList lines{isThere ? tr("Wrote %1 on %2.").arg(path, machine_.name()) : tr("Wrote %1.").arg(path)};
            lines << warningLines(exported.warnings);
            say_(lines.join('\n'), exported.warnings.empty() ? Good : Caution);
        },
        [=, this](const Failure& failure) {
            say_(failure.isLinkLost && isThere
                     ? tr("The connection was lost, so %1 may not have been written.").arg(path)
                     : tr("Nothing was written. %1").arg(failure.text),
                 Bad);
        });
}

}  // namespace tilescope::ui
