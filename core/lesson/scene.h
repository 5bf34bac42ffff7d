#pragma once

#include <functional>
#include <memory>
#include <random>

#include "core/layout/code.h"
#include "core/lesson/keys.h"

namespace tilescope {

/// A part of an animation.
enum class Phase : uint8_t { Unpack, Pad, Split, Travel, Compute };

/// A line of NumPy, after `import numpy as np`.
struct CodeLine {
    std::string code;
    std::string comment;
    std::optional<Phase> phase;  ///< In which it lights up.
    bool tellsAnswer = false;
};

/// What one step of a lesson shows. Its figures, its code and its question all follow from its keys, so they stay true
/// when a student changes one.
class Scene {
public:
    /// By their names. A name that ends in a blank takes one more word, as "size C" does.
    using Figures = std::map<std::string, std::function<std::string(const std::string& word)>>;

    Scene() = default;
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    virtual ~Scene() = default;
    /// Throws, about a key.
    static std::shared_ptr<const Scene> of(const SceneKeys& keys, bool isEdited = false);

    /// Those that it has a use for, with their defaults filled in.
    const SceneKeys& keys() const { return keys_; }
    /// Throws if there is none of this name, or if this shape has no such thing.
    std::string figure(const std::string& name) const;
    virtual std::vector<CodeLine> code() const = 0;

    /// None unless it asks a question.
    virtual std::optional<Index> answer() const { return std::nullopt; }
    /// Why that is the answer.
    virtual std::string explanation() const { return {}; }
    /// What a student is told. A click on padding gives no index.
    std::string remarkOn(const std::optional<Index>& given) const;
    /// The keys that make another question of this kind.
    virtual SceneKeys drawn(std::mt19937& /*random*/) const { return {}; }

protected:
    virtual Figures figures() const = 0;
    /// What is wrong with an answer.
    virtual std::string hintAfter(const std::optional<Index>& /*given*/) const { return {}; }

    /// Any index of a shape but this one, if it has another.
    static std::string drawnMark(const Shape& shape, const Index& old, std::mt19937& random);

private:
    SceneKeys keys_;
};

using ScenePtr = std::shared_ptr<const Scene>;

/// "np.arange(6).reshape(2, 3)".
std::string arangeCode(const Shape& shape);

}  // namespace tilescope
