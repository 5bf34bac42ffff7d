#pragma once

#include <QComboBox>

#include "core/layout/format.h"
#include "ui/state/preferences.h"

namespace tilescope::ui {

/// Lists the saved layouts and the catalogue, and takes any layout that is typed.
class FormatPicker : public QComboBox {
    Q_OBJECT

public:
    FormatPicker(const char* name, SavedTexts& saved);

    void present(const Format& format);
    /// Disables each format for which `reason` gives one, and shows that as its tooltip.
    void restrict(std::function<QString(const Format&)> reason) {
        reason_ = std::move(reason);
        refill();
    }
    void showPopup() override;

signals:
    void picked(const tilescope::Format& format);
    void refused(const QString& reason);

private:
    void take(const QString& text);
    void refill();

    SavedTexts& saved_;
    std::function<QString(const Format&)> reason_;
};

/// The names of all number types.
QStringList typeNames();

}  // namespace tilescope::ui
