#include "core/formats/pickle.h"

#include <bit>
#include <unordered_map>

#include "core/base/error.h"
#include "core/base/language.h"
#include "core/base/text.h"
#include "core/formats/limits.h"
#include "core/formats/little_endian.h"

namespace tilescope {
namespace {

class Unpickler {
public:
    using Node = Pickle::Node;
    using enum Node::Kind;

    Unpickler(std::string_view bytes, std::deque<Node>& nodes)
        : bytes_(bytes), nodes_(nodes), other_(&nodes.emplace_back()), none_(&nodes.emplace_back(Node{.kind = None})) {}

    const Node* run() {
        for (char opcode = take(1)[0]; opcode != '.'; opcode = take(1)[0]) {
            if (!pushValue(opcode) && !buildContainer(opcode) && !buildObject(opcode) && !keepBooks(opcode))
                fail(phrase("the unknown opcode 0x{:02x}", static_cast<uint8_t>(opcode)));
        }
        return pop();
    }

private:
    using Items = std::vector<const Node*>;

    [[noreturn]] void fail(std::string_view found) const {
        throw Error("its pickle is damaged at byte {}: found {}", position_, found);
    }

    std::string_view take(uint64_t count) {
        if (count > bytes_.size() - position_) fail(translated("its end"));
        position_ += count;
        return bytes_.substr(position_ - count, count);
    }
    uint64_t takeNumber(size_t width) { return littleEndian(take(width), 0, width); }
    std::string_view takeCounted(size_t width) { return take(takeNumber(width)); }
    std::string_view takeLine() {
        const std::string_view line = take(bytes_.substr(position_).find('\n'));
        take(1);
        return line;
    }

    bool push(Node node) {
        constexpr size_t kMostNodes = 20 * kMaxTensors;
        if (nodes_.size() == kMostNodes) throw Error("its pickle has more objects than the limit of {}", kMostNodes);
        stack_.push_back(&nodes_.emplace_back(std::move(node)));
        return true;
    }
    bool pushOther() {
        stack_.push_back(other_);
        return true;
    }
    bool pushInteger(int64_t number) { return push({.kind = Integer, .number = number}); }
    /// Two's complement of any length.
    bool pushLong(std::string_view bytes) {
        if (bytes.size() > 8) return pushOther();
        const size_t unused = bytes.empty() ? 0 : 64 - 8 * bytes.size();
        return pushInteger(static_cast<int64_t>(littleEndian(bytes, 0, bytes.size()) << unused) >> unused);
    }

    size_t floor() const { return marks_.empty() ? 0 : marks_.back(); }
    Node* top() const {
        if (stack_.size() <= floor()) fail(translated("an operation without its operand"));
        return stack_.back();
    }
    Node* pop() {
        Node* node = top();
        stack_.pop_back();
        return node;
    }
    Items popLast(size_t count) {
        Items items(count);
        for (size_t i = count; i-- > 0;) items[i] = pop();
        return items;
    }
    Items popMarked() {
        if (marks_.empty()) fail(translated("an operation without its mark"));
        Items items = popLast(stack_.size() - floor());
        marks_.pop_back();
        return items;
    }

    bool append(const Items& items) {
        if (Node* list = top(); list->kind == Sequence)
            list->items.insert(list->items.end(), items.begin(), items.end());
        return true;
    }
    bool setItems(const Items& items) {
        if (items.size() % 2 != 0) fail(translated("a key without a value"));
        if (Node* map = top(); map->kind == Dictionary || map->kind == Call)
            map->items.insert(map->items.end(), items.begin(), items.end());
        return true;
    }

    // Each of these four returns false for an opcode that is not its own.

