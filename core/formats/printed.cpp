#include "core/formats/printed.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/file/line_reader.h"
#include "core/formats/bracket_list.h"
#include "core/formats/table_reader.h"

namespace tilescope {
namespace {

/// Where the values start after "tensor(" or "array(", or in a line that is a list itself.
std::optional<std::string_view> printedValuesIn(std::string_view line) {
    if (BracketList::opens(line)) return line;
    for (const std::string_view call : {"tensor(", "array("}) {
        if (const size_t at = line.find(call); at != std::string_view::npos) {
            const std::string_view rest = line.substr(at + call.size());
            if (rest.starts_with('[') || parseReal(rest.substr(0, rest.find_first_of(",)")))) return rest;
        }
    }
    return std::nullopt;
}

/// Passes over comments, and over a caption such as PyTorch's "Parameter containing:".
std::optional<std::string_view> findPrintedValues(LineReader& lines) {
    while (const auto next = lines.next()) {
        const std::string_view line = trimmed(*next);
        if (line.empty() || line.starts_with('#') || line.starts_with(">>>") || line.ends_with(':')) continue;
        return printedValuesIn(line);
    }
    return std::nullopt;
}

/// From what follows the values, as in ", device='npu:0', dtype=torch.float16)".
std::optional<DType> printedType(std::string_view remarks) {
    constexpr std::string_view kKey = "dtype=";
    const size_t at = remarks.find(kKey);
    if (at == std::string_view::npos) return std::nullopt;
    remarks.remove_prefix(at + kKey.size());
    const std::optional<DType> dtype = findDType(remarks.substr(0, remarks.find_first_of(",)")));
    return dtype && bitsOf(*dtype) >= 8 && !isComplex(*dtype) ? dtype : std::nullopt;
}

}  // namespace

std::optional<TensorFile> readPrinted(const Opening& opening) {
    if (!opening.hasExtension(kTableExtensions) || opening.file->text(0, 512).find('\0') != std::string::npos)
        return std::nullopt;
    LineReader lines(*opening.file, opening.task);
    const std::optional<std::string_view> first = findPrintedValues(lines);
    if (!first) return std::nullopt;
    const bool isScalar = !first->starts_with('[');
    std::string start(*first);
    if (isScalar) start.insert(std::min(start.find_first_of(",)"), start.size()), "]").insert(0, "[");

    BracketList list;
    std::string remarks;
    for (std::optional<std::string_view> line = start; line; line = lines.next()) {
        about(phrase("line {}", lines.number()), [&] {
            const std::string_view rest = trimmed(list.add(*line));
            if (rest.empty() || rest.starts_with('#') || rest == ">>>") return;
            // Anything else might be more values.
            const bool isRemark = rest.find('[') == std::string_view::npos && !remarks.ends_with(')') &&
                                  (rest.find('=') != std::string_view::npos || rest == ")" || rest == ",");
            if (!isRemark) throw Error("expected one tensor, found {} after it", excerpt(rest));
            remarks += rest;
        });
    }
    if (!list.complete()) throw Error("its values are cut short: a ']' is missing");
    if (list.missing() > 0) throw Error("expected a number, found {}", excerpt("-"));

    StoredArray array{.name = opening.stem()};
    list.describe(printedType(remarks).value_or(list.apparentType()), array);
    if (isScalar) array.shape = Shape();
    if (!isInteger(*array.dtype))
        array.warnings.emplace_back(
            translated("its digits were rounded when it was printed, so small differences mean nothing"));
    return loneTensor(FileKind::Printed, std::move(array));
}

}  // namespace tilescope
