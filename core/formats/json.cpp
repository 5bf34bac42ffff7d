#include "core/formats/json.h"

#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/formats/limits.h"

namespace tilescope {
namespace {

/// nlohmann::ordered_json would keep the order too, but in quadratic time.
class KeyCollector final : public nlohmann::json_sax<nlohmann::json> {
public:
    explicit KeyCollector(std::optional<std::string_view> under) : under_(under) {}
    std::vector<std::string> take() { return std::move(keys_); }

    bool null() override { return true; }
    bool boolean(bool /*value*/) override { return true; }
    bool number_integer(int64_t /*value*/) override { return true; }
    bool number_unsigned(uint64_t /*value*/) override { return true; }
    bool number_float(double /*value*/, const std::string& /*text*/) override { return true; }
    bool string(std::string& /*value*/) override { return true; }
    bool binary(binary_t& /*value*/) override { return true; }
    bool start_array(size_t size) override { return start_object(size); }
    bool end_array() override { return end_object(); }

    bool start_object(size_t /*size*/) override {
        checkNesting(++depth_);
        return true;
    }
    bool end_object() override {
        --depth_;
        return true;
    }
    bool key(std::string& key) override {
        if (depth_ == 1) inside_ = key == under_;
        if (under_ ? depth_ == 2 && inside_ : depth_ == 1) keys_.push_back(key);
        return true;
    }
    bool parse_error(size_t position, const std::string& token, const nlohmann::json::exception& /*error*/) override {
        throw Error("its JSON is damaged at byte {}, near {}", position, excerpt(token));
    }

private:
    std::optional<std::string_view> under_;
    std::vector<std::string> keys_;
    size_t depth_ = 0;
    bool inside_ = false;
};

}  // namespace

std::vector<std::string> jsonKeys(std::string_view text, std::optional<std::string_view> under) {
    KeyCollector collector(under);
    nlohmann::json::sax_parse(text, &collector);
    return collector.take();
}

nlohmann::json parseJson(std::string_view text) {
    jsonKeys(text);
    return nlohmann::json::parse(text);
}

std::string readJsonText(const Path& path) {
    constexpr int64_t kMaxBytes = int64_t{1} << 30;
    const FileBytes file(path);
    if (file.size() > kMaxBytes)
        throw Error("its {} bytes are past the limit of {}", file.size(), kMaxBytes).about(path.string());
    std::string text = file.text(0, file.size());
    bool inString = false;
    for (size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '"') inString = !inString;
        if (inString && text[at] == '\\') ++at;
        if (inString || (text[at] != 'N' && text[at] != 'I')) continue;
        for (const std::string_view word : {"NaN", "Infinity"}) {
            if (text.compare(at, word.size(), word) == 0) text.replace(at, word.size(), "0       ", word.size());
        }
    }
    return text;
}

std::string validUtf8(const std::string& text) {
    return nlohmann::json::parse(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

}  // namespace tilescope
