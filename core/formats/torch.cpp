#include "core/formats/torch.h"

#include <bit>
#include <unordered_map>

#include "core/base/language.h"
#include "core/base/text.h"
#include "core/base/wide.h"
#include "core/formats/fnuz.h"
#include "core/formats/limits.h"
#include "core/formats/torch_objects.h"

namespace tilescope {
namespace {

using SharedArchive = std::shared_ptr<const ZipArchive>;

std::optional<DType> torchType(std::string_view name) {
    // A storage is named after the C type, and all other names are ones that parseDType knows.
    if (name.ends_with("Storage")) name.remove_suffix(std::string_view("Storage").size());
    if (name.starts_with('Q')) name.remove_prefix(1);
    if (name == "Char") return DType::Int8;
    if (name == "Untyped") return DType::UInt8;
    if (name == "ComplexFloat") return DType::Complex64;
    if (name == "ComplexDouble") return DType::Complex128;
    const auto dtype = findDType(name);
    return dtype && bitsOf(*dtype) >= 8 ? dtype : std::nullopt;
}

/// The cells from the storage's first up to the last one that the tensor uses.
Wide reachOf(const TorchTensor& tensor) {
    Wide reach = Wide(tensor.offset) + 1;
    for (size_t axis = 0; axis < tensor.view.shape.rank(); ++axis)
        reach += Wide(tensor.view.shape[axis] - 1) * tensor.view.strides[axis];
    return reach;
}

/// Two values share each of its cells.
void splitFloat4Pairs(StoredArray& array) {
    std::vector<int64_t> extents = array.shape->rank() == 0 ? std::vector<int64_t>{1} : array.shape->extents();
    extents.back() *= 2;
    array.shape = Shape(extents);
    array.setType(DType::Float4E2M1);
}

std::string quantiserText(const Pickle::Node& quantiser) {
    const auto& parts = quantiser.items;
    if (parts.size() != 3)
        return translated("it is quantised with a scale for each channel, and opens as its integers");
    return phrase("it is quantised with the scale {} and the zero point {}, and opens as its integers", parts[1]->real,
                  parts[2]->number);
}

void describeNumber(const Pickle::Node& number, StoredArray& array) {
    const bool isReal = number.kind == Pickle::Node::Kind::Real;
    if (!isReal && number.kind != Pickle::Node::Kind::Integer)
        throw Error("its pickle is damaged: it does not describe a tensor as PyTorch does");
    const int64_t cell = isReal ? std::bit_cast<int64_t>(number.real) : number.number;
    NumpyArray{isReal ? "f8" : "i8"}.describe(
        [cell](const Task&) { return std::make_shared<MemoryBytes>(std::as_bytes(std::span(&cell, 1))); }, array);
}

void describePickled(const PickledArray& pickled, StoredArray& array) {
    pickled.description.describe([cells = bytesOf(pickled.cells)](const Task&) { return cells; }, array);
    if (array.bytes != std::ssize(pickled.cells))
        throw Error("its type and shape take {} bytes, found {}", array.bytes, pickled.cells.size());
}

class Storages {
public:
    Storages(SharedArchive archive, const std::string& folder) : archive_(std::move(archive)) {
        const std::string prefix = folder + "data/";
        for (const ZipMember& member : archive_->members()) {
            if (member.name.starts_with(prefix) && member.name != prefix)
                members_[member.name.substr(prefix.size())] = &member;
            if (member.name == folder + "byteorder") bigEndian_ = archive_->start(member, 3) == "big";
        }
    }

    int64_t unusedCount() const { return std::ssize(members_) - std::ssize(used_); }

