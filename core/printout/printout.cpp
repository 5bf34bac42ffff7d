#include "core/printout/printout.h"
namespace tilescope {

std::string jsonText(Json json, const Warnings& warnings) {
    json["warnings"] = textsOf(warnings);
    // JSON may hold the C1 controls as they are, which a terminal obeys.
    std::string text;
    for (const char c : json.dump(2, ' ', false, Json::error_handler_t::replace)) {
        if (text.ends_with('\xc2') && static_cast<unsigned char>(c) < 0xA0) {
            text.pop_back();
            text += fmt::format("\\u{:04x}", static_cast<unsigned char>(c));
        } else {
            text += c;
        }
    }
    return text + "\n";
}

Json describe(DType dtype, const Layout& layout) {
    Json json{{"dtype", nameOf(dtype)},
              {"layout", layout.format().name()},
              {"origin", nameOf(layout.axes().origin())},
              {"shape", layout.shape().extents()},
              {"storage_shape", layout.storageShape().extents()}};
    for (const auto& [key, value] : layout.tiles().named()) json[key] = value;
    if (!layout.axes().named() && !layout.axes().names().empty()) json["axes"] = layout.axes().names();
    return json;
}

std::string description(DType dtype, const Layout& layout) {
    std::string logical = fmt::format("{} {} {}", nameOf(dtype), layout.axes().text(), layout.shape().text());
    if (layout.format() == Format(layout.axes().origin())) return logical;
    return fmt::format("{}, stored as {} {}", logical, layout.text(), layout.storageShape().text());
}

Json describe(const ReadOptions& options, const Reading& reading, const TensorFacts& viewed) {
    const std::optional<Expression>& view = options.view;
    if (!view) return describe(reading.dtype, options.axes ? viewed.layout : reading.layout);
    Json json = describe(viewed.dtype, viewed.layout);
    json.update({{"view", view->text()}, {"before_view", describe(reading.dtype, reading.layout)}});
    return json;
}

std::string description(const ReadOptions& options, const Reading& reading, const TensorFacts& viewed) {
    const std::optional<Expression>& view = options.view;
    if (!view) return description(reading.dtype, options.axes ? viewed.layout : reading.layout);
    return fmt::format("{}, from {} of {}", description(viewed.dtype, viewed.layout), view->text(),
                       description(reading.dtype, reading.layout));
}

}  // namespace tilescope
