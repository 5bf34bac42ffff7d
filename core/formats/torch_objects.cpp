#include "core/formats/torch_objects.h"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "core/base/error.h"
#include "core/formats/limits.h"

namespace tilescope {
namespace {

using PickleNode = Pickle::Node;
using NodeKind = PickleNode::Kind;

const PickleNode& itemOf(const PickleNode& sequence, size_t position, NodeKind kind) {
    if (sequence.kind != NodeKind::Sequence || position >= sequence.items.size() ||
        sequence.items[position]->kind != kind) {
        throw Error("its pickle is damaged: it does not describe a tensor as PyTorch does");
    }
    return *sequence.items[position];
}

int64_t countOf(const PickleNode& sequence, size_t position) {
    const int64_t count = itemOf(sequence, position, NodeKind::Integer).number;
    if (count < 0) throw Error("its pickle is damaged: it has the negative size, stride or offset {}", count);
    return count;
}

std::vector<int64_t> countsOf(const PickleNode& sequence) {
    if (sequence.items.size() > kMaxRank)
        throw Error("rank {} is past the limit of {}", sequence.items.size(), kMaxRank);
    std::vector<int64_t> counts;
    for (size_t i = 0; i < sequence.items.size(); ++i) counts.push_back(countOf(sequence, i));
    return counts;
}

/// A function and its arguments, once parameters and subclasses are unwrapped.
struct Rebuilding {
    std::string_view function;
    const PickleNode* arguments;
};

std::optional<Rebuilding> rebuildingOf(const PickleNode& node) {
    const PickleNode* callee = node.callee;
    const PickleNode* arguments = node.arguments;
    for (size_t depth = 0; depth < kMaxNesting && callee != nullptr && callee->module.starts_with("torch"); ++depth) {
        const std::string_view function = callee->text;
        const auto& items = arguments->items;
        if (function.starts_with("_rebuild_tensor") || function.starts_with("_rebuild_sparse") ||
            function == "_rebuild_qtensor" || function == "_rebuild_npu_tensor")
            return Rebuilding{function, arguments};
        const bool wraps =
            function.starts_with("_rebuild_parameter") || function == "_rebuild_device_tensor_from_cpu_tensor";
        if (wraps && !items.empty()) {
            std::tie(callee, arguments) = std::pair(items[0]->callee, items[0]->arguments);
        } else if (function.starts_with("_rebuild_from_type") && items.size() > 2) {
            std::tie(callee, arguments) = std::pair(items[0], items[2]);
        } else {
            break;
        }
    }
    return std::nullopt;
}

/// The shape, the type, the order and the cells, as the pickles of protocol 5 and those before it give them.
std::optional<std::array<const PickleNode*, 4>> numpyPartsOf(const PickleNode& node) {
    if (node.callee == nullptr || !node.callee->module.starts_with("numpy")) return std::nullopt;
    const bool isOfBuffer = node.callee->text == "_frombuffer";
    const PickleNode* parts = isOfBuffer ? node.arguments : node.callee->text == "_reconstruct" ? node.state : nullptr;
    if (parts == nullptr || parts->items.size() < (isOfBuffer ? 4 : 5)) return std::nullopt;
    const auto& items = parts->items;
    if (!isOfBuffer && items[4]->kind == NodeKind::Sequence) return std::nullopt;  // Objects, which are searched.
    return isOfBuffer ? std::array{items[2], items[1], items[3], items[0]}
                      : std::array{items[1], items[2], items[3], items[4]};
}

/// Protocol 2 has no bytes, so it writes them as the text that has them for its code points.
std::string pickledBytes(const PickleNode& node) {
    if (node.kind != NodeKind::Call) return std::string(node.text);
    if (node.arguments->items.empty()) return {};
    const std::string_view text = node.arguments->items[0]->text;
    std::string bytes;
    for (size_t at = 0; at < text.size(); ++at) {
        const auto lead = static_cast<unsigned char>(text[at]);
        bytes += static_cast<char>(lead < 0x80 || at + 1 == text.size() ? lead : lead << 6 | (text[++at] & 0x3F));
    }
    return bytes;
}

/// Much as Python prints it. False for what has no such text.
bool appendKey(const PickleNode& key, size_t depth, std::string& text) {
    constexpr size_t kLongestKey = 4096;
    if (depth > kMaxNesting || (depth > 0 && text.size() > kLongestKey)) return false;
    switch (key.kind) {
        case NodeKind::None: text += "None"; return true;
        case NodeKind::Integer: text += std::to_string(key.number); return true;
        case NodeKind::Real: text += fmt::format("{}", key.real); return true;
        case NodeKind::Text: text += depth == 0 ? std::string(key.text) : fmt::format("'{}'", key.text); return true;
        case NodeKind::Global: text += key.text; return true;
        case NodeKind::Call:
            return key.state == nullptr && appendKey(*key.callee, depth + 1, text) &&
                   appendKey(*key.arguments, depth + 1, text);
        case NodeKind::Sequence: break;
        default: return false;
    }
    text += '(';
    for (size_t i = 0; i < key.items.size(); ++i) {
        if (i > 0) text += ", ";
        if (!appendKey(*key.items[i], depth + 1, text)) return false;
    }
    text += key.items.size() == 1 ? ",)" : ")";
    return true;
}

class TensorSearch {
public:
    using Form = PickledTensor::Form;

