#pragma once

#include "core/convert/target.h"
#include "core/io/reading.h"
#include "ui/panels/format_picker.h"
#include "ui/panels/number_menu.h"
#include "ui/state/workspace.h"

namespace tilescope::ui {

/// What the source is to become.
class TargetBar : public QWidget {
    Q_OBJECT

public:
    TargetBar(Workspace& workspace, SavedTexts& layouts);

    void setFormat(const Format& format);
    /// Disables the targets that this source cannot take.
    void present(const std::optional<Reading>& source, bool canExport);

signals:

    void refused(const QString& reason);
    void exportAsked();

private:
    Workspace& workspace_;
    FormatPicker* layout_;
    NumberMenu* numbers_;
    QComboBox* cast_;
    QPushButton* export_;
};

}  // namespace tilescope::ui
