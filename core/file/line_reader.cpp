#include "core/file/line_reader.h"

#include <algorithm>

#include "core/base/error.h"

namespace tilescope {

LineReader::LineReader(const FileBytes& file, Task task) : file_(file), task_(std::move(task)) {
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    if (file.text(0, kByteOrderMark.size()) == kByteOrderMark) readTo_ = kByteOrderMark.size();
}

bool LineReader::readMore() {
    constexpr int64_t kBlock = int64_t{1} << 20;
    task_.check();
    text_.erase(0, std::exchange(start_, 0));
    if (std::ssize(text_) > kMaxLineBytes)
        throw Error("line {} is longer than the limit of {} bytes", number_ + 1, kMaxLineBytes);
    const std::string more = file_.text(readTo_, kBlock);
    text_ += more;
    readTo_ += std::ssize(more);
    return !more.empty();
}

std::optional<std::string_view> LineReader::next() {
    if (start_ == text_.size() && !readMore()) return std::nullopt;
    if (std::exchange(afterReturn_, false) && text_[start_] == '\n') {
        ++start_;
        return next();
    }
    size_t length = 0;
    do {
        const auto from = text_.begin() + static_cast<ptrdiff_t>(start_ + length);
        length += std::find_if(from, text_.end(), [](char c) { return c == '\n' || c == '\r'; }) - from;
    } while (start_ + length == text_.size() && readMore());
    const std::string_view line(text_.data() + start_, length);
    start_ += length;
    if (start_ < text_.size()) afterReturn_ = text_[start_++] == '\r';
    ++number_;
    return line;
}

}  // namespace tilescope
