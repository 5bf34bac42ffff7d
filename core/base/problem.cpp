#include "core/base/problem.h"

#include "core/base/language.h"
#include "core/base/text.h"

namespace tilescope {

std::string flagOf(Setting setting) {
    switch (setting) {
        case Setting::Type: return "--dtype";
        case Setting::Layout: return "--layout";
        case Setting::ActualLayout: return "--a-layout";
        case Setting::ExpectedLayout: return "--b-layout";
        case Setting::Origin: return "--origin";
        case Setting::Shape: return "--shape";
        case Setting::Skip: return "--skip";
        case Setting::Cast: return "--cast or --bits";
        case Setting::Attribute: return "--attr";
        case Setting::Pairing: return "--map or --graph";
        case Setting::AllowUnmatched: return "--allow-unmatched";
        case Setting::SkipUnreadable: return "--skip-unreadable";
    }
    return {};
}

std::string Remedy::text(SettingName nameOf) const {
    std::vector<std::string> names;
    for (const Setting setting : settings) names.push_back(nameOf(setting));
    return fmt::format(fmt::runtime(advice), enumerated(names, translated(" and ")), value);
}

Problem Problem::about(const std::string& wider) const {
    if (subject.starts_with(wider)) return *this;
    Problem result = *this;
    result.subject = wider;
    if (!subject.empty()) result.message = subject + ": " + message;
    return result;
}

Problem Problem::so(const std::string& consequence) const {
    Problem result = *this;
    result.message = phrase("{0}; {1}", message, consequence);
    return result;
}

std::string Problem::text(SettingName nameOf) const {
    const std::string said = remedy ? so(remedy->text(nameOf)).message : message;
    return subject.empty() ? said : subject + ": " + said;
}

Warnings warningsAbout(const std::string& subject, Warnings warnings) {
    for (Problem& warning : warnings) warning = warning.about(subject);
    return warnings;
}

std::vector<std::string> textsOf(const Warnings& warnings) {
    std::vector<std::string> texts;
    for (const Problem& warning : warnings) texts.push_back(warning.text());
    return texts;
}

}  // namespace tilescope
