#include "core/formats/name_mapping.h"

#include "core/base/language.h"
#include "core/base/text.h"
#include "core/file/line_reader.h"
#include "core/formats/limits.h"
#include "core/formats/table_row.h"

namespace tilescope {

std::vector<std::pair<std::string, std::string>> readNamePairs(const Path& path) {
    const FileBytes file(path);
    std::vector<std::pair<std::string, std::string>> pairs;
    std::vector<TableCell> cells;
    about(path.string(), [&] {
        LineReader lines(file);
        while (const auto line = lines.next()) {
            // A name may have a '#' in it, so only a whole line is a comment.
            if (withoutComment(*line).find_first_not_of(" \t;,\"") == std::string_view::npos ||
                line->starts_with("sep="))
                continue;
            for (const Separator separator : {Separator::Comma, Separator::Semicolon, Separator::Tab}) {
                splitRow(*line, separator, cells);
                if (cells.size() == 2) break;
            }
            if (cells.size() != 2 || cells[0].text.empty() || std::ranges::any_of(cells, &TableCell::isQuotedBlank))
                throw Error("line {}: expected two names with a comma between, found {}", lines.number(),
                            excerpt(*line));
            pairs.emplace_back(cells[0].text, cells[1].text);
            checkTensorCount(pairs.size());
        }
    });
    return pairs;
}

bool NameMapping::isNumber(const std::string& fileName) {
    const size_t end = fileName.find_first_not_of("0123456789");
    return end == std::string::npos || (end > 0 && end == fileName.rfind('.'));
}

NameMapping::NameMapping(const Path& folder, Warnings& warnings) {
    if (FileStamp::of(folder / kFileName).size == 0) return;
    try {
        for (auto& [number, name] : readNamePairs(folder / kFileName)) names_[number] = Path(name).filename();
    } catch (const Error& error) {
        warnings.push_back(error.problem().so(translated("files keep their numbers as names")));
    }
}

std::string NameMapping::realName(const std::string& fileName) const {
    // Some writers list the number with the extension that its file has, and some without.
    for (const std::string& key : {fileName, Path(fileName).stem().string()}) {
        const auto found = names_.find(key);
        if (found == names_.end() || found->second.empty()) continue;
        const std::string extension = Path(fileName).extension();
        return found->second.ends_with(extension) ? found->second : found->second + extension;
    }
    return fileName;
}

std::string realNameOf(const Path& path, Warnings& warnings) {
    const std::string name = path.filename();
    return NameMapping::isNumber(name) ? NameMapping(path.parent_path(), warnings).realName(name) : name;
}

}  // namespace tilescope
