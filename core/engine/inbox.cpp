#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/text.h"
#include "core/engine/handlers.h"
#include "core/engine/opening.h"
#include "core/io/export.h"
#include "core/io/loans.h"

// An entry is a folder, named by the time. It holds the arrays that were lent, and the file `request`: fields of
// NAME=TEXT, each ended by a zero byte. The first is the format's version, and the others are sources and options.
// A window claims an entry by renaming that file.

namespace tilescope {

/// A lock on a file in the inbox. Windows share it, and the system takes it from one that has died.
struct Listening {
    explicit Listening(const Path& inbox)
        : descriptor(::open((inbox / ".listening").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)) {}
    Listening(const Listening&) = delete;
    Listening& operator=(const Listening&) = delete;
    ~Listening() { ::close(descriptor); }

    int descriptor;
};

namespace {

constexpr std::string_view kEntryVersion = "version=1";
constexpr const char* kRequestFile = "request";

Path privateInbox() {
    Path inbox = cacheFolder() / "inbox";
    std::error_code ignored;
    create_directories(inbox.parent_path(), ignored);
    struct stat status {};
    if ((::mkdir(inbox.c_str(), S_IRWXU) != 0 && errno != EEXIST) || ::lstat(inbox.c_str(), &status) != 0)
        throw Error("cannot make this folder: {}", systemError()).about(inbox.string());
    if (!S_ISDIR(status.st_mode) || status.st_uid != ::geteuid() || (status.st_mode & (S_IRWXG | S_IRWXO)) != 0)
        throw Error("expected a folder that only you can read; remove it, and it is made anew").about(inbox.string());
    return inbox;
}

std::vector<Path> entriesIn(const Path& inbox) {
    std::vector<Path> entries;
    std::error_code gone;
    for (const auto& entry : std::filesystem::directory_iterator(inbox, gone)) {
        if (entry.is_directory(gone)) entries.push_back(entry.path());
    }
    std::ranges::sort(entries);
    return entries;
}

/// A tab may still read a claimed entry's arrays. One that nobody claimed would only surprise a later window.
void clearOldEntries(const Path& inbox) {
    using namespace std::chrono_literals;
    for (const Path& entry : entriesIn(inbox)) {
        std::error_code gone;
        const auto written = last_write_time(entry, gone);
        if (!gone &&
            written < std::filesystem::file_time_type::clock::now() - (exists(entry / kRequestFile, gone) ? 1h : 24h))
            remove_all(entry, gone);
    }
}

/// A name that another process can open, from any folder.
std::string lastingName(const SourceName& typed, const Path& entry, const Task& task) {
    SourceName name = resolved(typed);
    const auto lent = Loans::find(name.path);
    if (!lent) {
        if (!isRunFolder(name.path)) openListing(name.path, task);
        name.path = normalPath(name.path);
        return name.text();
    }
    std::string stem = name.path;
    std::erase_if(stem, [](char c) { return c == '<' || c == '>' || c == '/'; });
    const Path copy = entry / (stem + ".h5");
    exportTensors(sourcesOf(lent), {}, Destination(copy), task);
    return copy;
}

Showing showingIn(const Path& file) {
    constexpr int64_t kLongestRequest = 1 << 20;
    const std::string text = FileBytes(file).text(0, kLongestRequest);
    const std::vector<std::string_view> fields = split(text, '\0');
    if (!text.ends_with('\0') || fields.front() != kEntryVersion)
        throw Error("it comes from a newer Tilescope, or is damaged");
    Showing showing;
    for (const std::string_view field : std::span(fields).subspan(1, fields.size() - 2)) {
        const std::string_view name = field.substr(0, field.find('='));
        const std::string value(field.substr(std::min(name.size() + 1, field.size())));
        if (name == "source" && showing.sources.size() < 2) {
            showing.sources.push_back({value});
        } else if (!showing.options.set(name, value)) {
            throw Error("it comes from a newer Tilescope, or is damaged");
        }
    }
    return showing;
}

}  // namespace

Posted handle(const requests::Post& request, const Task& task) {
    const Path inbox = privateInbox();
    clearOldEntries(inbox);
    const Path entry =
        inbox / fmt::format("{}-{}", std::chrono::system_clock::now().time_since_epoch().count(), ::getpid());
    create_directory(entry);
    try {
        std::string text = std::string(kEntryVersion) + '\0';
        for (const SourceName& source : request.sources) text += "source=" + lastingName(source, entry, task) + '\0';
        for (auto [name, value] : request.options) {
            if (name == "baseline") value = lastingName({value}, entry, task);
            if (name == "graph" || name == "map") value = normalPath(value);
            if (DiffOptions().set(name, value)) text += fmt::format("{}={}", name, value) + '\0';
        }
        writeWholeFile(entry / kRequestFile, text);
    } catch (...) {
        std::error_code ignored;
        remove_all(entry, ignored);
        throw;
    }
    const Listening trial(inbox);
    return {::flock(trial.descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK, entry};
}

Collected handle(const requests::Collect& request, const Task& /*task*/) {
    const Path inbox = privateInbox();
    Collected collected{request.listening};
    if (!collected.listening) {
        collected.listening = Held<Listening>(std::make_shared<Listening>(inbox));
        ::flock(collected.listening->descriptor, LOCK_SH);
        clearOldEntries(inbox);
    }
    for (const Path& entry : entriesIn(inbox)) {
        if (::rename((entry / kRequestFile).c_str(), (entry / "claimed").c_str()) != 0) continue;
        try {
            collected.showings.push_back(showingIn(entry / "claimed"));
        } catch (const Error& error) {
            collected.showings.push_back({.problem = error.problem().about(entry)});
        }
    }
    return collected;
}

}  // namespace tilescope
