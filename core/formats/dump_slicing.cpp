#include "core/formats/dump_slicing.h"

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/formats/dump_name.h"
#include "core/formats/json.h"
#include "core/formats/limits.h"

namespace tilescope {

DumpSlicing::DumpSlicing(const std::string& attribute, const std::string& fileName) {
    constexpr const char* kCountKey = "slice_instance_num";
    if (attribute.find(kCountKey) == std::string::npos) return;
    facts_ = std::make_shared<const nlohmann::json>(parseJson(attribute));
    if (const auto count = facts_->find(kCountKey); count != facts_->end() && count->is_number_integer())
        count_ = std::clamp<int64_t>(*count, 1, kMaxTensors);
    thread_ = DumpName::parse(fileName).value_or(DumpName()).thread;
}

Box DumpSlicing::statedSlice(const std::string& side, size_t slot) const {
    Box box;
    const auto slices = facts_->find(side + "_tensor_slice");
    if (slices == facts_->end() || slices->empty()) return box;
    for (const auto& range : slices->at(*thread_).at(slot)) box.push_back({range.at("lower"), range.at("higher")});
    return box;
}

/// Without stated ranges, the size tells a slice's length. Its place is sure only at an end, or among equal slices.
Box DumpSlicing::evenSlice(const std::string& side, size_t slot, const StoredArray& array) const {
    const std::vector<int64_t> cuts = facts_->at(side + "CutList").at(slot);
    const auto isCut = [](int64_t parts) { return parts > 1; };
    if (cuts.size() != array.shape->rank() || std::ranges::count_if(cuts, isCut) != 1) return {};
    const size_t axis = std::ranges::find_if(cuts, isCut) - cuts.begin();
    const int64_t extent = (*array.shape)[axis];
    const int64_t length = array.bytes / std::max<int64_t>(storedBytes(*array.dtype, array.shape->count() / extent), 1);
    const bool isLast = thread_ == count_ - 1;
    if (thread_ != 0 && !isLast && (extent % count_ != 0 || extent / count_ != length)) return {};
    Box box = wholeBox(*array.shape);
    box[axis].begin = isLast ? extent - length : *thread_ * length;
    box[axis].end = box[axis].begin + length;
    return box;
}

void DumpSlicing::apply(const std::string& side, size_t slot, StoredArray& array) const {
    if (count_ == 1 || !array.dtype || !array.shape || array.bytes >= storedBytes(*array.dtype, array.shape->count()))
        return;
    if (!thread_ || thread_ >= count_)
        throw Error("it is one of {} slices, and the file's name does not say which", count_);
    Box box;
    try {
        box = statedSlice(side, slot);
        if (box.empty()) box = evenSlice(side, slot, array);
    } catch (const nlohmann::json::exception&) {
        box.clear();
    }
    bool fits = box.size() == array.shape->rank();
    for (size_t axis = 0; fits && axis < box.size(); ++axis)
        fits = box[axis].begin < box[axis].end && Range{0, (*array.shape)[axis]}.covers(box[axis]);
    if (!fits || storedBytes(*array.dtype, volumeOf(box)) > array.bytes)
        throw Error("it is one of {} slices, and the dump does not say where it lies", count_);
    array.slice = box;
}

}  // namespace tilescope
