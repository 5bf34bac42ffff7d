#pragma once

#include <memory>
#include <typeinfo>

namespace tilescope {

/// A share in an object of any type.
struct Hold {
    std::shared_ptr<const void> object;
    const std::type_info* type = nullptr;

    /// Throws unless it is of this type.
    const void* as(const std::type_info& wanted) const;
    bool operator==(const Hold& other) const { return object == other.object; }
};

/// Something that stays where the files are, such as an open tensor. A reply hands it out and a later request names
/// it. It lives as long as any copy does, on another machine too. Only a handler may look inside.
template <class Object>
class Held {
public:
    Held() = default;
    Held(std::shared_ptr<const Object> object) : hold_{std::move(object), &typeid(Object)} {}
    explicit Held(Hold hold) : hold_(std::move(hold)) {}

    explicit operator bool() const { return hold_.object != nullptr; }
    const Hold& hold() const { return hold_; }
    const Object& operator*() const { return *static_cast<const Object*>(hold_.as(typeid(Object))); }
    const Object* operator->() const { return &**this; }
    std::shared_ptr<const Object> shared() const { return {hold_.object, &**this}; }
    bool operator==(const Held&) const = default;

private:
    Hold hold_;
};

template <class Object>
Held<Object> hold(Object object) {
    return std::make_shared<const Object>(std::move(object));
}

}  // namespace tilescope
