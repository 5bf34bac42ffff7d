#pragma once

#include "ui/figure/stage.h"
#include "ui/learn/flight.h"
#include "ui/learn/memory_strip.h"

namespace tilescope::ui {

/// A small tensor before and after a conversion, over its strip of memory, with the way from the one to the other.
class LayoutStage : public Stage {
    Q_OBJECT

public:
    explicit LayoutStage(const SessionPtr& session);

    void present(const std::shared_ptr<const LayoutScene>& scene, bool conceals);
    Player* player() const override { return player_; }
    /// That is under way, or has just ended.
    Phase phase() const;

private:
    void showLabels();
    void showProgress();
    void describeCursor();

    std::shared_ptr<const LayoutScene> scene_;
    bool conceals_ = false;
    ViewState sourceView_;
    ViewState storedView_;
    Cursor cursor_;
    Heatmap* source_;
    Heatmap* stored_;
    Flight* flight_;
    MemoryStrip* memory_;
    Player* player_;
};

}  // namespace tilescope::ui
