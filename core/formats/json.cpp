#include "core/formats/json.h"

#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/formats/limits.h"

namespace tilescope {
namespace {

using Ordered = nlohmann::ordered_json;

/// Each has the length of the word that it replaces, so that an error still names the right byte.
struct BareNumber {
    std::string_view word;
    std::string_view quoted;
    double value;
};
constexpr std::array kBareNumbers{BareNumber{"NaN", "\"?\"", std::numeric_limits<double>::quiet_NaN()},
                                  BareNumber{"Infinity", "\"+Inf\"  ", HUGE_VAL},
                                  BareNumber{"-Infinity", "\"-Inf\"   ", -HUGE_VAL}};

/// nlohmann::ordered_json would keep the order too, but holds all at once, and takes quadratic time.
class PathReader final : public nlohmann::json_sax<Ordered> {
public:
    PathReader(const JsonPath& path, const JsonVisit& visit) : path_(path), visit_(visit) {}

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(int64_t value) override { return add(value); }
    bool number_unsigned(uint64_t value) override { return add(value); }
    bool number_float(double value, const std::string& /*text*/) override { return add(value); }
    bool string(std::string& value) override { return add(value); }
    bool binary(binary_t& /*value*/) override { return true; }
    bool start_array(size_t /*size*/) override { return open(Ordered::array()); }
    bool start_object(size_t /*size*/) override { return open(Ordered::object()); }
    bool end_array() override { return end_object(); }

    bool end_object() override {
        --depth_;
        if (open_.empty()) {
            if (positions_.size() > depth_) positions_.pop_back();
            return true;
        }
        auto [key, value] = std::move(open_.back());
        open_.pop_back();
        key_ = std::move(key);
        if (open_.empty()) visit_(keys_, value);
        return open_.empty() || add(std::move(value));
    }
    bool key(std::string& key) override {
        key_ = key;
        return true;
    }
    bool parse_error(size_t position, const std::string& token, const nlohmann::json::exception& /*error*/) override {
        throw Error("its JSON is damaged at byte {}, near {}", position, excerpt(token));
    }

private:
    /// Whether the value that begins here lies on the path.
    bool isOnPath() {
        if (depth_ == 0 || positions_.size() < depth_) return depth_ == 0;
        std::optional<int64_t>& position = positions_.back();
        keys_.resize(depth_);
        keys_.back() = position ? std::to_string((*position)++) : key_;
        const std::string_view wanted = path_[depth_ - 1];
        return position ? wanted == "[]" : wanted == "*" || wanted == key_;
    }

    bool open(Ordered container) {
        const bool matters = !open_.empty() || isOnPath();
        if (matters && depth_ >= path_.size()) {
            open_.emplace_back(std::move(key_), std::move(container));
        } else if (matters) {
            positions_.push_back(container.is_array() ? std::optional<int64_t>(0) : std::nullopt);
        }
        checkNesting(++depth_);
        return true;
    }

    bool add(Ordered value) {
        constexpr size_t kUsualMembers = 10;
        if (open_.empty()) {
            if (isOnPath() && depth_ == path_.size()) visit_(keys_, value);
        } else if (Ordered& container = open_.back().second; container.is_array()) {
            container.push_back(std::move(value));
        } else {
            // Growing copies the members, since their keys are constant.
            auto& members = container.get_ref<Ordered::object_t&>();
            if (members.empty()) members.reserve(kUsualMembers);
            members.emplace_back(std::move(key_), std::move(value));
        }
        return true;
    }

    const JsonPath& path_;
    const JsonVisit& visit_;
    std::vector<std::optional<int64_t>> positions_;  ///< One for each open container on the path; none in an object.
    std::vector<std::string> keys_;
    std::vector<std::pair<std::string, Ordered>> open_;  ///< The value that is being read, each part under its key.
    std::string key_;
    size_t depth_ = 0;
};

}  // namespace

void forEachJsonValue(std::string_view text, const JsonPath& path, const JsonVisit& visit) {
    PathReader reader(path, visit);
    Ordered::sax_parse(text, &reader);
}

std::vector<std::string> jsonKeys(std::string_view text) {
    std::vector<std::string> all;
    forEachJsonValue(text, {"*"}, [&](auto keys, const Ordered&) { all.push_back(keys.back()); });
    return all;
}

nlohmann::json parseJson(std::string_view text) {
    // No key is empty in practice, so this only checks the syntax and the nesting.
    forEachJsonValue(text, {""}, [](auto, const Ordered&) {});
    return nlohmann::json::parse(text);
}

std::optional<double> jsonNumber(const Ordered& value) {
    if (value.is_number()) return value.get<double>();
    if (value.is_boolean()) return value.get<bool>() ? 1 : 0;
    for (const BareNumber& bare : kBareNumbers) {
        if (value.is_string() &&
            value.get_ref<const std::string&>() == bare.quoted.substr(1, bare.quoted.rfind('"') - 1))
            return bare.value;
    }
    return std::nullopt;
}

std::string readJsonText(const FileBytes& file) {
    constexpr int64_t kMaxBytes = int64_t{4} << 30;

    if (file.size() > kMaxBytes)
        throw Error("its {} bytes are past the limit of {}", file.size(), kMaxBytes).about(file.path().string());
    std::string text = file.text(0, file.size());
    bool inString = false;
    for (size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '"') inString = !inString;
        if (inString && text[at] == '\\') ++at;
        if (inString || (text[at] != 'N' && text[at] != 'I' && text[at] != '-')) continue;
        for (const BareNumber& bare : kBareNumbers) {
            if (text.compare(at, bare.word.size(), bare.word) != 0) continue;
            text.replace(at, bare.word.size(), bare.quoted);
            at += bare.word.size() - 1;
            break;
        }
    }
    return text;
}

std::string validUtf8(const std::string& text) {
    return nlohmann::json::parse(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

const nlohmann::ordered_json& memberOf(const nlohmann::ordered_json& object, const char* key) {
    static const nlohmann::ordered_json none;
    const auto found = object.find(key);
    return found == object.end() ? none : *found;
}

}  // namespace tilescope
