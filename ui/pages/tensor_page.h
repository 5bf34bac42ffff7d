#pragma once

#include <QScrollArea>

#include "core/layout/code.h"
#include "ui/heatmap/heatmap.h"
#include "ui/heatmap/view_bar.h"
#include "ui/pages/picture_page.h"
#include "ui/panels/colour_panel.h"
#include "ui/panels/region_panel.h"
#include "ui/panels/search_bar.h"
#include "ui/panels/view_line.h"
#include "ui/plots/line_plot.h"
#include "ui/plots/reduction_plot.h"
#include "ui/state/workspace.h"
#include "ui/support/file_watcher.h"
#include "ui/support/message_bar.h"

namespace tilescope::ui {

/// What the pages that show tensors have in common: heatmaps under one cursor, a side panel, search, a line plot,
/// and loading that waits until the page is seen and starts again when a file changes.
class TensorPage : public PicturePage {
    Q_OBJECT

public:
    Cursor& cursor() { return cursor_; }
    ViewBar& activeViewBar() const { return *viewBars_.at(&activeHeatmap().view()); }
    ColourPanel& colours() const { return *colours_; }
    SearchBar& search() const { return *search_; }
    QString problem() const override { return problem_.isEmpty() ? PicturePage::problem() : problem_; }
    void togglePlayback() override { activeViewBar().togglePlayback(); }

    void reload();
    void applyPreferences();
    /// The region as text, or else the readout.
    void copy();
    /// Of the active side's layout before any view, or of the other side's if that one is plain.
    void copyCode(CodeLanguage language);
    /// Narrows the view to the region.
    void keepRegion();
    /// Of the active side.
    virtual ViewLine& viewLine() const = 0;
    /// Closes the search, else drops the region, else the pin.
    void escape();
    /// Loading has ended with nothing to draw.
    bool isBlank() const { return isBlank_; }
    /// Buttons for a page that is blank.
    void offer(const QList<QAction*>& steps) { heatmaps_.front()->setNextSteps(steps); }
    /// Half a window has room for the pictures only.
    void setNarrow(bool narrow);

signals:
    void readingRemembered();

protected:
    TensorPage(Page page, Workspace& workspace, Preferences& preferences);

    /// Starts to load what the workspace has chosen.
    virtual void load() = 0;
    virtual std::vector<Side> sides() const = 0;
    /// The side whose bytes the active heatmap shows.
    virtual size_t activeSide() const = 0;
    /// Adds a slice to the views.
    virtual void keepOnly(const Box& logical) = 0;
    /// Hides the controls that have no room or no use.
    virtual void arrangeBars() = 0;
    virtual std::vector<Heatmap*> lineHeatmaps() const { return {&activeHeatmap()}; }
    virtual std::optional<Tolerance> tolerance() const { return std::nullopt; }
    /// That the sides make, if they do.
    virtual Held<Pair> pair() const { return {}; }
    /// Actual − expected, on a page that has both.
    virtual std::optional<Content> errors() const { return std::nullopt; }
    /// What else the readout says of an element.
    virtual QString remarkOn(const Index& /*element*/) const { return {}; }

    Heatmap* addHeatmap(const char* name, ViewState& view);
    ViewBar* addViewBar(const char* name, ViewState& view);
    /// `bar` and `views` go on top, `panes` in the middle, and `facts` under the colours in the side panel.
    void assemble(QWidget* bar, QWidget* views, QLayout* panes, QWidget* footer, const std::vector<QWidget*>& facts);
    /// To call once a load has ended, well or badly, with the files that it looked at.
    void loaded(const FileStamps& files, const Warnings& warnings, const Problem& problem);
    /// Remembers how a raw file is read, or else applies what was remembered. True if it is opened again for that.
    bool recall(const SourceFacts& source);
    bool isNarrow() const { return isNarrow_; }
    void showWarnings(const Warnings& warnings);
    /// Points a view at a tensor. A cursor that is outside the new shape is dropped.
    void showLayout(ViewState& view, const Layout& layout, SpaceKind usualKind, int panes);
    /// Brings the readout, the region and the line plot up to date.
    void refreshDetails();
    void showEvent(QShowEvent* event) override;

    Workspace& workspace() const { return workspace_; }
    Preferences& preferences() const { return preferences_; }

private:
    void refreshReadout();
    void refreshReduction();
    void restore(const Document& other, bool reopens);
    std::optional<Box> regionBox() const;

    Page page_;
    std::optional<Index> earlierPin_;
    Workspace& workspace_;
    Preferences& preferences_;
    Cursor cursor_;
    std::vector<Heatmap*> heatmaps_;

    std::map<const ViewState*, ViewBar*> viewBars_;
    MessageBar* warnings_;

    SearchBar* search_;
    ColourPanel* colours_;
    RegionPanel* region_;
    QPushButton* keep_;
    LinePlot* line_;
    ReductionPlot* reduction_;
    std::optional<LineMode> reduced_;  ///< What that shows of the present tensor.
    QComboBox* lineMode_;
    QScrollArea* sidePanel_;

    QString problem_;
    SourceName shown_;
    bool stale_ = true;
    bool isBlank_ = false;
    bool isNarrow_ = false;
    QTimer details_;
    FileWatcher watcher_;
    JobSlot probing_;
    JobSlot copying_;
};

}  // namespace tilescope::ui
