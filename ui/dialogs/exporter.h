#pragma once

#include <QCoreApplication>

#include "core/session/exports.h"
#include "ui/dialogs/file_dialogs.h"
#include "ui/support/jobs.h"
#include "ui/support/message_bar.h"

namespace tilescope::ui {

/// Asks where an export goes, has it written, and says how that went.
class Exporter {
    Q_DECLARE_TR_FUNCTIONS(Exporter)

public:
    using Say = std::function<void(const QString&, MessageBar::Tone)>;

    Exporter(QWidget* parent, Machine& machine, Say say);

    /// Offers the formats that hold one tensor, or those that hold several.
    void askForTensors(const QString& stem, bool several, const requests::Export::What& what);
    void askForReport(const requests::Export::What& what);
    bool busy() const { return writing_.busy(); }

private:
    void ask(const SaveOffer& offer, bool mayBeFolder, const requests::Export::What& what);
    void write(const requests::Export& request);

    QWidget* parent_;
    Machine& machine_;
    Say say_;
    JobSlot writing_;
};

}  // namespace tilescope::ui
