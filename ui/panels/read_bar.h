#pragma once

#include <QLabel>

#include "core/io/reading.h"
#include "ui/panels/format_picker.h"
#include "ui/panels/number_menu.h"

namespace tilescope::ui {

/// How the source is read. It shows what is in force, and any edit becomes a read option.
class ReadBar : public QWidget {
    Q_OBJECT

public:
    explicit ReadBar(SavedTexts& layouts);

    /// Without a reading it shows what has been said so far.
    void present(const std::optional<Source>& source, const std::optional<Reading>& reading);

signals:
    void edited(const tilescope::ReadOptions& options);
    void refused(const QString& reason);

private:
    void change(const std::function<void(ReadOptions&)>& edit);
    void setShape(ReadOptions& options, const QString& text) const;

    std::optional<Source> source_;
    std::optional<Reading> reading_;
    ReadOptions options_;
    QComboBox* type_;
    FormatPicker* layout_;
    QLineEdit* shape_;
    QComboBox* origin_;
    QLabel* originCaption_;
    NumberMenu* numbers_;
    QPushButton* reset_;
};

}  // namespace tilescope::ui
