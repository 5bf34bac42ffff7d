#pragma once

#include "core/base/error.h"
#include "core/file/file_bytes.h"
#include "ui/dialogs/exporter.h"
#include "ui/figure/publisher.h"
#include "ui/support/message_bar.h"

namespace tilescope::ui {

/// What the main window needs of any page.
class PicturePage : public QWidget {
    Q_OBJECT

public:
    /// The one that the user last turned to, else the first that is shown.
    Heatmap& activeHeatmap() const;
    std::vector<Heatmap*> shownHeatmaps() const;
    const QStringList& readout() const { return readout_; }
    bool isExporting() const { return exporter_.busy() || publisher_.busy(); }
    Publisher& publisher() { return publisher_; }
    void say(const QString& text, MessageBar::Tone tone) { notice_->say(text, tone); }

    /// Why there is no picture, if something is wrong.
    virtual QString problem() const;
    /// Empty if no command does what the page shows.
    virtual QString commandLine() const { return {}; }
    virtual void togglePlayback() = 0;
    virtual bool isAnimated() const { return false; }
    /// What an exported figure says above its pictures.
    virtual Paragraphs heading() const { return {}; }
    /// As its name says: PNG, SVG, PDF, or the animation as a GIF.
    void exportFigure(const Path& path);

    /// A page takes the room that it gets. Saying otherwise makes Qt wrap every page's text anew when any label
    /// changes.
    bool hasHeightForWidth() const override { return false; }

signals:
    void readoutChanged();
    void stateChanged();

protected:
    explicit PicturePage(Machine& machine);

    virtual void exportAnimation(const Path& /*path*/) {}
    MessageBar* notice() const { return notice_; }
    void setReadout(const QStringList& lines);
    Exporter& exporter() { return exporter_; }

private:
    MessageBar* notice_;
    QStringList readout_;
    Exporter exporter_;
    Publisher publisher_;
};

}  // namespace tilescope::ui
