#pragma once

#include <QLineEdit>
#include <QPushButton>
#include <map>

#include "core/layout/layout.h"

namespace tilescope::ui {

/// A button that shows a layout's C0 and opens fields for its other numbers: M0, groups and bytes to skip.
class NumberMenu : public QPushButton {
    Q_OBJECT

public:
    explicit NumberMenu(const char* name);

    /// Only the numbers that are set here can be edited.
    void present(const TileChoice& tiles, std::optional<int64_t> skip);

signals:
    /// `option` is "c0", "m0", "groups" or "skip". None asks for the default.
    void edited(const std::string& option, std::optional<int64_t> value);

private:
    std::map<std::string, QLineEdit*> fields_;
};

/// The member of `tiles` that NumberMenu calls `option`.
std::optional<int64_t>& tileNumber(TileChoice& tiles, const std::string& option);

}  // namespace tilescope::ui
