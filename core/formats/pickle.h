#pragma once

#include <cstdint>
#include <deque>
#include <string_view>
#include <vector>

namespace tilescope {

/// A pickle of protocol 2 to 5 as plain data. What it would import or call is only written down.
class Pickle {
public:
    struct Node {
        enum class Kind : uint8_t {
            Other,
            None,
            Real,        ///< In `real`.
            Integer,     ///< In `number`; also True and False.
            Text,        ///< In `text`.
            Sequence,    ///< A tuple or a list.
            Dictionary,  ///< Keys and values take turns in `items`.
            Global,      ///< `text` is its name, and `module` its module.
            Call,        ///< Of `callee` with `arguments`. What was set in the result by key is in `items`.
            Reference,   ///< To something outside the pickle, which `arguments` describes.
        };
        Kind kind = Kind::Other;
        int64_t number = 0;
        double real = 0;
        std::string_view text;
        std::string_view module;
        const Node* callee = nullptr;
        const Node* arguments = nullptr;
        const Node* state = nullptr;  ///< That the result of a call was given.
        /// Nodes may be shared, and may hold themselves.
        std::vector<const Node*> items;
    };

    /// The bytes must outlive it. Throws if they are damaged.
    explicit Pickle(std::string_view bytes);
    Pickle(const Pickle&) = delete;
    Pickle& operator=(const Pickle&) = delete;

    const Node& root() const { return *root_; }

private:
    std::deque<Node> nodes_;
    const Node* root_;
};

}  // namespace tilescope