    std::vector<PickledTensor> run(const PickleNode& root) {
        visit(root);
        return std::move(found_);
    }

private:
    void visit(const PickleNode& node) {
        // Containers that share containers can unfold beyond any bound.
        constexpr int64_t kMostSteps = 64 * static_cast<int64_t>(kMaxTensors);
        if (++steps_ > kMostSteps) throw Error("its pickle unfolds to more items than the limit of {}", kMostSteps);
        if (const auto rebuilding = rebuildingOf(node)) return addTorch(node, *rebuilding);
        if (numpyPartsOf(node)) return add({pathName(), Form::Numpy, &node});
        const bool isObject = node.kind == NodeKind::Call;
        if ((node.items.empty() && !isObject) || barren_.contains(&node) || std::ranges::count(ancestors_, &node) > 0)
            return;
        // Objects, such as a trainer's, may be linked to any depth. A storage that is missed so is reported.
        if (ancestors_.size() == kMaxNesting && objectDepth_ > 0) return;

        ancestors_.push_back(&node);
        checkNesting(ancestors_.size());
        const size_t foundBefore = found_.size();
        const bool keyed = node.kind != NodeKind::Sequence;
        for (size_t i = keyed ? 1 : 0; i < node.items.size(); i += keyed ? 2 : 1) {
            path_.emplace_back(keyed ? node.items[i - 1] : nullptr, keyed ? i / 2 : i);
            visit(*node.items[i]);
            path_.pop_back();
        }
        if (isObject && objects_.insert(&node).second) {
            ++objectDepth_;
            if (node.state != nullptr) visit(*node.state);
            visit(*node.arguments);
            --objectDepth_;
        }
        if (found_.size() == foundBefore) barren_.insert(&node);
        ancestors_.pop_back();
    }

    std::string pathName() const {
        std::string name;
        std::string_view separator;
        bool isSubmodule = false;
        for (const auto& [key, position] : path_) {
            std::string text;
            if (key == nullptr || !appendKey(*key, 0, text)) text = std::to_string(position);
            if (objectDepth_ > 0 && (text == "_modules" || text == "_parameters" || text == "_buffers")) {
                isSubmodule = text == "_modules";
                continue;
            }
            name += std::exchange(separator, std::exchange(isSubmodule, false) ? "." : "/");
            name += text;
            checkHeaderSize(nameBytes_ + name.size());
        }
        return name;
    }

