#pragma once

#include <QComboBox>

#include "core/layout/format.h"

namespace tilescope::ui {

/// Lists the catalogue, and takes any name or oneDNN tag that is typed.
class FormatPicker : public QComboBox {
    Q_OBJECT

public:
    explicit FormatPicker(const char* name);

    void present(const Format& format);
    /// Disables each format for which `reason` gives one, and shows that as its tooltip.
    void restrict(const std::function<QString(const Format&)>& reason);

signals:
    void picked(const tilescope::Format& format);
    void refused(const QString& reason);

private:
    void take(const QString& text);
};

/// The names of all number types.
QStringList typeNames();

}  // namespace tilescope::ui
