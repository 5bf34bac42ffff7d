#include "core/layout/axes.h"

#include <algorithm>
#include <array>
#include <bit>

#include "core/base/error.h"
#include "core/base/language.h"
#include "core/base/scanner.h"
#include "core/base/shape.h"
#include "core/base/text.h"

namespace tilescope {
namespace {

using enum Origin;
constexpr std::array kOrigins{ND, NCHW, NHWC, HWCN, CHWN, NCDHW, NDHWC, DHWCN, DHWNC};

// For each origin, the axes of a shape of rank 1, 2, and so on up to the origin's own.
constexpr std::array<std::string_view, kOrigins.size()> kLettersByRank{
    "ND",
    "C CH CHW NCHW",
    "C HW HWC NHWC",
    "C CN WCN HWCN",
    "C WN HWN CHWN",
    "C HW DHW CDHW NCDHW",
    "C WC HWC DHWC NDHWC",
    "C CN WCN HWCN DHWCN",
    "C NC WNC HWNC DHWNC",
};

}  // namespace

std::span<const Origin> allOrigins() {
    return kOrigins;
}

std::span<const Origin> originsOfRank(size_t rank) {
    return allOrigins().subspan(rank == 5 ? 5 : 1, 4);
}

std::string_view nameOf(Origin origin) {
    const std::string_view row = kLettersByRank[static_cast<size_t>(origin)];
    return row.substr(row.rfind(' ') + 1);
}

Origin parseOrigin(std::string_view text) {
    std::vector<std::string> known;
    for (const Origin origin : kOrigins) {
        if (upperCase(trimmed(text)) == nameOf(origin)) return origin;
        known.emplace_back(nameOf(origin));
    }
    throw Error("unknown axis order '{}'; the orders are {}", text, joined(known, ", "));
}

Axes::Axes(Origin origin, size_t rank) : origin_(origin) {
    if (!named() || rank == 0) return;
    if (rank > nameOf(origin).size()) {
        throw Error("{} names {} axes, but the shape has {}", nameOf(origin), nameOf(origin).size(), rank);
    }
    letters_ = split(kLettersByRank[static_cast<size_t>(origin)], ' ')[rank - 1];
}

Axes Axes::parse(std::string_view text) {
    Scanner scanner(text);
    Axes axes;
    std::vector<std::string>& names = axes.labels_;
    do {
        names.push_back(scanner.takeName());
        if (names.back().empty()) throw scanner.expected(translated("the name of an axis"));
    } while (scanner.take(",") ? !scanner.atEnd() : !scanner.atEnd() && names.size() <= kMaxRank);
    const bool isCapitals = std::ranges::all_of(names[0], [](char c) { return c >= 'A' && c <= 'Z'; });
    if (names[0] == trimmed(text) && isCapitals) {
        names.clear();
        for (const char letter : trimmed(text)) names.emplace_back(1, letter);
    }
    if (names.size() > kMaxRank) throw Error("rank {} is past the limit of {}", names.size(), kMaxRank);
    for (const std::string& name : names) {
        if (std::ranges::count(names, lowerCase(name), lowerCase) > 1)
            throw Error("two axes are called {}", excerpt(name));
    }
    for (const Origin origin : allOrigins().subspan(1)) {
        if (names.size() == nameOf(origin).size() && upperCase(joined(names, "")) == nameOf(origin))
            return {origin, names.size()};
    }
    return axes;
}

std::vector<std::string> Axes::names() const {
    std::vector<std::string> names = labels_;
    for (const char letter : letters_) names.emplace_back(1, letter);
    return names;
}

Axes Axes::picked(std::span<const size_t> axes) const {
    const std::vector<std::string> all = names();
    if (all.empty() || axes.empty()) return {};
    Axes result;
    for (const size_t axis : axes) result.labels_.push_back(all[axis]);
    const std::string letters = joined(result.labels_, "");
    for (const Axes& choice : choices(origin_, axes.size())) {
        if (choice.letters_ == letters) return choice;
    }
    for (const Origin origin : allOrigins().subspan(1)) {
        if (nameOf(origin) == letters && letters.size() == axes.size()) return {origin, axes.size()};
    }
    // After a transposition, meeting by name would undo what the user has asked for.
    return areCaptions_ || !std::ranges::is_sorted(axes) ? result.asCaptions() : result;
}

Axes Axes::asCaptions() const {
    Axes captions = *this;
    captions.areCaptions_ = true;
    return captions;
}

std::vector<Axes> Axes::choices(Origin origin, size_t rank) {
    if (origin == ND) return {Axes()};
    const std::string_view all = nameOf(origin);
    if (rank > all.size()) return {};
    std::vector<Axes> choices{Axes(origin, rank)};
    for (unsigned subset = 0; subset < 1U << all.size(); ++subset) {
        if (static_cast<size_t>(std::popcount(subset)) != rank) continue;
        Axes axes(origin, 0);
        for (size_t i = 0; i < all.size(); ++i) {
            if ((subset >> i & 1) != 0) axes.letters_ += all[i];
        }
        if (axes != choices.front()) choices.push_back(axes);
    }
    return choices;
}

std::optional<size_t> Axes::find(char letter) const {
    const size_t axis = letters_.find(letter);
    return axis == std::string::npos ? std::nullopt : std::optional(axis);
}

std::string Axes::nameAt(size_t axis) const {
    if (!labels_.empty()) return labels_[axis];
    return !letters_.empty() ? letters_.substr(axis, 1) : fmt::format("d{}", axis);
}

std::string Axes::text() const {
    if (!labels_.empty()) return joined(labels_, ",") + (labels_.size() == 1 ? "," : "");
    return full() || !named() || letters_.empty() ? std::string(nameOf(origin_))
                                                  : phrase("{} of {}", letters_, nameOf(origin_));
}

}  // namespace tilescope
