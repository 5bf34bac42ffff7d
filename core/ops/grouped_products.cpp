#include "core/ops/activations.h"
#include "core/ops/product.h"
#include "core/ops/quantising.h"
#include "core/ops/rearranging.h"
#include "core/ops/scaled_products.h"

namespace tilescope::ops {
namespace {

/// A dump lays the lists of a grouped product end to end. Their types and the number of groups tell them apart.
class Groups {
public:
    explicit Groups(const Call& call) : call_(call) {
        std::ranges::copy_if(call.inputs, std::back_inserter(tensors_),
                             [](const Tensor& input) { return input.bytes && input.shape().count() > 0; });
        const auto list = std::find_if(tensors_.rbegin(), tensors_.rend(), [&](const Tensor& input) {
            return input.dtype == DType::Int64 &&
                   input.shape().rank() == (call.attributes.integer("group_list_type", 0) == 2 ? 2U : 1U);
        });
        count_ = call.outputs.size();
        if (list != tensors_.rend() && list - tensors_.rbegin() <= 1) {
            if (list != tensors_.rbegin()) perToken_ = columnOf(tensors_.back());
            readStretches(*list);
            tensors_.erase(list.base() - 1, tensors_.end());
        }
        std::ranges::transform(tensors_, tensors_.begin(), unpackable);
        xCount_ = stretches_.empty() ? count_ : 1;
        if (tensors_.size() <= xCount_) throw misfit();
        isStacked_ = !stretches_.empty() && (tensors_[1].shape().rank() == 3 || splitsTerms());
        if ((tensors_.size() - xCount_) % listLength() != 0) throw misfit();
    }

    /// Two floats beside a quantised weight are a scale and an offset, or a bias and a scale.
    bool isAmbiguous() const { return !isInteger(tensors_[0].dtype) && listCount() == 3; }

    References outputs(bool hasBias) const {
        References products;
        for (size_t group = 0; group < count_; ++group)
            products.push_back(activated(scaledProduct(call_, operandsOf(group, hasBias))).asOutput(group));
        if (stretches_.empty() || call_.outputs.size() > 1) return products;
        std::vector<Part> parts;
        for (size_t group = 0; group < count_; ++group) {
            const Reference& product = products[group];
            if (!splitsTerms()) {
                parts.push_back({{stretches_[group].begin, 0}, product});
                continue;
            }
            Part& part = parts.emplace_back(Part{{static_cast<int64_t>(group), 0, 0}, product});
            part.values.shape = {1, product.shape[0], product.shape[1]};
            part.values.effortOf = nullptr;
            part.values.compute = [product](const Box& box, const Task& task) {
                return product.compute({box[1], box[2]}, task);
            };
        }
        const Shape& first = products[0].shape;
        Reference whole = assembled(
            undefined(splitsTerms() ? Shape{std::ssize(parts), first[0], first[1]} : Shape{x(0).shape[0], first[1]}),
            parts);
        whole.depth = products[0].depth;
        whole.summed = splitsTerms() ? 0 : products[0].summed;
        whole.effortOf = [depth = x(0).shape[1]](const Box& box) { return productEffort(box, depth); };
        return {whole};
    }

private:
    static Error misfit() {
        return Error("expected x, weight and their lists to have a tensor for each group, or one for all");
    }
    bool splitsTerms() const { return call_.attributes.integer("group_type", -1) == 2; }
    size_t listLength() const { return isStacked_ ? 1 : count_; }
    /// The weights, and the lists after them.
    size_t listCount() const { return (tensors_.size() - xCount_) / listLength(); }

    void readStretches(const Tensor& list) {
        const std::vector<int64_t> numbers = indicesOf(list, "group_list", {0, kMaxElements});
        const int64_t type = call_.attributes.integer("group_list_type", 0);
        count_ = list.shape()[0];
        if (type == 2) expectShape(list, "group_list", {list.shape()[0], 2});
        stretches_.resize(count_);
        for (int64_t end = 0, entry = 0; entry < list.shape()[0]; ++entry) {
            const int64_t group = type == 2 ? numbers[2 * entry] : entry;
            const int64_t size = type == 0 ? numbers[entry] - end : numbers[type == 2 ? 2 * entry + 1 : entry];
            if (size < 0 || group >= list.shape()[0])
                throw Error("expected {} to be running totals, counts, or pairs of group and count", "group_list");
            if (size > 0) stretches_[group] = {end, end + size};
            end += size;
        }
    }

    Reference x(size_t number) const {
        if (!stretches_.empty() && tensors_[0].shape().rank() != 2) throw misfit();
        return Reference::of(matricesOf(unpacked(tensors_[number]), "x", call_.attributes.flag("transpose_x")));
    }

