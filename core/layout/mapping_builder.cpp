#include "core/layout/mapping_builder.h"

namespace tilescope {

int64_t MappingBuilder::extent(char letter) const {
    const auto position = axes_.find(letter);
    return position ? shape_[*position] : 1;
}

MappingBuilder::Axis MappingBuilder::axis(char letter) {
    if (!lettered_.contains(letter)) lettered_[letter] = axisAt(axes_.find(letter), {letter});
    return lettered_[letter];
}

MappingBuilder::Axis MappingBuilder::axisAt(std::optional<size_t> position, std::string name) {
    const int64_t extent = position ? shape_[*position] : 1;
    return sum(std::move(name), extent, {{digitAt(position, 1, extent), 1}});
}

std::optional<size_t> MappingBuilder::digit(char letter, int64_t divisor, int64_t extent) {
    // A digit that is always 0 would only hide that its neighbour moves in steps of one.
    return extent <= 1 ? std::nullopt : digitAt(axes_.find(letter), divisor, extent);
}

std::optional<size_t> MappingBuilder::digitAt(std::optional<size_t> position, int64_t divisor, int64_t extent) {
    if (!position) return std::nullopt;
    digits_.push_back({*position, std::max<int64_t>(divisor, 1), extent});
    return digits_.size() - 1;
}

MappingBuilder::Axis MappingBuilder::sum(std::string name, int64_t extent, const std::vector<Summand>& summands) {
    Mapping::VirtualAxis axis{std::move(name), extent, {}};
    for (const Summand& summand : summands) {
        if (summand.digit) axis.terms.push_back({*summand.digit, std::max<int64_t>(summand.weight, 1)});
    }
    virtualAxes_.push_back(std::move(axis));
    return Axis{virtualAxes_.size() - 1};
}

MappingBuilder& MappingBuilder::add(Axis axis, std::string_view suffix, int64_t divisor, int64_t extent) {
    const auto number = static_cast<size_t>(axis);
    parts_.push_back({virtualAxes_[number].name + std::string(suffix), number, divisor, extent});
    return *this;
}

MappingBuilder& MappingBuilder::whole(Axis axis) {
    return add(axis, "", 1, extentOf(axis));
}

MappingBuilder& MappingBuilder::tiles(Axis axis, int64_t tile) {
    return add(axis, "1", tile, ceilDiv(extentOf(axis), tile));
}

MappingBuilder& MappingBuilder::inTile(Axis axis, int64_t extent, int64_t divisor) {
    add(axis, divisor == 1 ? "0" : "0/" + std::to_string(divisor), divisor, extent).parts_.back().inTile = true;
    return *this;
}

MappingBuilder& MappingBuilder::echo(Axis axis, int64_t extent) {
    inTile(axis, extent).parts_.back().echo = true;
    return *this;
}

MappingBuilder& MappingBuilder::padded(Axis axis, int64_t multiple) {
    return add(axis, "", 1, ceilDiv(extentOf(axis), multiple) * multiple);
}

MappingBuilder& MappingBuilder::called(std::string name) {
    parts_.back().name = std::move(name);
    return *this;
}

MappingBuilder& MappingBuilder::join() {
    parts_.back().joinsPrevious = true;
    return *this;
}

MappingBuilder& MappingBuilder::joinAll() {
    for (size_t i = 1; i < parts_.size(); ++i) parts_[i].joinsPrevious = true;
    return *this;
}

}  // namespace tilescope
