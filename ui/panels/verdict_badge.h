#pragma once

#include <QLabel>
#include <optional>

namespace tilescope::ui {

class VerdictBadge : public QLabel {
    Q_OBJECT

public:
    explicit VerdictBadge(const char* name);
    /// None while there is no verdict yet.
    void setVerdict(std::optional<bool> passes);
    const std::optional<bool>& verdict() const { return passes_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::optional<bool> passes_;
};

}  // namespace tilescope::ui
