#pragma once

#include "ui/figure/figure.h"
#include "ui/support/player.h"

namespace tilescope::ui {

/// Pictures that belong together, and perhaps move. One works as well off screen, where exports are made.
class Stage : public QWidget {
    Q_OBJECT

public:
    /// Null if nothing moves.
    virtual Player* player() const { return nullptr; }
    /// They start as a hidden child, and a page puts them where it likes.
    virtual QWidget* controls() const { return player(); }
    virtual Paragraphs heading() const { return {}; }
    /// Whether all that it shows has arrived. Throws if some of it cannot.
    bool isDrawn() const;
    /// Gives a stage that has no parent its size, and lets it draw unseen.
    static void goOffScreen(QWidget& widget, QSize size);

signals:
    /// Pictures have come or gone.
    void stateChanged();
    void readoutChanged(const QStringList& lines);
    /// A click on padding gives no index.
    void answered(const std::optional<tilescope::Index>& answer);

protected:
    Stage() { fillWith(this, QPalette::AlternateBase); }
    /// May throw too.
    virtual bool isBusy() const { return false; }
};

}  // namespace tilescope::ui
