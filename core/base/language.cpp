#include "core/base/language.h"

#include <atomic>
#include <set>

namespace tilescope {
namespace {

std::atomic<const Phrasebook*> currentPhrases = nullptr;

}  // namespace

void setPhrasebook(const Phrasebook& phrases) {
    // None is ever freed. Other threads and forked processes read them without a lock.
    static auto* const known = new std::set<Phrasebook>;
    currentPhrases = &*known->insert(phrases).first;
}

Phrasebook phrasebook() {
    const Phrasebook* phrases = currentPhrases;
    return phrases != nullptr ? *phrases : Phrasebook();
}

std::string translated(std::string_view english) {
    const Phrasebook* phrases = currentPhrases;
    if (phrases == nullptr) return std::string(english);
    const auto found = phrases->find(english);
    return found != phrases->end() ? found->second : std::string(english);
}

std::string formatTranslated(fmt::string_view english, fmt::format_args args) {
    return fmt::vformat(translated({english.data(), english.size()}), args);
}

std::string counted(int64_t number, std::string_view noun) {
    const std::string word = translated(noun);
    // Chinese has no plural.
    return fmt::format("{} {}{}", number, word, number != 1 && word == noun ? "s" : "");
}

}  // namespace tilescope
