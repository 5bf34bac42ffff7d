#include "ui/support/language.h"

#include <QCoreApplication>
#include <QFile>
#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>
#include <QXmlStreamReader>

#include "core/base/language.h"

namespace tilescope::ui {
namespace {

QTranslator& chineseCatalogue() {
    static QTranslator* const catalogue = [] {
        auto* loaded = new QTranslator;
        if (!loaded->load(":/translations/zh_CN.qm")) qFatal("the translation is missing from this build");
        return loaded;
    }();
    return *catalogue;
}

/// The texts of the core, which have no context. A compiled catalogue cannot list its texts.
Phrasebook coreTextsInChinese() {
    QFile file(":/translations/zh_CN.ts");
    file.open(QIODevice::ReadOnly);
    Phrasebook phrases;
    bool isOfCore = false;
    std::string english;
    for (QXmlStreamReader xml(&file); !xml.atEnd();) {
        if (xml.readNext() != QXmlStreamReader::StartElement) continue;
        const QString element = xml.name().toString();
        if (element == "name") isOfCore = xml.readElementText().isEmpty();
        if (element == "source") english = xml.readElementText().toStdString();
        if (element == "translation" && isOfCore) phrases[english] = xml.readElementText().toStdString();
    }
    return phrases;
}

bool systemPrefersChinese() {
    for (const QString& name : QLocale::system().uiLanguages()) {
        const QLocale locale(name);
        if (locale.script() == QLocale::SimplifiedHanScript) return true;
        if (locale.language() == QLocale::English) break;
    }
    return false;
}

}  // namespace

const QStringList& languageCodes() {
    static const QStringList codes{"system", "en", "zh_CN"};
    return codes;
}

Phrasebook applyLanguage(Language language) {
    static auto* const qtCatalogue = new QTranslator;
    const bool chinese = language == Language::Chinese || (language == Language::System && systemPrefersChinese());
    QCoreApplication::removeTranslator(qtCatalogue);
    QCoreApplication::removeTranslator(&chineseCatalogue());
    Phrasebook phrases = chinese ? coreTextsInChinese() : Phrasebook();
    setPhrasebook(phrases);
    if (!chinese) return phrases;
    if (qtCatalogue->load("qtbase_zh_CN", QLibraryInfo::path(QLibraryInfo::TranslationsPath)))
        QCoreApplication::installTranslator(qtCatalogue);
    QCoreApplication::installTranslator(&chineseCatalogue());
    return phrases;
}

}  // namespace tilescope::ui
