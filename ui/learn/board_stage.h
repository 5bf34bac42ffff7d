#pragma once

#include <QGridLayout>

#include "core/lesson/board_scene.h"
#include "ui/figure/stage.h"

namespace tilescope::ui {

/// Steps through a Board, with a heatmap for each of its panels.
class BoardStage : public Stage {
    Q_OBJECT

public:
    explicit BoardStage(const SessionPtr& session);

    void present(const std::shared_ptr<const BoardScene>& scene, bool conceals);
    Player* player() const override { return player_; }

private:
    struct Pane {
        ViewState view;
        Cursor cursor;
        Heatmap* map = nullptr;
    };

    void showPlace();
    void fillPane(size_t number);
    void arrangePanes();
    void takeClick(size_t panel);
    void describe(size_t panel);

    std::shared_ptr<const BoardScene> scene_;
    bool conceals_ = false;
    BoardPlace place_;
    Board board_;
    std::array<Pane, 6> panes_;
    std::array<Caption*, 3> ways_{};
    QGridLayout* grid_;
    Caption* caption_;
    Player* player_;
};

}  // namespace tilescope::ui
