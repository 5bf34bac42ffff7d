#include "core/wire/codec.h"

#include <zlib.h>

#include "core/base/language.h"
#include "core/wire/archives.h"

namespace tilescope::wire {
namespace {

template <class Value>
std::string written(const Value& value, Memory& memory) {
    Saver saver(memory);
    saver(value);
    return std::move(saver.bytes);
}

template <class Value, class Check>
Value readWhole(std::string_view bytes, Memory& memory, const Check& check) {
    try {
        Loader loader(bytes, memory);
        Value value = loaded<Value>(loader);
        require(loader.rest.empty());
        check(value);
        return value;
    } catch (const std::runtime_error&) {
        throw Garbled("a message is damaged");
    }
}

template <class Value>
void addOutline(std::string& text);

template <template <class...> class Many, class... Each>
void addOutlines(std::string& text, As<Many<Each...>> /*type*/) {
    (addOutline<std::remove_cvref_t<Each>>(text), ...);
}

/// The nesting and the sizes of a type's fields, which are the same on every compiler and processor.
template <class Value>
void addOutline(std::string& text) {
    text += '(';
    if constexpr (kStaysHome<Value> || requires(Value held) { held.hold(); }) {
        text += '-';
    } else if constexpr (HasForm<Value>) {
        addOutline<FormOf<Value>>(text);
    } else if constexpr (Record<Value>) {
        addOutlines(text, As<decltype(fieldsOf(std::declval<Value&>()))>());
    } else if constexpr (std::is_enum_v<Value>) {
        text += std::to_string(countNames<Value>());
    } else if constexpr (std::is_arithmetic_v<Value>) {
        text += std::to_string(sizeof(Value)) + (std::is_floating_point_v<Value> ? "." : "");
    } else if constexpr (requires { typename Value::value_type; }) {
        addOutline<typename Value::value_type>(text);
    } else if constexpr (requires { typename Value::element_type; }) {
        addOutline<std::remove_const_t<typename Value::element_type>>(text);
    } else if constexpr (requires { addOutlines(text, As<Value>()); }) {
        addOutlines(text, As<Value>());
    }
    text += ')';
}

}  // namespace

std::span<const Codec> codecs() {
    static const auto all = requests::tableOf([]<class Request>(std::type_identity<Request>) {
        using Reply = typename Request::Reply;
        return Codec{
            &typeid(Request),
            [](const std::any& request, Memory& memory) {
                return written(std::any_cast<const Request&>(request), memory);
            },
            [](std::string_view bytes, Memory& memory) {
                return std::any(readWhole<Request>(bytes, memory, [](const Request&) {}));
            },
            [](const std::any& reply, Memory& memory) { return written(std::any_cast<const Reply&>(reply), memory); },
            [](std::string_view bytes, const std::any& request, Memory& memory) {
                return std::any(readWhole<Reply>(bytes, memory, [&](const Reply& reply) {
                    checkReply(std::any_cast<const Request&>(request), reply);
                }));
            }};
    });
    return all;
}

size_t kindOf(const std::any& request) {
    return std::ranges::find_if(codecs(), [&](const Codec& codec) { return *codec.type == request.type(); }) -
           codecs().begin();
}

template <class Value>
std::string bytesOf(const Value& value) {
    Memory none;
    return written(value, none);
}

template <class Value>
Value valueOf(std::string_view bytes) {
    Memory none;
    return readWhole<Value>(bytes, none, [](const Value&) {});
}

template std::string bytesOf(const Problem&);
template std::string bytesOf(const Phrasebook&);
template std::string bytesOf(const Document&);
template Problem valueOf(std::string_view);
template Phrasebook valueOf(std::string_view);
template Document valueOf(std::string_view);

std::string protocolVersion() {
    // To be raised for a change that is none of a field, as to the frames or to an enum.
    constexpr int kRevision = 2;
    std::string outline;
    requests::tableOf([&]<class Request>(std::type_identity<Request>) {
        addOutline<std::tuple<Request, typename Request::Reply>>(outline);
        return true;
    });
    return fmt::format("{}.{:08x}", kRevision,
                       ::crc32_z(0, reinterpret_cast<const Bytef*>(outline.data()), outline.size()));
}

}  // namespace tilescope::wire
