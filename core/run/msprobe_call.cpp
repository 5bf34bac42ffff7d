#include "core/run/msprobe_call.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>

#include "core/base/text.h"
#include "core/formats/json.h"

namespace tilescope {
namespace {

using Json = nlohmann::ordered_json;

std::string_view textOf(const Json& value) {
    return value.is_string() ? std::string_view(value.get_ref<const std::string&>()) : std::string_view();
}

std::optional<Shape> shapeOf(const Json& list) {
    if (!list.is_array() || list.size() > kMaxRank) return std::nullopt;
    std::vector<int64_t> extents;
    double count = 1;
    for (const Json& extent : list) {
        if (!extent.is_number_unsigned()) return std::nullopt;
        count *= std::max(extent.get<double>(), 1.0);
        if (count > kMaxElements) return std::nullopt;
        extents.push_back(extent.get<int64_t>());
    }
    return Shape(std::move(extents));
}

Digest digestOf(const Json& tensor) {
    Digest digest{jsonNumber(memberOf(tensor, "Max")), jsonNumber(memberOf(tensor, "Min")),
                  jsonNumber(memberOf(tensor, "Mean")), jsonNumber(memberOf(tensor, "Norm"))};
    std::string_view hex = textOf(memberOf(tensor, "md5"));
    if (hex.starts_with("0x")) hex.remove_prefix(2);
    // Older versions wrote a real MD5, of which the start will do.
    hex = hex.substr(0, 16);
    if (uint64_t sum = 0; std::from_chars(hex.data(), hex.data() + hex.size(), sum, 16).ec == std::errc())
        digest.checksum = sum;
    return digest;
}

/// Looking a type up by its aliases is slow, and a dump has few.
std::optional<DType> typeNamed(std::string_view name) {
    thread_local std::vector<std::pair<std::string, DType>> known;
    for (const auto& [text, dtype] : known) {
        if (text == name) return dtype;
    }
    const auto dtype = findDType(name);
    if (dtype && known.size() < allDTypes().size()) known.emplace_back(name, *dtype);
    return dtype;
}

class EntryReader {
public:
    EntryReader(Call& call, Operand::Role role) : call_(call), role_(role) {}

    void read(const Json& value, const std::string& port) {
        if (value.is_array()) {
            for (size_t i = 0; i < value.size(); ++i) read(value[i], fmt::format("{}.{}", port, i));
        } else if (value.is_object()) {
            const std::string_view type = textOf(memberOf(value, "type"));
            if (value.contains("data_name") || (!type.empty() && value.contains("shape")))
                return addTensor(value, port);
            if (!type.empty()) return addValue(type, value, port);
            for (const auto& [key, inner] : value.items()) read(inner, fmt::format("{}.{}", port, key));
        }
    }

private:
    void addTensor(const Json& tensor, const std::string& port) {
        Operand operand{.port = {port},
                        .role = role_,
                        .dtype = typeNamed(textOf(memberOf(tensor, "dtype"))),
                        .shape = shapeOf(memberOf(tensor, "shape"))};
        if (tensor.contains("Max") || tensor.contains("md5")) operand.digest = digestOf(tensor);
        // A tensor that a filter has kept from being saved has the name "-1".
        if (const std::string_view file = textOf(memberOf(tensor, "data_name")); !file.empty() && file != "-1")
            operand.file = std::make_shared<const OperandFile>(OperandFile{.realName = std::string(file)});
        call_.operands.push_back(std::move(operand));
    }

    void addValue(std::string_view type, const Json& described, const std::string& port) {
        if (role_ != Operand::Role::Input) return;
        const Json& value =
            described.contains("group_ranks") ? memberOf(described, "group_ranks") : memberOf(described, "value");
        const bool isPlain =
            type == "int" || type == "float" || type == "bool" || type == "str" || type.ends_with("ReduceOp");
        const auto add = [&](const Json& each, std::string name) {
            Argument argument{{std::move(name)}, std::string(type), !isPlain};
            if (each.is_boolean()) {
                argument.value = each.get<bool>();
            } else if (each.is_number_integer()) {
                argument.value = each.get<int64_t>();
            } else if (const auto number = type == "str" ? std::nullopt : jsonNumber(each)) {
                argument.value = *number;
            } else if (each.is_string()) {
                argument.value = each.get<std::string>();
            }
            call_.arguments.push_back(std::move(argument));
        };
        if (!value.is_array()) return add(value, port);
        for (size_t i = 0; i < value.size(); ++i) add(value[i], fmt::format("{}.{}", port, i));
    }

    Call& call_;
    Operand::Role role_;
};

/// `Module.<path>.<Class>.forward.<n>` or `<Prefix>.<api>.<n>.forward`. Returns the word for its direction.
std::string_view parseName(const std::string& name, Call& call) {
    const std::vector<std::string_view> parts = split(name, '.');
    const size_t count = parts.size();
    const auto span = [&](size_t first, size_t last) { return std::string(parts[first].begin(), parts[last].end()); };
    call = {.name = name, .type = name, .kind = Call::Kind::Function, .isTimed = true};
    if (count < 4) return {};
    if (const auto number = parseDigits(parts.back()); number && (parts[0] == "Module" || parts[0] == "Cell")) {
        call.kind = Call::Kind::Module;
        call.type = parts[count - 3];
        call.module = count > 4 ? span(1, count - 4) : call.type;
        call.occurrence = *number;
        return parts[count - 2];
    }
    if (const auto number = parseDigits(parts[count - 2])) {
        call.type = span(0, count - 3);
        call.occurrence = *number;
    }
    if (parts[0].ends_with("Distributed")) call.kind = Call::Kind::Collective;
    return parts.back();
}

/// The weights that a function takes as arguments.
void markParameters(Call& call) {
    if (call.isBackward || (call.function() != "linear" && call.function() != "embedding")) return;
    const bool takesWeightFirst = call.type == "Torch.embedding";
    for (Operand& operand : call.operands) {
        const std::string& port = operand.port.name;
        const bool isValue = port == "kwargs.input" || (port == "input.0") != takesWeightFirst;
        if (operand.role == Operand::Role::Input && !isValue) operand.role = Operand::Role::Parameter;
    }
}

}  // namespace

Call msprobeCallOf(const std::string& name, const Json& entry) {
    using enum Operand::Role;
    Call call;
    const std::string_view direction = parseName(name, call);
    call.isBackward = direction == "backward" || direction == "parameters_grad";
    if (direction == "parameters_grad") {
        call.name.replace(direction.data() - name.data(), direction.size(), "backward");
        for (const auto& [parameter, list] : entry.items())
            EntryReader(call, Output)
                .read(list.is_array() && list.size() == 1 ? list.front() : list, "parameters_grad." + parameter);
        return call;
    }
    EntryReader(call, Parameter).read(memberOf(entry, "parameters"), "parameters");
    EntryReader(call, Input).read(memberOf(entry, "input_args"), "input");
    EntryReader(call, Input).read(memberOf(entry, "input"), "input");
    EntryReader(call, Input).read(memberOf(entry, "input_kwargs"), "kwargs");
    EntryReader(call, Output).read(memberOf(entry, "output"), "output");
    if (call.kind == Call::Kind::Function) markParameters(call);
    std::ranges::stable_sort(call.operands, {}, &Operand::role);
    call.operands.shrink_to_fit();
    return call;
}

std::string inDirection(std::string name, bool backward) {
    const std::string_view from = backward ? ".forward" : ".backward";
    if (const size_t at = name.rfind(from); at != std::string::npos)
        name.replace(at, from.size(), backward ? ".backward" : ".forward");
    return name;
}

}  // namespace tilescope
