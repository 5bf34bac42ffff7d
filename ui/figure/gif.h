#pragma once

#include <QImage>
#include <chrono>
#include <memory>

struct GifFileType;

namespace tilescope::ui {

/// An endless animation in memory. Each frame holds only the part that has changed, in colours of its own.
class Gif {
public:
    Gif() = default;
    Gif(const Gif&) = delete;
    Gif& operator=(const Gif&) = delete;
    ~Gif();

    /// It is cut or padded to the size of the first.
    void add(const QImage& frame, std::chrono::milliseconds duration);
    const std::string& finish();

private:
    void start(QSize size);

    std::string bytes_;
    GifFileType* file_ = nullptr;
    QImage previous_;
};

}  // namespace tilescope::ui
