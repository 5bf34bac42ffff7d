#include "core/formats/proto_text.h"

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/limits.h"

namespace tilescope {
namespace {

class ProtoTextReader {
public:
    using Message = nlohmann::ordered_json;

    ProtoTextReader(std::string_view text, const JsonPath& path, const std::function<void(const Message&)>& visit)
        : text_(text), path_(path), visit_(visit) {}

    /// Reads up to the closing brace, or at depth 0 to the end. It keeps the fields only in a wanted message.
    Message message(size_t depth, bool isOnPath) {
        checkNesting(depth);
        const bool keeps = isOnPath && depth >= path_.size();
        std::map<std::string_view, Message> fields;
        while (depth > 0 ? !skip('}') : !rest().empty()) {
            const std::string_view name = word();
            const bool leadsOn = keeps || (isOnPath && name == path_[depth]);
            const bool isList = skip(':') && skip('[');
            while (!isList || !skip(']')) {
                Message value = skip('{') ? message(depth + 1, leadsOn) : Message(scalar());
                if (!keeps && leadsOn && depth + 1 == path_.size()) visit_(value);
                if (keeps) fields[name].push_back(std::move(value));
                skip(',');
                if (!isList) break;
            }
        }
        Message result = Message::object();
        for (auto& [name, values] : fields)
            result.get_ref<Message::object_t&>().emplace_back(name, std::move(values.size() == 1 ? values[0] : values));
        return result;
    }

private:
    [[noreturn]] void fail() const {
        throw Error("it is damaged in line {}, near {}", std::ranges::count(text_.substr(0, at_), '\n') + 1,
                    excerpt(text_.substr(at_, 20)));
    }

    /// From the next token on.
    std::string_view rest() {
        for (;; at_ = std::min(text_.find('\n', at_), text_.size())) {
            at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
            if (at_ == text_.size() || text_[at_] != '#') return text_.substr(at_);
        }
    }

    bool skip(char mark) {
        const bool isThere = rest().starts_with(mark);
        at_ += isThere ? 1 : 0;
        return isThere;
    }

    std::string_view word() {
        const std::string_view from = rest();
        const auto isInside = [](unsigned char c) {
            return std::isalnum(c) != 0 || c == '_' || c == '-' || c == '+' || c == '.';
        };
        const std::string_view found(from.begin(), std::ranges::find_if_not(from, isInside));
        if (found.empty()) fail();
        at_ += found.size();
        return found;
    }

    std::string scalar() {
        if (!skip('"')) return std::string(word());
        std::string value;
        for (char c = next(); c != '"'; c = next()) value += c == '\\' ? escaped() : c;
        return value;
    }

    char next() {
        if (at_ == text_.size()) fail();
        return text_[at_++];
    }

    char escaped() {
        const std::string_view digits = text_.substr(at_, 3);
        const bool isHex = digits.starts_with('x');
        int code = 0;
        const auto [end, error] = std::from_chars(digits.begin() + (isHex ? 1 : 0), digits.end(), code, isHex ? 16 : 8);
        if (error == std::errc()) {
            at_ += end - digits.begin();
            return static_cast<char>(code);
        }
        const char letter = next();
        const size_t control = std::string_view("nrt").find(letter);
        return control == std::string_view::npos ? letter : "\n\r\t"[control];
    }

    std::string_view text_;
    size_t at_ = 0;
    const JsonPath& path_;
    const std::function<void(const Message&)>& visit_;
};

}  // namespace

void forEachTextMessage(std::string_view text, const JsonPath& path,
                        const std::function<void(const nlohmann::ordered_json&)>& visit) {
    ProtoTextReader(text, path, visit).message(0, true);
}

}  // namespace tilescope
