#pragma once

#include <bit>
#include <cereal/cereal.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/tuple.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/variant.hpp>
#include <cstring>

#include "core/wire/checks.h"
#include "core/wire/codec.h"
#include "core/wire/forms.h"
#include "core/wire/reflection.h"

namespace tilescope::wire {

// cereal's binary archive, but that this one trusts no size, number or pointer that it reads.

static_assert(std::endian::native == std::endian::little && sizeof(size_t) == 8);

class Saver : public cereal::OutputArchive<Saver> {
public:
    explicit Saver(Memory& remembered) : OutputArchive(this), memory(remembered) {
        memory.sentBefore = std::exchange(memory.sent, {});
    }
    void put(const void* data, size_t size) { bytes.append(static_cast<const char*>(data), size); }

    Memory& memory;
    std::string bytes;
};

class Loader : public cereal::InputArchive<Loader> {
public:
    Loader(std::string_view bytes, Memory& remembered) : InputArchive(this), memory(remembered), rest(bytes) {
        memory.receivedBefore = std::exchange(memory.received, {});
    }
    void take(void* data, size_t size) {
        require(size <= rest.size());
        std::copy_n(rest.data(), size, static_cast<char*>(data));
        rest.remove_prefix(size);
    }

    Memory& memory;
    std::string_view rest;
};

template <class Value>
concept HasForm = requires(const Value& value) { formOf(value, As<Value>()); };
template <class Value>
using FormOf = decltype(formOf(std::declval<const Value&>(), As<Value>()));
template <class Value>
concept Number = std::is_arithmetic_v<Value> && !HasForm<Value>;
template <class Value>
concept Record = std::is_aggregate_v<Value> && std::is_class_v<Value> && !HasForm<Value> &&
                 !std::is_same_v<Value, std::monostate> && !requires { std::tuple_size<Value>::value; };

template <class Value>
Value loaded(Loader& from) {
    if constexpr (HasForm<Value>) {
        return fromForm(loaded<FormOf<Value>>(from), As<Value>());
    } else {
        Value value{};
        from(value);
        return value;
    }
}

template <Number Value>
void save(Saver& to, const Value& value) {
    to.put(&value, sizeof value);
}
template <Number Value>
void load(Loader& from, Value& value) {
    if constexpr (std::is_same_v<Value, bool>) {
        value = loaded<uint8_t>(from) != 0;
    } else {
        from.take(&value, sizeof value);
    }
}

template <class Value>
void save(Saver& to, const cereal::BinaryData<Value>& data) {
    to.put(data.data, data.size);
}
template <class Value>
void load(Loader& from, cereal::BinaryData<Value>& data) {
    from.take(data.data, data.size);
}
template <class Value>
void save(Saver& to, const cereal::NameValuePair<Value>& named) {
    to(named.value);
}
template <class Value>
void load(Loader& from, cereal::NameValuePair<Value>& named) {
    from(named.value);
}
template <class Value>
void save(Saver& to, const cereal::SizeTag<Value>& tag) {
    to(tag.size);
}
template <class Value>
void load(Loader& from, cereal::SizeTag<Value>& tag) {
    from(tag.size);
    require(tag.size <= from.rest.size());
}

template <HasForm Value>
void save(Saver& to, const Value& value) {
    to(formOf(value, As<Value>()));
}
template <HasForm Value>
void load(Loader& from, Value& value) {
    value = loaded<Value>(from);
}

template <class Archive, class Field>
void pass([[maybe_unused]] Archive& archive, [[maybe_unused]] Field& field) {
    if constexpr (!kStaysHome<std::remove_const_t<Field>>) archive(field);
}
template <Record Value>
void save(Saver& to, const Value& value) {
    std::apply([&](const auto&... fields) { (pass(to, fields), ...); }, fieldsOf(value));
}
template <Record Value>
void load(Loader& from, Value& value) {
    std::apply([&](auto&... fields) { (pass(from, fields), ...); }, fieldsOf(value));
}

template <class Value>
void save(Saver& to, const std::vector<Value>& values) {
    to(values.size());
    for (const Value& value : values) to(value);
}
/// It grows only as fast as there are bytes to fill it.
template <class Value>
void load(Loader& from, std::vector<Value>& values) {
    const auto count = loaded<size_t>(from);
    require(count <= from.rest.size());
    values.clear();
    values.reserve(std::min<size_t>(count, 1024));
    while (values.size() < count) values.push_back(loaded<Value>(from));
}

template <class Value>
void save(Saver& to, const std::shared_ptr<const Value>& pointer) {
    if (!pointer) return void(to(uint64_t{0}));
    Memory& memory = to.memory;
    memory.sent.insert(memory.sentBefore.extract(pointer.get()));
    const auto [entry, isNew] = memory.sent.try_emplace(pointer.get(), memory.sharedSoFar + 1, Hold{pointer});
    to(entry->second.first);
    if (!isNew) return;
    ++memory.sharedSoFar;
    to(*pointer);
}
template <class Value>
void load(Loader& from, std::shared_ptr<const Value>& pointer) {
    Memory& memory = from.memory;
    const auto number = loaded<uint64_t>(from);
    if (number == 0) return pointer.reset();
    memory.received.insert(memory.receivedBefore.extract(number));
    if (!memory.received.contains(number)) memory.received.emplace(number, hold(loaded<Value>(from)).hold());
    pointer = Held<Value>(memory.received.at(number)).shared();
}

template <class Object>
void save(Saver& to, const Held<Object>& held) {
    to(held ? to.memory.numberOf(held.hold()) : 0);
}
template <class Object>
void load(Loader& from, Held<Object>& held) {
    const auto number = loaded<uint64_t>(from);
    held = number == 0 ? Held<Object>() : Held<Object>(from.memory.holdOf(number));
}

/// cereal calls this after each value.
template <class Value>
void epilogue(Loader& /*from*/, const Value& value) {
    if constexpr (std::is_enum_v<Value>) {
        // One without names, such as CallId, is only a number.
        constexpr int kCount = countNames<Value>();
        if constexpr (kCount > 0) require(static_cast<int>(value) < kCount);
    } else {
        check(value);
    }
}

}  // namespace tilescope::wire

CEREAL_SETUP_ARCHIVE_TRAITS(tilescope::wire::Loader, tilescope::wire::Saver)
