#pragma once

#include <QComboBox>
#include <QLineEdit>

#include "core/session/pictures.h"
#include "ui/panels/side.h"
#include "ui/state/cursor.h"
#include "ui/support/jobs.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {

/// Moves the cursor to a value, an index or a byte.
class SearchBar : public QWidget {
    Q_OBJECT

public:
    enum class Mode : uint8_t { Value, Index, TensorByte, FileByte };
    /// The tensor whose values are searched, and the one whose bytes are counted; none while nothing is open.
    struct Subject {
        Side values;
        Side bytes;
    };

    SearchBar(SessionPtr session, Cursor& cursor, std::function<std::optional<Subject>()> subject);

    void open(Mode mode);
    void findNext(Direction direction);
    /// The tensor has changed, so what was found no longer holds.
    void forget();

signals:
    /// The spot asked for is padding, which only the stored view has.
    void paddingWanted(const tilescope::ui::ViewState* view, const tilescope::Index& cell);
    /// The keys can go back to the picture.
    void arrived();

private:
    Mode mode() const { return static_cast<Mode>(mode_->currentIndex()); }
    void findValue(const TensorFacts& tensor, Direction direction);
    void goToByte(const Side& side);

    SessionPtr session_;
    Cursor& cursor_;
    std::function<std::optional<Subject>()> subject_;
    QComboBox* mode_;
    QLineEdit* query_;
    QPushButton* previous_;
    QPushButton* next_;
    ElidedLabel* result_;
    bool counted_ = false;
    JobSlot finding_;
    JobSlot counting_;
};

}  // namespace tilescope::ui
