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
    void togglePlayback() override { view_->sweep().togglePlayback(); }
    void useSelectedTensor();
    void askToExport();

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// The first items of the two lists. Presets and open tensors follow.
    enum InputItem : uint8_t { kSelected, kImage, kVolume, kFirstPreset };
    enum FilterItem : uint8_t { kNoFilter, kBuiltIn, kFirstOpen };

    struct Loaded {
        FileStamps files;
        std::vector<Source> sources;  ///< The input's first, if it has one.
        bool inputIsFile = false;
        std::optional<Tensor> input;
        std::optional<Tensor> filter;
        std::optional<Colouring> colouring;
        QStringList warnings;
        Problem problem;
    };
    struct Request {
        std::optional<Shape> sample;
        SourceName input;
        std::optional<SourceName> filter;
        bool mayFallBack;  ///< To the built-in image, if the user never asked for the selected tensor.
    };
    static Loaded open(const Request& request, const OptionBook& book, const Task& task);

    void chooseInput();
    void listFilters();
    void load();
    void rebuild();

    Workspace& workspace_;
    std::function<std::vector<SourceName>()> openTensors_;
    std::vector<SourceName> filters_;
    bool inputWasChosen_ = false;
    Loaded loaded_;
    Img2colOptions options_;
    std::shared_ptr<const Convolution> convolution_;
    Problem problem_;
    ConvolutionView* view_;
    MessageBar* warnings_;
    QComboBox* input_;
    QComboBox* filter_;
    GeometryPanel* geometry_;
    QLabel* summary_;
    QPushButton* export_;
    FileWatcher watcher_;
    JobSlot loading_;
    JobSlot summarizing_;
};

}  // namespace tilescope::ui