    bool pushValue(char opcode) {
        switch (opcode) {
            case 'N': stack_.push_back(none_); return true;
            case '\x88': return pushInteger(1);
            case '\x89': return pushInteger(0);
            case 'K': return pushInteger(static_cast<int64_t>(takeNumber(1)));
            case 'M': return pushInteger(static_cast<int64_t>(takeNumber(2)));
            case 'J': return pushLong(take(4));
            case '\x8a': return pushLong(takeCounted(1));
            case '\x8b': return pushLong(takeCounted(4));
            case 'I': {  // Python 2's integers of more than 32 bits.
                const auto count = parseCount(takeLine());
                return count ? pushInteger(*count) : pushOther();
            }
            case 'G': return push({.kind = Real, .real = std::bit_cast<double>(__builtin_bswap64(takeNumber(8)))});
            case 'U':
            case 'C':
            case '\x8c': return push({.kind = Text, .text = takeCounted(1)});
            case 'T':
            case 'B':
            case 'X': return push({.kind = Text, .text = takeCounted(4)});
            case '\x8d':
            case '\x8e':
            case '\x96': return push({.kind = Text, .text = takeCounted(8)});
            default: return false;
        }
    }

    bool buildContainer(char opcode) {
        switch (opcode) {
            case ')':
            case ']': return push({.kind = Sequence});
            case '\x85':
            case '\x86':
            case '\x87': return push({.kind = Sequence, .items = popLast(opcode - '\x84')});
            case 't':
            case 'l': return push({.kind = Sequence, .items = popMarked()});
            case 'a': return append(popLast(1));
            case 'e': return append(popMarked());
            case '}': return push({.kind = Dictionary});
            case 'd': {
                const Items items = popMarked();
                return push({.kind = Dictionary}) && setItems(items);
            }
            case 's': return setItems(popLast(2));
            case 'u': return setItems(popMarked());
            // Sets have no order to name their members by.
            case '\x8f': return pushOther();
            case '\x90': popMarked(); return true;
            case '\x91': popMarked(); return pushOther();
            default: return false;
        }
    }

    bool buildObject(char opcode) {
        switch (opcode) {
            case 'c': {
                const std::string_view module = takeLine();
                return push({.kind = Global, .text = takeLine(), .module = module});
            }
            case '\x93': {
                const Items names = popLast(2);
                return push({.kind = Global, .text = names[1]->text, .module = names[0]->text});
            }
            case '\x92': pop(); [[fallthrough]];  // Keyword arguments.
            case 'R':
            case '\x81': {
                const Items call = popLast(2);
                return push({.kind = Call, .callee = call[0], .arguments = call[1]});
            }
            case 'Q': return push({.kind = Reference, .arguments = pop()});
            case 'b': {
                const Node* state = pop();
                if (top()->kind == Call) top()->state = state;
                return true;
            }
            case 'i': takeLine(), takeLine(); [[fallthrough]];
            case 'o': popMarked(); return pushOther();
            case '\x82': take(1); return pushOther();
            case '\x83': take(2); return pushOther();
            case '\x84': take(4); return pushOther();
            default: return false;
        }
    }

    bool keepBooks(char opcode) {
        switch (opcode) {
            case '\x80':
                if (const uint64_t protocol = takeNumber(1); protocol > 5)
                    throw Error("expected pickle protocol 2 to 5, found {}", protocol);
                break;
            case '\x95': take(8); break;  // The length of a frame.
            case '(': marks_.push_back(stack_.size()); break;
            case '0': pop(); break;
            case '1': popMarked(); break;
            case '2': stack_.push_back(top()); break;
            case 'q': memo_[takeNumber(1)] = top(); break;
            case 'r': memo_[takeNumber(4)] = top(); break;
            case '\x94': memo_.emplace(memo_.size(), top()); break;
            case 'h':
            case 'j': {
                const auto known = memo_.find(takeNumber(opcode == 'h' ? 1 : 4));
                if (known == memo_.end()) fail(translated("a reference to nothing"));
                stack_.push_back(known->second);
                break;
            }
            default: return false;
        }
        return true;
    }

    std::string_view bytes_;
    size_t position_ = 0;
    std::deque<Node>& nodes_;
    Node* other_;  ///< Stands for every value that does not matter.
    Node* none_;
    std::vector<Node*> stack_;
    std::vector<size_t> marks_;
    std::unordered_map<uint64_t, Node*> memo_;
};

}  // namespace

Pickle::Pickle(std::string_view bytes) : root_(Unpickler(bytes, nodes_).run()) {}

}  // namespace tilescope
