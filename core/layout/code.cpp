#include "core/layout/code.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"

namespace tilescope {
namespace {

using CodeLines = std::vector<Statement>;

std::string blockOf(const CodeLines& lines, std::string_view marker) {
    constexpr size_t kWidestAligned = 64;
    size_t width = 0;
    for (const auto& [code, comment] : lines)
        width = code.size() > kWidestAligned ? width : std::max(width, code.size());
    std::string block;
    for (const auto& [code, comment] : lines)
        block += comment.empty() ? fmt::format("    {}\n", code)
                                 : fmt::format("    {:<{}}  {} {}\n", code, width, marker, comment);
    return block;
}

std::vector<std::string> indexVariables(const Layout& layout, std::string_view taken = {}) {
    std::vector<std::string> names = layout.axes().names();
    const bool areLetters = !names.empty() && std::ranges::all_of(names, [&](const std::string& name) {
        return name.size() == 1 && taken.find(lowerCase(name)) == std::string_view::npos;
    });
    names.resize(layout.shape().rank());
    for (size_t axis = 0; axis < names.size(); ++axis)
        names[axis] = areLetters ? lowerCase(names[axis]) : fmt::format("d{}", axis);
    return names;
}

/// "value / divisor % extent", without what cannot change a value below `limit`.
std::string digitCode(std::string value, int64_t limit, int64_t divisor, int64_t extent, std::string_view division) {
    if (divisor > 1) value += fmt::format(" {} {}", division, divisor);
    if (ceilDiv(limit, divisor) > extent) value += fmt::format(" % {}", extent);
    return value;
}

std::string timesCode(const std::string& value, int64_t factor) {
    return factor == 1 ? value : fmt::format("{} * {}", value, factor);
}

/// What each part adds to the offset.
CodeLines offsetTerms(const Mapping& mapping, const std::vector<std::string>& variables, std::string_view division) {
    CodeLines lines;
    const std::vector<int64_t> strides = mapping.partShape().strides();
    for (size_t i = 0; i < strides.size(); ++i) {
        const Mapping::Part& part = mapping.parts()[i];
        const Mapping::VirtualAxis& axis = mapping.virtualAxes()[part.virtualAxis];
        std::vector<std::string> terms;
        for (const auto& [number, weight] : axis.terms) {
            const Mapping::Digit& digit = mapping.digits()[number];
            terms.push_back(timesCode(
                digitCode(variables[digit.axis], mapping.shape()[digit.axis], digit.divisor, digit.extent, division),
                weight));
        }
        if (terms.empty() || part.extent == 0 || (part.extent == 1 && part.divisor > 1)) continue;
        const std::string value = terms.size() > 1 ? "(" + joined(terms, " + ") + ")" : terms[0];
        lines.emplace_back(timesCode(digitCode(value, axis.extent, part.divisor, part.extent, division), strides[i]),
                           part.name);
    }
    return lines;
}

Statement swizzleCode(const Swizzle& swizzle) {
    return {fmt::format("offset ^= (offset & {:#x}) >> {}", swizzle.mask(), swizzle.shift), "the swizzle"};
}

/// Adds up `offset`, from the variables of the index on.
CodeLines offsetCode(const Layout& layout, bool isC) {
    CodeLines lines = offsetTerms(layout.mapping(), indexVariables(layout), isC ? "/" : "//");
    for (Statement& line : lines) line.code.insert(0, "offset += ");
    if (layout.mapping().swizzle()) lines.push_back(swizzleCode(layout.mapping().swizzle()));
    for (Statement& line : lines) line.code += isC ? ";" : "";
    return lines;
}

std::string cCode(const Layout& layout) {
    std::vector<std::string> parameters;
    for (const std::string& variable : indexVariables(layout)) parameters.push_back("int64_t " + variable);
    return fmt::format(
        "#include <stdint.h>\n\n// Where an element lies, counted in cells.\n"
        "static inline int64_t offset_of({}) {{\n    int64_t offset = 0;\n{}    return offset;\n}}\n",
        parameters.empty() ? "void" : joined(parameters, ", "), blockOf(offsetCode(layout, true), "//"));
}

std::string indexedCode(const Layout& layout, bool isTorch) {
    const std::string shape = tupleOf(layout.shape().extents());
    const std::vector<std::string> variables = indexVariables(layout);
    const char* library = isTorch ? "torch" : "np";
    CodeLines lines;
    for (size_t axis = 0; axis < variables.size(); ++axis) {
        std::vector<int64_t> extents(variables.size() - axis, 1);
        extents[0] = layout.shape()[axis];
        lines.emplace_back(fmt::format("{} = {}.arange({}){}", variables[axis], library, extents[0],
                                       extents.size() > 1 ? ".reshape" + tupleOf(extents) : ""),
                           "");
    }
    lines.emplace_back(fmt::format("offset = {0}.zeros({1}, dtype={0}.int64)", library, shape), "");
    std::ranges::move(offsetCode(layout, false), std::back_inserter(lines));
    const int64_t cells = layout.storageShape().count();
    CodeLines packing{{isTorch ? fmt::format("stored = x.new_zeros({})", cells)
                               : fmt::format("stored = np.zeros({}, x.dtype)", cells),
                       "padding stays zero"},
                      {"stored[offsets()] = x", "each element to its cell"},
                      {"return stored.reshape(" + tupleOf(layout.storageShape().extents()) + ")"}};
    if (layout.format()->overlaps)
        packing = {{"raise ValueError(\"these strides overlap or interleave, so they can only be read\")"}};
    return fmt::format(
        "def offsets():\n    \"\"\"Where each element lies, counted in cells.\"\"\"\n{}    return offset\n\n\n"
        "def pack(x):\n{}\n\ndef unpack(stored):\n    return stored.reshape(-1)[offsets()]\n",
        blockOf(lines, "#"), blockOf(packing, "#"));
}

Statement paddingCode(const PackingStep& step, bool isTorch, bool undoes) {
    std::vector<std::string> amounts;
    std::vector<std::string> changes;
    for (size_t axis = 0; axis < step.from.size(); ++axis) {
        const int64_t from = step.from[axis].extent;
        const int64_t to = step.to[axis].extent;
        if (from != to)
            changes.push_back(
                fmt::format("{} from {} to {}", step.from[axis].name, undoes ? to : from, undoes ? from : to));
        if (undoes) {
            amounts.push_back(from == to ? ":" : fmt::format(":{}", from));
        } else if (isTorch) {
            amounts.insert(amounts.begin(), fmt::format("0, {}", to - from));
        } else {
            amounts.push_back(fmt::format("(0, {})", to - from));
        }
    }
    if (undoes) return {"x[" + joined(amounts, ", ") + "]", "cut " + joined(changes, ", ")};
    return {fmt::format("{}.pad(x, [{}])", isTorch ? "F" : "np", joined(amounts, ", ")),
            "pad " + joined(changes, ", ")};
}

Statement stepCode(const PackingStep& step, bool isTorch, bool undoes) {
    if (step.kind == PackingStep::Kind::Pad) return paddingCode(step, isTorch, undoes);
    std::vector<int64_t> numbers;
    std::vector<std::string> names;
    for (const auto& [name, extent] : undoes ? step.from : step.to) {
        names.push_back(name);
        numbers.push_back(extent);
    }
    if (step.kind == PackingStep::Kind::Reshape)
        return {"x.reshape" + (numbers.empty() ? "(())" : "(" + joined(numbers, ", ") + ")"),
                "as " + joined(names, ", ")};
    for (size_t axis = 0; axis < numbers.size(); ++axis)
        numbers[undoes ? step.order[axis] : axis] = static_cast<int64_t>(undoes ? axis : step.order[axis]);
    return {fmt::format("x.{}({})", isTorch ? "permute" : "transpose", joined(numbers, ", ")),
            "order " + joined(names, ", ")};
}

std::string steppedCode(const Layout& layout, const std::vector<PackingStep>& steps, bool isTorch) {
    CodeLines packing;
    CodeLines unpacking;
    for (const PackingStep& step : steps) {
        packing.push_back(stepCode(step, isTorch, false));
        unpacking.insert(unpacking.begin(), stepCode(step, isTorch, true));
    }
    if (steps.empty() || steps.back().kind != PackingStep::Kind::Reshape)
        unpacking.insert(unpacking.begin(),
                         {"x.reshape(" + tupleOf(layout.storageShape().extents()) + ")", "it may come flat"});
    unpacking[0].code.replace(0, 1, "stored");
    for (CodeLines* lines : {&packing, &unpacking}) {
        for (auto& line : *lines) line.code.insert(0, "x = ");
        lines->emplace_back(isTorch ? "return x.contiguous()" : "return x.copy()", "");
    }
    return fmt::format("def pack(x):\n{}\n\ndef unpack(stored):\n{}", blockOf(packing, "#"), blockOf(unpacking, "#"));
}

}  // namespace

std::string tupleOf(const std::vector<int64_t>& numbers) {
    return "(" + joined(numbers, ", ") + (numbers.size() == 1 ? ",)" : ")");
}

Statement numPyExpressionOf(const PackingStep& step, bool undoes) {
    return stepCode(step, false, undoes);
}

std::vector<Statement> numPyOffsetsOf(const Layout& layout) {
    const std::vector<std::string> variables = indexVariables(layout, "xy");
    std::vector<std::string> terms;
    for (const Statement& term : offsetTerms(layout.mapping(), variables, "//")) terms.push_back(term.code);
    if (terms.empty()) terms.push_back("0 * " + variables.at(0));
    CodeLines lines{{fmt::format("{}{} = np.indices({})", joined(variables, ", "), variables.size() == 1 ? "," : "",
                                 tupleOf(layout.shape().extents()))},
                    {"offset = " + joined(terms, " + ")}};
    if (layout.mapping().swizzle()) lines.push_back(swizzleCode(layout.mapping().swizzle()));
    return lines;
}

CodeLanguage parseCodeLanguage(std::string_view text) {
    const std::string name = lowerCase(trimmed(text));
    if (name == "numpy" || name == "python") return CodeLanguage::NumPy;
    if (name == "torch" || name == "pytorch") return CodeLanguage::Torch;
    if (name == "c") return CodeLanguage::C;
    throw Error("expected one of {}, found {}", "numpy, torch, c", excerpt(text));
}

std::string codeOf(const Layout& layout, DType dtype, CodeLanguage language) {
    const char* marker = language == CodeLanguage::C ? "//" : "#";
    std::string code = fmt::format("{0} Logical: {1} {2} {3}\n{0} Stored:  {4}, in the shape {5}\n", marker,
                                   nameOf(dtype), layout.axes().text(), tupleOf(layout.shape().extents()),
                                   layout.text(), tupleOf(layout.storageShape().extents()));
    if (bitsOf(dtype) == 4)
        code += fmt::format("{} A cell is one value. In a file two share a byte, the first in its low half.\n", marker);
    if (language == CodeLanguage::C) return code + cCode(layout);
    const bool isTorch = language == CodeLanguage::Torch;
    const auto steps = packingStepsOf(layout);
    const std::string functions = steps ? steppedCode(layout, *steps, isTorch) : indexedCode(layout, isTorch);
    const char* imports = !isTorch ? "import numpy as np" : steps ? "import torch.nn.functional as F" : "import torch";
    return fmt::format("{}{}\n\n\n{}", code, imports, functions);
}

}  // namespace tilescope