    void addTorch(const PickleNode& call, const Rebuilding& rebuilding) {
        const auto& arguments = rebuilding.arguments->items;
        const bool isQuantised = rebuilding.function == "_rebuild_qtensor" && arguments.size() > 4;
        const std::string name = isQuantised && path_.empty() ? "tensor" : pathName();
        add({name, rebuilding.function.starts_with("_rebuild_sparse") ? Form::Sparse : Form::Torch, &call});
        constexpr std::array kParts{"", ".scale", ".zero_point", ".axis"};
        for (size_t i = 1; isQuantised && i < std::min(arguments[4]->items.size(), kParts.size()); ++i) {
            const PickleNode* part = arguments[4]->items[i];
            add({name + kParts[i], rebuildingOf(*part) ? Form::Torch : Form::Number, part});
        }
    }

    void add(PickledTensor tensor) {
        nameBytes_ += tensor.name.size();
        found_.push_back(std::move(tensor));
        checkTensorCount(found_.size());
    }

    std::vector<PickledTensor> found_;
    std::vector<std::pair<const PickleNode*, size_t>> path_;  ///< A key if there is one, and a position.
    std::vector<const PickleNode*> ancestors_;
    std::unordered_set<const PickleNode*> barren_;
    std::unordered_set<const PickleNode*> objects_;
    int objectDepth_ = 0;
    int64_t steps_ = 0;
    size_t nameBytes_ = 0;
};

}  // namespace

PickledArray PickledArray::from(const PickleNode& call) {
    const auto [shape, type, order, cells] = numpyPartsOf(call).value();
    if (type->state == nullptr || type->state->items.size() < 2 || type->arguments->items.empty())
        throw Error("its pickle is damaged: it does not describe an array as NumPy does");
    const bool hasFields = type->state->items.size() > 3 && type->state->items[3]->kind == NodeKind::Sequence;
    if (hasFields) throw NoTensors("expected an array of numbers, found one of records");
    if (order->text == "K")
        throw NoTensors("its axes lie in an order of their own; save it after np.ascontiguousarray");
    return {{.descr = fmt::format("{}{}", type->state->items[1]->text, type->arguments->items[0]->text),
             .shape = Shape(countsOf(*shape)),
             .isFortran = order->number != 0 || order->text == "F"},
            pickledBytes(*cells)};
}

TorchTensor TorchTensor::from(const PickleNode& call) {
    const Rebuilding rebuilding = rebuildingOf(call).value();
    const PickleNode& arguments = *rebuilding.arguments;
    const PickleNode& storage = *itemOf(arguments, 0, NodeKind::Reference).arguments;
    const bool namesType = rebuilding.function == "_rebuild_tensor_v3";
    TorchTensor tensor{
        .type = (namesType ? itemOf(arguments, 6, NodeKind::Global) : itemOf(storage, 1, NodeKind::Global)).text,
        .storage = itemOf(storage, 2, NodeKind::Text).text,
        .offset = countOf(arguments, 1),
        .view = {Shape(countsOf(itemOf(arguments, 2, NodeKind::Sequence))),
                 countsOf(itemOf(arguments, 3, NodeKind::Sequence))}};
    if (rebuilding.function == "_rebuild_qtensor") tensor.quantiser = &itemOf(arguments, 4, NodeKind::Sequence);
    const Shape& shape = tensor.view.shape;
    shape.checkLimits();
    if (tensor.view.strides.size() != shape.rank())
        throw Error("its pickle is damaged: it has {} strides for {} axes", tensor.view.strides.size(), shape.rank());
    // The stride of an axis of size 1 may be anything.
    for (size_t axis = 0; axis < shape.rank(); ++axis) {
        if (shape[axis] <= 1) tensor.view.strides[axis] = 0;
    }
    const PickleNode& flags = *arguments.items.back();
    for (size_t i = 1; flags.kind == NodeKind::Dictionary && i < std::min<size_t>(flags.items.size(), 16); i += 2) {
        const std::string_view key = flags.items[i - 1]->text;
        tensor.lazy = tensor.lazy || ((key == "conj" || key == "neg") && flags.items[i]->number != 0);
    }
    return tensor;
}

std::vector<PickledTensor> findPickledTensors(const Pickle& pickle) {
    return TensorSearch().run(pickle.root());
}

}  // namespace tilescope
