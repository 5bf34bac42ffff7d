#include "ui/state/preferences.h"

#include <QSettings>

namespace tilescope::ui {
namespace {

constexpr int kFormatVersion = 1;
constexpr int kMostRecent = 10;

// Choices are stored by name, in the order of their enums, so that an enum can change and the file still reads.
const QStringList kMaps{"ocean", "ember", "grey", "diverging"};
const QStringList kDifferences{"signed", "absolute", "relative", "ulp", "pass-fail"};
const QStringList kLines{"off", "row", "column", "absmax", "mean", "error"};

template <class Enum>
std::optional<Enum> choiceOf(const QSettings& settings, const char* key, const QStringList& names) {
    const qsizetype position = names.indexOf(settings.value(key).toString());
    return position < 0 ? std::nullopt : std::optional(static_cast<Enum>(position));
}

SavedTexts savedIn(QSettings& settings, const char* key) {
    SavedTexts saved;
    for (int i = 0, count = settings.beginReadArray(key); i < count; ++i) {
        settings.setArrayIndex(i);
        saved[settings.value("name").toString()] = settings.value("text").toString();
    }
    settings.endArray();
    return saved;
}

void store(QSettings& settings, const char* key, const SavedTexts& saved) {
    settings.remove(key);
    settings.beginWriteArray(key);
    for (int i = 0; const auto& [name, text] : saved.asKeyValueRange()) {
        settings.setArrayIndex(i++);
        settings.setValue("name", name);
        settings.setValue("text", text);
    }
    settings.endArray();
}

}  // namespace

Preferences Preferences::load() {
    QSettings settings(QSettings::IniFormat, QSettings::UserScope, "tilescope", "tilescope");
    Preferences loaded;
    loaded.language = choiceOf<Language>(settings, "language", languageCodes()).value_or(loaded.language);
    loaded.dark = settings.value("theme") != "light";
    loaded.colours.map = choiceOf<ColourMap>(settings, "colour_map", kMaps);
    loaded.colours.logarithmic = settings.value("scale") == "symlog";
    if (settings.value("range") == "percentile") loaded.colours.rangeMode = ColourOptions::RangeMode::Percentile;
    loaded.difference = choiceOf<DifferenceKind>(settings, "difference", kDifferences).value_or(loaded.difference);
    loaded.line = choiceOf<LineMode>(settings, "line_plot", kLines).value_or(loaded.line);
    loaded.showsTree = settings.value("tree", true).toBool();
    loaded.showsSidePanel = settings.value("side_panel", true).toBool();
    loaded.recent = settings.value("recent").toStringList();
    loaded.readings = settings.value("readings").toStringList();
    loaded.server = settings.value("server").toString();
    loaded.serverProgram = settings.value("server_program").toString();
    loaded.layouts = savedIn(settings, "layouts");
    loaded.views = savedIn(settings, "views");
    loaded.geometry = settings.value("geometry").toByteArray();
    loaded.splitter = settings.value("splitter").toByteArray();
    return loaded;
}

void Preferences::save() const {
    QSettings settings(QSettings::IniFormat, QSettings::UserScope, "tilescope", "tilescope");
    settings.setValue("format", kFormatVersion);
    settings.setValue("language", languageCodes()[static_cast<int>(language)]);
    settings.setValue("theme", dark ? "dark" : "light");
    settings.setValue("colour_map", colours.map ? kMaps.value(static_cast<int>(*colours.map)) : "auto");
    settings.setValue("scale", colours.logarithmic ? "symlog" : "linear");
    settings.setValue("range", colours.rangeMode == ColourOptions::RangeMode::Percentile ? "percentile" : "extremes");
    settings.setValue("difference", kDifferences[static_cast<int>(difference)]);
    settings.setValue("line_plot", kLines[static_cast<int>(line)]);
    settings.setValue("tree", showsTree);
    settings.setValue("side_panel", showsSidePanel);
    settings.setValue("recent", recent);
    settings.setValue("readings", readings);
    settings.setValue("server", server);
    settings.setValue("server_program", serverProgram);
    store(settings, "layouts", layouts);
    store(settings, "views", views);
    settings.setValue("geometry", geometry);
    settings.setValue("splitter", splitter);
}

void Preferences::addRecent(const QString& path) {
    recent.removeAll(path);
    recent.prepend(path);
    recent = recent.mid(0, kMostRecent);
}

void Preferences::rememberReading(const QString& file, const ReadOptions& options) {
    constexpr int kMostReadings = 200;
    readings.removeIf([&](const QString& entry) { return entry.startsWith(file + QChar()); });
    QStringList fields{file};
    for (const auto& [name, text] : options.texts())
        fields << QString::fromStdString(name) << QString::fromStdString(text);
    if (fields.size() > 1) readings.prepend(fields.join(QChar()));
    readings = readings.mid(0, kMostReadings);
}

ReadOptions Preferences::readingOf(const QString& file) const try {
    ReadOptions options;
    for (const QString& entry : readings) {
        if (!entry.startsWith(file + QChar())) continue;
        const QStringList fields = entry.split(QChar());
        for (int at = 1; at + 1 < fields.size(); at += 2)
            options.set(fields[at].toStdString(), fields[at + 1].toStdString());
    }
    return options;
} catch (const Error&) {
    return {};
}

QString recentText(const QString& entry) {
    return entry.split(QChar()).join("  ↔  ");
}

}  // namespace tilescope::ui
