#pragma once

#include "ui/img2col/convolution_view.h"
#include "ui/img2col/geometry_panel.h"
#include "ui/pages/picture_page.h"
#include "ui/state/workspace.h"
#include "ui/support/file_watcher.h"
#include "ui/support/text.h"

namespace tilescope::ui {

/// A convolution as a matrix product, on a built-in input or on the selected tensor.
class Img2colPage : public PicturePage {
    Q_OBJECT

public:
    /// `openTensors` lists what could serve as a filter.
    Img2colPage(Workspace& workspace, std::function<std::vector<SourceName>()> openTensors);

    QString problem() const override { return problem_.empty() ? PicturePage::problem() : qs(problem_.text()); }
    QString commandLine() const override;
    void togglePlayback() override { view_->player()->togglePlayback(); }
    bool isAnimated() const override { return convolution_.has_value(); }
    void useSelectedTensor();
    void askToExport();

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// The first items of the two lists. Presets and open tensors follow.
    enum InputItem : uint8_t { kSelected, kTiny, kImage, kVolume, kFirstPreset };
    enum FilterItem : uint8_t { kNoFilter, kBuiltIn, kFirstOpen };

    void exportAnimation(const Path& path) override;
    void chooseInput();
    void typeShape(const QString& text);
    void listFilters();
    void load();
    /// With `mayFallBack`, an input that does not do gives way to the tiny image.
    void open(const requests::OpenOperands& request, bool mayFallBack, const QString& remark);
    void take(ConvolutionOperands operands, bool isFile, QStringList remarks);
    void present(const std::optional<Convolved>& convolution, const Problem& problem);
    void rebuild();

    Workspace& workspace_;
    std::function<std::vector<SourceName>()> openTensors_;
    std::vector<SourceName> filters_;
    bool inputWasChosen_ = false;
    ConvolutionOperands loaded_;
    bool inputIsFile_ = false;
    std::optional<Shape> typedShape_;  ///< In place of a built-in input's.
    bool isFallback_ = false;          ///< The options are those of the tiny image, which nobody chose.
    Img2colOptions options_;
    std::optional<Convolved> convolution_;
    Problem problem_;
    ConvolutionView* view_;
    MessageBar* warnings_;
    QComboBox* input_;
    QComboBox* filter_;
    QLineEdit* shape_;
    QSpinBox* groups_;
    GeometryPanel* geometry_;
    QLabel* summary_;
    QPushButton* export_;
    FileWatcher watcher_;
    JobSlot loading_;
    JobSlot convolving_;
};

}  // namespace tilescope::ui
