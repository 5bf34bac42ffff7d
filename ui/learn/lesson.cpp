#include "ui/learn/lesson.h"

#include <QCoreApplication>
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include "core/base/error.h"
#include "core/view/colouring.h"
#include "ui/support/theme.h"

namespace tilescope::ui {
namespace {

constexpr int64_t kMostSceneCells = 16384;

QString lessonText(const QString& english) {
    return QCoreApplication::translate("Lessons", english.toUtf8().constData());
}

template <class Enum>
Enum enumOf(const QJsonValue& value, const QStringList& names) {
    return static_cast<Enum>(std::max<qsizetype>(names.indexOf(value.toString()), 0));
}

Scene sceneOf(const QJsonObject& json) {
    const auto text = [&](const char* key, const char* otherwise = "") {
        return json[key].toString(otherwise).toStdString();
    };
    const auto number = [&](const char* key) {
        return json.contains(key) ? std::optional(json[key].toInteger()) : std::nullopt;
    };
    const auto sides = [&](const char* key) {
        return Scene::Sides{json[key][0].toString().toStdString(), json[key][1].toString().toStdString()};
    };
    const Format format = Format::parse(text("layout"));
    const Shape shape = Shape::parse(text("shape"));
    Scene scene{
        .kind = enumOf<Scene::Kind>(json["kind"], {"layout", "question", "img2col", "diff"}),
        .dtype = parseDType(text("dtype", "float16")),
        .tiles = {number("c0"), std::nullopt, number("groups")},
        .logical = sides("logical"),
        .stored = sides("stored"),
        .label = enumOf<CellLabel>(json["label"], {"value", "index", "offset"}),
        .shading = enumOf<Scene::Shading>(json["colour"], {"value", "tile", "offset"}),
        .stage = json["stage"].toDouble(3),
        .withFilter = json["filter"].toBool(),
        .fault = enumOf<ExampleFault>(json["fault"], {"wrong C0", "lost tail", "dirty padding", "read as ND"}),
        .asStored = json["as stored"].toBool(),
    };
    const Axes axes =
        format.needsNames() ? Axes(parseOrigin(text("origin", "NCHW")), shape.rank()) : Axes::parse(text("axes", "MN"));
    scene.layout = Layout(format, shape, axes, scene.tiles.resolve(format, scene.dtype));
    if (json.contains("mark")) scene.mark = parseIndex(text("mark"));
    if (json.contains("sweep")) scene.sweep = enumOf<SweepUnit>(json["sweep"], {"window", "fractal", "load3d"});
    return scene;
}

std::vector<Lesson> readLessons() {
    QFile file(":/lessons/lessons.json");
    if (!file.open(QIODevice::ReadOnly)) throw Error("the lessons are missing from this build");
    std::vector<Lesson> all;
    for (const QJsonValue entry : QJsonDocument::fromJson(file.readAll()).array()) {
        Lesson& lesson = all.emplace_back(Lesson{entry["title"].toString(), {}});
        for (const QJsonValue step : entry["steps"].toArray()) {
            // A step says only where it differs from its lesson's scene.
            QVariantMap scene = entry["scene"].toObject().toVariantMap();
            scene.insert(step["scene"].toObject().toVariantMap());
            lesson.steps.push_back({step["text"].toString(), sceneOf(QJsonObject::fromVariantMap(scene))});
        }
    }
    return all;
}

}  // namespace

double Scene::shadeOf(const Index& element) const {
    const auto share = [](int64_t number, int64_t count) {
        return static_cast<double>(number) / static_cast<double>(std::max<int64_t>(count - 1, 1));
    };
    const Shape& shape = layout.shape();
    if (shading == Shading::Value) return share(shape.offsetOf(element), shape.count());
    if (shading == Shading::Offset) return share(layout.mapping().offsetOf(element), layout.storageShape().count());

    // Each tile gets a band of the ramp, and darkens toward its start. A plain matrix shows the tiles that it would
    // have.
    constexpr double kBandUsed = 0.45;
    int64_t tile = 0;
    int64_t tiles = 1;
    int64_t cell = 0;
    int64_t cells = 1;
    for (size_t axis = 0; axis < shape.rank(); ++axis) {
        const int64_t side =
            layout.format().plain() ? Tiling().c0 : std::max<int64_t>(layout.mapping().tileAlong(axis), 1);
        tile = tile * ceilDiv(shape[axis], side) + element[axis] / side;
        tiles *= ceilDiv(shape[axis], side);
        cell = cell * side + element[axis] % side;
        cells *= side;
    }
    return (static_cast<double>(tile) + 0.3 + kBandUsed * share(cell, cells)) / static_cast<double>(tiles);
}

QRgb Scene::colourOf(const Index& element) const {
    return rampOf(ColourMap::Ocean, Theme::current().dark)[Colouring::rampIndex(shadeOf(element), {0, 1})];
}

Scene Scene::with(const Shape& shape, DType type) const {
    if (shape.rank() != layout.shape().rank() || shape.count() == 0)
        throw Error("this lesson needs {} axes, none of them 0", layout.shape().rank());
    Scene changed = *this;
    changed.dtype = type;
    changed.layout = Layout(layout.format(), shape, layout.axes(), tiles.resolve(layout.format(), type));
    if (const int64_t cells = changed.layout.storageShape().count(); cells > kMostSceneCells) {
        throw Error("that takes {} cells, and a lesson shows at most {}", cells, kMostSceneCells);
    }
    for (size_t axis = 0; changed.mark && axis < shape.rank(); ++axis)
        (*changed.mark)[axis] = std::min((*changed.mark)[axis], shape[axis] - 1);
    return changed;
}

QString Step::text() const {
    static const QRegularExpression figure(R"(\[\[([^|]+)\|[^\]]+\]\])");
    return lessonText(source).replace(figure, "\\1");
}

QString Lesson::title() const {
    return lessonText(englishTitle);
}

const std::vector<Lesson>& lessons() {
    static const std::vector<Lesson> all = readLessons();
    return all;
}

}  // namespace tilescope::ui
