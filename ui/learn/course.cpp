#include "ui/learn/course.h"

#include <QCoreApplication>
#include <QDir>

namespace tilescope::ui {

const std::vector<Lesson>& builtInLessons() {
    static const std::vector<Lesson> all = [] {
        std::vector<Lesson> lessons;
        for (const QFileInfo& entry : QDir(":/lessons").entryInfoList(QDir::Files, QDir::Name)) {
            QFile file(entry.filePath());
            file.open(QIODevice::ReadOnly);
            lessons.push_back(Lesson::parse(file.readAll().toStdString()));
        }
        return lessons;
    }();
    return all;
}

std::vector<Lesson> translatedLessons() {
    const auto translate = [](std::string& text) {
        text = QCoreApplication::translate("Lessons", text.c_str()).toStdString();
    };
    std::vector<Lesson> lessons = builtInLessons();
    for (Lesson& lesson : lessons) {
        translate(lesson.title);
        for (LessonStep& step : lesson.steps) translate(step.text);
    }
    return lessons;
}

}  // namespace tilescope::ui
