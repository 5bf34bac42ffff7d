#pragma once

#include "core/lesson/scene.h"

namespace tilescope {

/// A scene about one small tensor in a layout.
class TensorScene : public Scene {
public:
    DType dtype() const { return dtype_; }
    const Layout& layout() const { return layout_; }

protected:
    explicit TensorScene(KeyReader& reader);

    Figures figures() const override;
    /// Throws, about `key`, if the format cannot hold the tensor.
    Layout layoutIn(const Format& format, const Shape& shape, const Axes& axes, const char* key) const;
    size_t axisCalled(const std::string& name) const;
    int64_t elementsWhere(const std::function<bool(const Index&)>& holds) const;

private:
    DType dtype_;
    TileChoice tiles_;
    Layout layout_;
};

/// From the logical tensor `x` to its storage `y`.
std::vector<CodeLine> packingCode(const Layout& layout);
/// From a storage to its logical tensor, both called `name`.
std::vector<CodeLine> unpackingCode(const Layout& layout, const std::string& name);

}  // namespace tilescope
