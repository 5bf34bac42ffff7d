// bin/tilescope of the window's archive. It starts lib/tilescope with the archive's own loader, libraries and fonts.
#include <sys/auxv.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <vector>

int main(int argc, char** argv) {
    std::error_code ignored;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): The kernel passes the path so. It works without /proc.
    const auto self = std::filesystem::canonical(reinterpret_cast<const char*>(::getauxval(AT_EXECFN)), ignored);
    const auto libraries = self.parent_path().parent_path() / "lib";
    const auto loader = libraries / "ld-linux-x86-64.so.2";
    const auto program = libraries / "tilescope";

    ::setenv("TILESCOPE_LAUNCHER", self.c_str(), 1);
    ::setenv("FONTCONFIG_FILE", (libraries / "fonts.conf").c_str(), 1);
    // The keymap comes from the desktop, but libxkbcommon does not start unless its own folder exists.
    ::setenv("XKB_CONFIG_ROOT", libraries.c_str(), 1);
    // The desktop's plugins are for another Qt.
    for (const char* name : {"QT_PLUGIN_PATH", "QT_QPA_PLATFORM_PLUGIN_PATH", "QT_STYLE_OVERRIDE"}) ::unsetenv(name);

    std::vector<const char*> words{loader.c_str(), "--library-path", libraries.c_str(), program.c_str()};
    words.insert(words.end(), argv + 1, argv + argc + 1);
    ::execv(loader.c_str(), const_cast<char* const*>(words.data()));
    std::perror(("error: cannot start " + loader.string()).c_str());
    return 2;
}