    void describe(const TorchTensor& tensor, StoredArray& array) {
        const auto found = members_.find(std::string(tensor.storage));
        if (found != members_.end()) used_.insert(found->second);
        array.shape = tensor.view.shape;
        const std::optional<Fnuz> fnuz = Fnuz::named(tensor.type);
        const bool isFloat4 = tensor.type == "float4_e2m1fn_x2";
        const auto dtype = fnuz || isFloat4 ? DType::UInt8 : torchType(tensor.type);
        if (!dtype) throw Error("its type {} is none that we read", excerpt(tensor.type));
        array.setType(*dtype);
        array.bytes = storedBytes(*dtype, tensor.view.shape.count());
        if (tensor.lazy) throw Error("it is a conjugated or negated view; save it after resolve_conj().resolve_neg()");
        if (found == members_.end()) {
            throw Error("its storage {} is not in the file{}", excerpt(tensor.storage),
                        archive_->problem().empty() ? "" : translated(", which is cut short"));
        }

        const ZipMember& member = *found->second;
        archive_->check(member);
        const Wide needed = array.bytes == 0 ? 0 : reachOf(tensor) * cellBytes(*dtype);
        if (needed > member.size)
            throw Error("its shape and strides need a storage of {:.0f} bytes, found {}", static_cast<double>(needed),
                        member.size);
        array.open = [archive = archive_, &member, skip = array.bytes == 0 ? 0 : tensor.offset * cellBytes(*dtype)](
                         const Task& task) { return bytesFrom(archive->contents(member, task), skip); };
        if (bigEndian_) array.swapBytes();
        array.gather(tensor.view);
        if (tensor.quantiser != nullptr) array.warnings.push_back(quantiserText(*tensor.quantiser));
        if (fnuz) fnuz->widen(array);
        if (isFloat4) splitFloat4Pairs(array);
    }

private:
    SharedArchive archive_;
    std::unordered_map<std::string, const ZipMember*> members_;
    std::unordered_set<const ZipMember*> used_;
    bool bigEndian_ = false;
};

}  // namespace

std::optional<TensorFile> readTorch(const SharedArchive& archive, const Opening& opening) {
    constexpr std::string_view kPickleName = "data.pkl";
    const auto member = std::ranges::find_if(archive->members(), [&](const ZipMember& each) {
        return std::string_view(each.name).substr(each.name.find('/') + 1) == kPickleName;
    });
    if (member == archive->members().end()) return std::nullopt;
    checkHeaderSize(member->size);
    const std::string bytes = about(std::string(kPickleName), [&] {
        const Bytes contents = archive->contents(*member, opening.task);
        std::string text(member->size, '\0');
        contents->read(0, std::as_writable_bytes(std::span(text)));
        return text;
    });

    const Pickle pickle(bytes);
    Storages storages(archive, member->name.substr(0, member->name.size() - kPickleName.size()));
    TensorFile file{.kind = FileKind::Torch};
    const std::vector<PickledTensor> found = findPickledTensors(pickle);
    for (const PickledTensor& tensor : found) {
        opening.task.check();
        file.admit(tensor.name.empty() ? opening.stem() : tensor.name, [&](StoredArray& admitted) {
            switch (tensor.form) {
                case PickledTensor::Form::Torch: return storages.describe(TorchTensor::from(*tensor.node), admitted);
                case PickledTensor::Form::Numpy: return describePickled(PickledArray::from(*tensor.node), admitted);
                case PickledTensor::Form::Number: return describeNumber(*tensor.node, admitted);
                case PickledTensor::Form::Sparse: throw NoTensors("it is sparse; save it after to_dense()");
            }
        });
    }
    file.holdsLoneTensor = found.size() == 1 && found[0].name.empty();
    const auto hasProblem = [](const StoredArray& array) { return !array.problem.empty(); };
    if (storages.unusedCount() > 0 && file.leftOut.empty() && std::ranges::none_of(file.arrays, hasProblem)) {
        file.leftOut.emplace_back("data", phrase("no tensor that we can name uses {} of it; a state_dict() opens whole",
                                                 counted(storages.unusedCount(), "storage")));
    }
    return file;
}

std::optional<TensorFile> refuseOldTorch(const Opening& opening) {
    constexpr std::string_view kMagic = "\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19";
    if (const std::string start = opening.file->text(0, 32);
        !start.starts_with('\x80') || start.find(kMagic) == std::string::npos)
        return std::nullopt;
    throw Error(
        "expected the zip form of torch.save, found the older one; load it and save it with PyTorch 1.6 or later");
}

}  // namespace tilescope
