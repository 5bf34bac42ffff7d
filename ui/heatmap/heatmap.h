#pragma once

#include <QWidget>

#include "core/compare/kernel_tiles.h"
#include "ui/heatmap/cell_painter.h"
#include "ui/heatmap/cursor_painter.h"
#include "ui/heatmap/heatmap_plot.h"
#include "ui/state/cursor.h"
#include "ui/support/figure_part.h"

namespace tilescope::ui {

/// One picture of a tensor, with its title, axes and legend.
class Heatmap final : public QWidget, public FigurePart {
    Q_OBJECT

public:
    Heatmap(const char* name, SessionPtr session, ViewState& view, Cursor& cursor);

    void setTitle(const QString& title, const QString& detail);
    void setContent(std::optional<Content> content);
    /// The old picture stays until the new one has come, which saves an animation one frame in two.
    void changeContent(Content content);
    /// Shows words in place of a picture.
    void setMessage(const QString& message);
    /// Buttons under the message.
    void setNextSteps(const QList<QAction*>& steps);
    void setColouring(const std::optional<Colouring>& colouring);
    /// Draws what another heatmap of the same view has, until called with none.
    void standInFor(const Heatmap* other);

    void setHighlights(const std::vector<Highlight>& highlights);
    /// Draws their grid, and with `marks` the verdict on each. Null for none.
    void setKernelTiles(std::shared_ptr<const KernelTiles> tiles, bool marks);
    /// Labels each element by this, in place of its value.
    void setLabeller(CellPainter::Labeller labeller, qsizetype longest);
    /// These and the cursor keep their labels when the cells are too small for all.
    void setTagged(std::vector<Index> elements) { tagged_ = std::move(elements); }
    void showLegend(bool shown);
    /// Pans a cell into view.
    void reveal(Point point) { view_.setZoom(viewport().showing(point)); }
    void applyTheme();
    void rest() { renderer_.rest(); }

    /// The later the user turned to it, the larger.
    int lastActivation() const { return lastActivation_; }
    /// The room for the cells.
    QRect pictureArea() const;
    ViewState& view() const { return view_; }
    Cursor& pageCursor() const { return cursor_; }
    const QString& title() const { return title_; }
    /// Null while there is nothing to draw.
    FieldPtr field();
    const Renderer& renderer() const { return renderer_; }
    const CellPainter& cellPainter() const { return cells_; }
    /// Asks for what is in view, and tells whether that has come.
    bool isDrawn();
    bool fitsVectors() const;
    void drawInFigure(QPainter& painter) override;
    /// The message that is shown, if any.
    QString message() const;
    Viewport viewport() const;
    /// Both keep the pinned cell, or else the middle, where it is.
    void zoomBy(double factor);
    void zoomToValues();

signals:
    /// The user has turned to this heatmap.
    void activated();
    void pictureChanged();
    void menuAsked(QPoint onScreen);

protected:
    void changeEvent(QEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void prepareFrame();
    void followPin();
    void drawOverlay(QPainter& painter) const;
    void drawSurround(QPainter& painter) const;
    const Heatmap& shown() const { return standIn_ != nullptr ? *standIn_ : *this; }

    ViewState& view_;
    Cursor& cursor_;
    QString title_;
    QString detail_;
    QString message_;
    std::optional<Content> content_;
    FieldPtr field_;
    const Heatmap* standIn_ = nullptr;
    std::vector<Highlight> highlights_;
    std::shared_ptr<const KernelTiles> tiles_;
    bool marksTiles_ = false;
    std::vector<Index> tagged_;
    bool showsLegend_ = true;
    bool isInFigure_ = false;
    QWidget* nextSteps_ = nullptr;
    int lastActivation_ = 0;
    Renderer renderer_;
    CellPainter cells_;
    HeatmapPlot plot_;
};

}  // namespace tilescope::ui
