#include "core/wire/download.h"

#include "core/base/text.h"
#include "core/file/output_file.h"
#include "core/file/output_folder.h"
#include "core/wire/checks.h"

namespace tilescope::wire {
namespace {

bool isTensorFileName(const std::string& name) {
    const auto isPlain = [](std::string_view part) { return !part.empty() && !part.starts_with('.'); };
    return name.ends_with(".npy") && name.find('\0') == std::string::npos &&
           std::ranges::all_of(split(name, '/'), isPlain);
}

}  // namespace

void download(Session& session, const Exported& exported, const Path& path, const Task& task) {
    double total = 0;
    for (const Exported::File& file : exported.files) total += static_cast<double>(file.size);
    std::string piece;
    std::string_view rest;
    int64_t fetched = 0;
    const auto fill = [&](OutputFile& output, int64_t size) {
        for (int64_t done = 0; done < size;) {
            if (rest.empty()) {
                piece = session.ask(requests::Fetch{exported.parcel, fetched}, {task.cancelled});
                require(!piece.empty());
                rest = piece;
                fetched += std::ssize(piece);
                task.report(std::min(static_cast<double>(fetched) / total, 1.0));
            }
            const std::string_view part = rest.substr(0, size - done);
            output.sink().write(done, std::as_bytes(std::span(part)));
            done += std::ssize(part);
            rest.remove_prefix(part.size());
        }
        output.commit();
    };
    if (path.has_filename()) {
        require(exported.files.size() == 1);
        OutputFile output(path);
        return fill(output, exported.files.front().size);
    }

    std::vector<Path> names;
    for (const Exported::File& file : exported.files) {
        require(isTensorFileName(file.name));
        if (std::error_code none; exists(symlink_status(path / file.name, none)))
            throw Error("it is there already, and a download replaces nothing in a folder; choose a new one")
                .about(path / file.name);
        names.emplace_back(file.name);
    }
    OutputFolder folder(path, names);
    for (size_t number = 0; number < names.size(); ++number) {
        OutputFile output(folder.temporaryPath(number), path / names[number]);
        fill(output, exported.files[number].size);
    }
    folder.commit();
}

}  // namespace tilescope::wire
