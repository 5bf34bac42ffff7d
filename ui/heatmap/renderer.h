#pragma once

#include <QImage>
#include <QObject>

#include "core/session/pictures.h"
#include "core/view/picture.h"
#include "ui/support/jobs.h"

namespace tilescope::ui {

/// A raster with its colours, ready to draw.
struct Rendering {
    std::shared_ptr<const Raster> raster;  ///< Null in one that is resting.
    Colouring colouring;
    Argb background = 0;
    Picture picture;

    /// Borrows the picture's pixels.
    QImage image() const;
    /// The same on another background.
    std::shared_ptr<const Rendering> on(Argb other) const;
};
using FieldPtr = std::shared_ptr<const Field>;
using RenderingPtr = std::shared_ptr<const Rendering>;

/// Keeps a picture of the wanted part of a plane coming, off the interface thread. Frames draw whatever it has.
class Renderer : public QObject {
    Q_OBJECT

public:
    explicit Renderer(SessionPtr session);

    void setPlane(const FieldPtr& field, const Plane& plane);
    /// Without one, the colours follow what has been read so far.
    void setColouring(const std::optional<Colouring>& colouring);
    void setBackground(Argb background);
    /// `needed` must be drawn. If that takes reading, `roomy` is read, so that a short pan needs none.
    void want(const Grid& needed, const Grid& roomy);

    /// Of a large plane it keeps only the picture, and reads again when it is next wanted.
    void rest();

    const RenderingPtr& detail() const { return detail_; }
    /// Of the whole plane, to fill in around the detail.
    const RenderingPtr& backdrop() const { return backdrop_; }
    const SessionPtr& session() const { return session_; }
    const QString& error() const { return error_; }
    bool complete() const { return !reading_.busy() && !painting_.busy(); }

signals:
    void changed();

private:
    using RasterPtr = std::shared_ptr<const Raster>;
    void read();
    void show(Raster raster);
    void repaint();

    SessionPtr session_;
    FieldPtr field_;
    Plane plane_;
    std::optional<Colouring> colouring_;
    Argb background_ = 0;
    Grid needed_;
    Grid roomy_;
    Held<Raster> overview_;
    RasterPtr newest_;
    RenderingPtr detail_;
    RenderingPtr backdrop_;
    QString error_;
    JobSlot reading_;
    JobSlot painting_;
};

}  // namespace tilescope::ui
