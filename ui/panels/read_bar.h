#pragma once

#include <QLabel>

#include "core/session/tensors.h"
#include "ui/panels/format_picker.h"
#include "ui/panels/number_menu.h"
#include "ui/support/jobs.h"

namespace tilescope::ui {

/// How the source is read. It shows what is in force, and any edit becomes a read option.
class ReadBar : public QWidget {
    Q_OBJECT

public:
    ReadBar(SessionPtr session, SavedTexts& layouts);

    /// Without a reading it shows what has been said so far.
    void present(const std::optional<SourceFacts>& source, const std::optional<Reading>& reading);

signals:
    void edited(const tilescope::ReadOptions& options);
    void refused(const QString& reason);

private:
    void change(const std::function<void(ReadOptions&)>& edit);
    ReadOptions inForce() const;
    void setShape(const QString& text);

    SessionPtr session_;
    std::optional<SourceFacts> source_;
    std::optional<Reading> reading_;
    ReadOptions options_;
    QComboBox* type_;
    FormatPicker* layout_;
    QLineEdit* shape_;
    QComboBox* origin_;
    QLabel* originCaption_;
    NumberMenu* numbers_;
    QPushButton* reset_;
    JobSlot trying_;
};

}  // namespace tilescope::ui
