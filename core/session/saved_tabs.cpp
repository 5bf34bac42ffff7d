#include "core/session/saved_tabs.h"

#include <nlohmann/json.hpp>

#include "core/file/output_file.h"
#include "core/formats/json.h"

namespace tilescope {
namespace {

using nlohmann::json;
using OptionTexts = std::vector<std::pair<std::string, std::string>>;

constexpr const char* kSessionKey = "tilescope_session";
constexpr int kSessionVersion = 1;
constexpr std::array kPageNames{"inspect", "diff", "img2col", "learn"};
constexpr std::array kSpaceNames{"logical", "mosaic", "stored"};

void demand(bool holds, const char* key) {
    if (!holds) throw Error("the session is damaged: its '{}' makes no sense", key);
}

template <class Enum>
Enum namedIn(const auto& names, const std::string& name, const char* key) {
    const auto found = std::ranges::find(names, name);
    demand(found != names.end(), key);
    return static_cast<Enum>(found - names.begin());
}

/// A name that is not UTF-8 is a list of its bytes.
json textJson(const std::string& text) {
    return validUtf8(text) == text ? json(text) : json(std::vector<uint8_t>(text.begin(), text.end()));
}

std::string textFrom(const json& stored) {
    if (!stored.is_array()) return stored;
    const auto bytes = stored.get<std::vector<uint8_t>>();
    return {bytes.begin(), bytes.end()};
}

json sourceJson(const SourceName& name) {
    json stored{{"path", textJson(name.path)}};
    if (!name.tensor.empty()) stored["tensor"] = textJson(name.tensor);
    return stored;
}

SourceName sourceFrom(const json& stored) {
    return {textFrom(stored.at("path")), textFrom(stored.value("tensor", json("")))};
}

json optionsJson(const OptionTexts& texts) {
    json stored = json::array();
    for (const auto& [name, text] : texts) stored.push_back(textJson(fmt::format("{}={}", name, text)));
    return stored;
}

DiffOptions optionsFrom(const json& holder, const char* key) {
    DiffOptions options;
    for (const json& each : holder.value(key, json::array())) {
        const std::string text = textFrom(each);
        const size_t sign = text.find('=');
        demand(sign != std::string::npos && options.set(text.substr(0, sign), text.substr(sign + 1)), key);
    }
    return options;
}

json lookJson(const Look& look) {
    json stored{{"cells", look.cells.extents()},
                {"rows", look.arrangement.rows},
                {"columns", look.arrangement.columns},
                {"slice", look.slice}};
    if (look.kind) stored["axes"] = kSpaceNames[static_cast<size_t>(*look.kind)];
    if (look.zoom) stored["zoom"] = {{"centre", look.zoom->centre}, {"cell", look.zoom->cell}};
    if (const auto& rect = look.region)
        stored["region"] = {rect->rows.begin, rect->rows.end, rect->columns.begin, rect->columns.end};
    if (look.isSquare) stored["square"] = *look.isSquare;
    return stored;
}

Look lookFrom(const json& stored) {
    Look look{.cells = Shape(stored.at("cells").get<Index>()),
              .arrangement = {stored.at("rows"), stored.at("columns")},
              .slice = stored.at("slice")};
    demand(Plane::fits(look.cells, look.arrangement, look.slice), "slice");
    if (stored.contains("axes")) look.kind = namedIn<SpaceKind>(kSpaceNames, stored["axes"], "axes");
    if (stored.contains("square")) look.isSquare = stored["square"].get<bool>();
    if (stored.contains("zoom")) look.zoom = {stored["zoom"].at("centre"), stored["zoom"].at("cell")};
    if (stored.contains("region")) {
        const auto [top, bottom, left, right] = stored["region"].get<std::array<int64_t, 4>>();
        const Rect rect{{top, bottom}, {left, right}};
        demand(top < bottom && left < right && Plane(look.cells, look.arrangement, look.slice).whole().covers(rect),
               "region");
        look.region = rect;
    }
    return look;
}

json tabJson(const Document& tab) {
    const DiffOptions options{
        .tolerance = tab.tolerance, .graph = tab.graph, .attributes = tab.attributes, .kernel = tab.kernel};
    const ReadOptions target{.format = tab.target.format, .dtype = tab.target.cast, .tiles = tab.target.tiles};
    json stored{{"page", kPageNames[static_cast<size_t>(tab.page)]},
                {"selected", sourceJson(tab.selected)},
                {"partner", sourceJson(tab.partner)},
                {"checking", tab.isChecking},
                {"options", optionsJson(options.texts())},
                {"target", optionsJson(target.texts())},
                {"lesson", std::pair(tab.lesson.number, tab.lesson.step)}};
    if (!tab.lesson.file.empty()) stored["lesson_file"] = textJson(tab.lesson.file);
    if (!tab.lesson.typed.empty()) stored["lesson_keys"] = tab.lesson.typed;
    for (const SourceName& root : tab.roots) stored["roots"].push_back(sourceJson(root));
    if (tab.overview) stored["overview"] = textJson(*tab.overview);
    for (const auto& [key, reading] : tab.readings.entries) {
        json& entry = stored["readings"].emplace_back(sourceJson(key.second));
        entry["options"] = optionsJson(reading.texts());
        if (key.first == OptionBook::Reader::OwnExpected) entry["as_own_expected"] = true;
    }
    if (const auto& run = tab.run) {
        stored["run"] = {{"actual", textJson(run->actual)},
                         {"expected", textJson(run->expected)},
                         {"options", optionsJson(run->options.texts())}};
        if (tab.call) stored["run"]["call"] = *tab.call;
    }
    for (const auto& [pane, look] : tab.looks) {
        if (look.cells.rank() > 0) stored["looks"][pane] = lookJson(look);
    }
    for (const auto& [page, pin] : tab.pins) stored["cursors"][kPageNames[static_cast<size_t>(page)]] = pin;
    return stored;
}

Document tabFrom(const json& stored) {
    const DiffOptions options = optionsFrom(stored, "options");
    const ReadOptions target = optionsFrom(stored, "target").both;
    Document tab{.page = namedIn<Page>(kPageNames, stored.at("page"), "page"),
                 .selected = sourceFrom(stored.at("selected")),
                 .partner = sourceFrom(stored.at("partner")),
                 .isChecking = stored.value("checking", false),
                 .tolerance = options.tolerance,
                 .kernel = options.kernel,
                 .attributes = options.attributes,
                 .graph = options.graph,
                 .target = {.format = target.format, .tiles = target.tiles, .cast = target.dtype}};
    std::tie(tab.lesson.number, tab.lesson.step) = stored.value("lesson", std::pair<size_t, size_t>());
    tab.lesson.file = textFrom(stored.value("lesson_file", json("")));
    if (stored.contains("lesson_keys")) stored["lesson_keys"].get_to(tab.lesson.typed);
    for (const json& root : stored.value("roots", json::array())) tab.roots.push_back(sourceFrom(root));
    if (stored.contains("overview")) tab.overview = textFrom(stored["overview"]);
    for (const json& entry : stored.value("readings", json::array())) {
        using enum OptionBook::Reader;
        tab.readings.set(sourceFrom(entry), optionsFrom(entry, "options").both,
                         entry.value("as_own_expected", false) ? OwnExpected : Usual);
    }
    if (stored.contains("run")) {
        const json& run = stored["run"];
        tab.run = {textFrom(run.at("actual")), textFrom(run.at("expected")), optionsFrom(run, "options")};
        if (run.contains("call")) tab.call = run["call"].get<uint32_t>();
    }
    for (const auto& [pane, look] : stored.value("looks", json::object_t())) tab.looks[pane] = lookFrom(look);
    for (const auto& [page, pin] : stored.value("cursors", json::object_t()))
        tab.pins[namedIn<Page>(kPageNames, page, "cursors")] = pin.get<Index>();
    return tab;
}

Address addressFrom(const json& stored) {
    constexpr size_t kLongestLine = 600;  // The user must be able to read all that they agree to.
    Address address{textFrom(stored.at("host")), textFrom(stored.at("command")), textFrom(stored.at("program"))};
    demand(address.host.empty() || Address::parse(address.host).host == address.host, "host");
    demand(!address.isLocal() && address.shellLine().size() <= kLongestLine, "server");
    return address;
}

/// Links stay unresolved, unlike in normalPath(), since relative paths are also written without looking at the disk.
Path withoutDots(const Path& path) {
    const Path normal = absolute(path).lexically_normal();
    return normal.has_filename() ? normal : normal.parent_path();
}

/// A file that shares only the root with the session would not move with it.
Path seenFrom(const Path& folder, const Path& file) {
    Path whole = withoutDots(file);
    const auto shared = std::ranges::mismatch(folder, whole).in1;
    if (shared != folder.end() && std::distance(folder.begin(), shared) < 2) return whole;
    const Path relative = whole.lexically_relative(folder);
    return relative.native().starts_with('=') ? "." / relative : relative;
}

/// All numbers but a zoom's are read as integers, which is undefined for a float beyond their range.
void checkFloats(const json& value, const char* key) {
    if (value.is_number_float()) demand(value >= 0 && value < 0x1p32, key);
    if (!value.is_structured()) return;
    for (const auto& item : value.items()) {
        if (item.key() != "zoom") checkFloats(item.value(), value.is_object() ? item.key().c_str() : key);
    }
}

}  // namespace

SavedTabs SavedTabs::parse(std::string_view text, const Path& folder) try {
    const json stored = parseJson(text);
    if (!stored.contains(kSessionKey)) throw Error("it is no session of Tilescope");
    if (stored[kSessionKey] != kSessionVersion) {
        demand(stored[kSessionKey].is_number_unsigned() && stored[kSessionKey] > kSessionVersion, kSessionKey);
        throw Error("the session has format {}, and needs a newer Tilescope", stored[kSessionKey].dump());
    }
    checkFloats(stored, kSessionKey);
    constexpr size_t kMostTabs = 100;
    if (stored.at("tabs").size() > kMostTabs) throw Error("expected a session of at most {} tabs", kMostTabs);
    SavedTabs saved{.current = stored.value("current", size_t{0})};
    if (stored.contains("server")) saved.address = addressFrom(stored["server"]);
    if (stored.contains("beside")) saved.beside = stored["beside"].get<size_t>();
    for (const json& tab : stored["tabs"]) {
        Document& added = saved.tabs.emplace_back(tabFrom(tab));
        if (saved.address.isLocal()) added.mapPaths([&](const Path& path) { return withoutDots(folder / path); });
        if (Path& file = added.lesson.file; !file.empty()) file = withoutDots(folder / file);
    }
    demand(saved.current < saved.tabs.size(), "current");
    demand(saved.beside < saved.tabs.size() && saved.beside != saved.current, "beside");
    return saved;
} catch (const json::exception& error) {
    const std::string_view reason = error.what();
    throw Error("the session is damaged: {}", reason.substr(reason.find("] ") + 2));
}

SavedTabs SavedTabs::read(const Path& path) {
    constexpr int64_t kLargest = int64_t{16} << 20;
    return about(path.string(), [&] {
        const FileBytes file(path);
        if (file.size() > kLargest) throw Error("it is no session of Tilescope");
        return parse(readJsonText(file), withoutDots(path).parent_path());
    });
}

void SavedTabs::write(const Path& path) const {
    json stored{{kSessionKey, kSessionVersion}, {"current", current}};
    if (beside) stored["beside"] = *beside;
    if (!address.isLocal()) {
        stored["server"] = {{"host", textJson(address.host)},
                            {"command", textJson(address.command)},
                            {"program", textJson(address.program)}};
    }
    const Path folder = withoutDots(path).parent_path();
    for (Document tab : tabs) {
        if (address.isLocal()) tab.mapPaths([&](const Path& file) { return seenFrom(folder, file); });
        if (Path& file = tab.lesson.file; !file.empty()) file = seenFrom(folder, file);
        stored["tabs"].push_back(tabJson(tab));
    }
    writeWholeFile(path, stored.dump(1) + "\n");
}

}  // namespace tilescope
