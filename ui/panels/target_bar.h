#pragma once

#include "core/convert/target.h"
#include "core/io/reading.h"
#include "ui/panels/format_picker.h"
#include "ui/panels/number_menu.h"

namespace tilescope::ui {

/// What the source is to become.
class TargetBar : public QWidget {
    Q_OBJECT

public:
    explicit TargetBar(SavedTexts& layouts);

    const TargetOptions& options() const { return options_; }
    void setOptions(const TargetOptions& options);
    void setFormat(const Format& format);
    /// Disables the targets that this source cannot take.
    void present(const std::optional<Reading>& source, bool canExport);

signals:
    void edited();
    void refused(const QString& reason);
    void exportAsked();

private:
    TargetOptions options_;
    FormatPicker* layout_;
    NumberMenu* numbers_;
    QComboBox* cast_;
    QPushButton* export_;
};

}  // namespace tilescope::ui