    /// A group's own part of a list.
    Reference partOf(size_t list, size_t group) const {
        Tensor tensor = tensors_[xCount_ + list * listLength() + (isStacked_ ? 0 : group)];
        if (list == 0) tensor = matricesOf(unpacked(tensor), "weight", call_.attributes.flag("transpose_weight"));
        if (list == 0 && !stretches_.empty() && tensor.shape().rank() != (isStacked_ && !splitsTerms() ? 3U : 2U))
            throw misfit();
        if (!isStacked_ || splitsTerms()) return asReference(tensor);
        if (tensor.shape().rank() == 0 || tensor.shape()[0] != static_cast<int64_t>(count_)) throw misfit();
        const auto index = static_cast<int64_t>(group);
        return withoutAxis(sliced(asReference(tensor), 0, {index, index + 1}), 0);
    }

    Reference stretchOf(const Reference& whole, size_t axis, size_t group) const {
        if (stretches_[group].end > whole.shape[axis])
            throw Error("expected {} from {} to {}, found {}", "group_list", 0, whole.shape[axis],
                        stretches_[group].end);
        return sliced(whole, axis, stretches_[group]);
    }

    Scaled operandsOf(size_t group, bool hasBias) const {
        Scaled operands{x(stretches_.empty() ? group : 0), partOf(0, group)};
        if (!stretches_.empty()) {
            operands.x = stretchOf(operands.x, splitsTerms() ? 1 : 0, group);
            if (splitsTerms()) operands.weight = stretchOf(operands.weight, 0, group);
            if (perToken_) operands.perToken = stretchOf(*perToken_, 0, group);
        }
        std::vector<Given*> places{&operands.bias};
        if (isInteger(operands.x.dtype)) {
            if (operands.weight.dtype != operands.x.dtype)
                throw Error("expected x and weight to have one type, found {} and {}", nameOf(operands.x.dtype),
                            nameOf(operands.weight.dtype));
            places.push_back(&operands.scale);
            if (listCount() == 2 && partOf(1, group).dtype != DType::Int32) places.erase(places.begin());
        } else if (isInteger(operands.weight.dtype)) {
            places.insert(places.end(), {&operands.weightScale, &operands.weightOffset});
            if (listCount() < 4 && !hasBias) places.erase(places.begin());
        }
        if (listCount() - 1 > places.size()) throw misfit();
        for (size_t list = 1; list < listCount(); ++list) *places[list - 1] = partOf(list, group);
        return operands;
    }

    Reference activated(const Reference& product) const {
        using enum Activation;
        constexpr std::array kByNumber{None, Relu, TanhGelu, Gelu, FastGelu, Swish};
        const auto number = static_cast<size_t>(call_.attributes.integer("act_type", 0));
        if (number >= kByNumber.size())
            throw call_.attributes.senseless("act_type", phrase("expected at most {}", kByNumber.size() - 1));
        return Tail{.activation = kByNumber[number]}.after(product, call_.rounding());
    }

    const Call& call_;
    std::vector<Tensor> tensors_;
    std::vector<Range> stretches_;  ///< Of the rows or the terms. None if each group has its own x.
    Given perToken_;
    size_t count_ = 0;
    size_t xCount_ = 0;
    bool isStacked_ = false;  ///< One tensor holds the weights of all groups.
};

References defineGroupedMatmul(const Call& call) {
    const Groups groups(call);
    References forms = groups.outputs(false);
    if (!groups.isAmbiguous()) return forms;
    try {
        std::ranges::move(groups.outputs(true), std::back_inserter(forms));
    } catch (const Error&) {
        return forms;  // Their shapes have settled it.
    }
    return forms;
}

}  // namespace

std::vector<Operator> groupedProductOperators() {
    using enum Attribute::Kind;
    const Attribute type = takenFromTensors("dtype");
    return {
        {.types = {"GroupedMatmul"},
         .inputNames =
             "x[], weight[], bias[], scale[], antiquant_scale[], antiquant_offset[], group_list?, per_token_scale?",
         .leastInputs = 2,
         .mostInputs = Operator::kAnyNumber,
         .attributes = {transposing("transpose_x"),
                        transposing("transpose_weight"),
                        {"group_type", Integers, "N", "-1"},
                        {"group_list_type", Integers, "N", "0"},
                        {"act_type", Integers, "N", "0"},
                        takenFromTensors("split_item"),
                        type},
         .searches = {among("group_type", {"-1", "2"}), among("group_list_type", {"0", "1", "2"}),
                      eitherWay("transpose_x"), eitherWay("transpose_weight")},
         .define = defineGroupedMatmul,
         .slips = scaledSlips,
         .convertsTypes = true,
         .spellings = {{"npu_grouped_matmul",
                        "x... weight... bias... scale... antiquant_scale... antiquant_offset... group_list... "
                        "per_token_scale... split_item: group_type:group_type group_list_type:group_list_type "
                        "act_type:act_type tuning_config: output_dtype:"}}},
    };
}

}  // namespace tilescope::ops
