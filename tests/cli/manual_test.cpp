#include <regex>

#include "core/base/text.h"
#include "tests/support/files.h"
#include "tests/support/model_runs.h"

namespace tilescope::test {
namespace {

const Path kProject = Path(TILESCOPE_TEST_DATA) / "../..";

/// The fenced blocks of a page that are in one language.
std::vector<std::string> blocksOf(const std::string& page, const std::string& language) {
    const std::string text = contentsOf(kProject / page);
    const std::string fence = "```" + language + "\n";
    std::vector<std::string> blocks;
    for (size_t start = text.find(fence); start != std::string::npos; start = text.find(fence, start)) {
        start += fence.size();
        blocks.push_back(text.substr(start, text.find("```", start) - start));
    }
    return blocks;
}

class Manual : public FileTest {
protected:
    /// The manual's server and its container are this folder.
    Manual() {
        using std::filesystem::perms;
        permissions(scratch.write("bin/ssh", "#!/bin/sh\nshift\nHOME=$PWD exec sh -c \"$*\"\n"), perms::owner_all);
        permissions(scratch.write("bin/docker", "#!/bin/sh\nshift 3\nexec \"$@\"\n"), perms::owner_all);
        create_symlink(TILESCOPE_CLI, scratch / "bin/tilescope-cli");
        create_directory_symlink(scratch.path(), scratch / "dumps");
    }

    /// Runs the lines that call one of our programs, in order, and returns how many there are.
    int runCommandsOf(const std::string& page, const std::string& language, int verdict = 1) const {
        const bool hasWindow = exists(Path(TILESCOPE_CLI).parent_path() / "tilescope");
        int count = 0;
        for (const std::string& block : blocksOf(page, language)) {
            for (std::string_view line : split(block, '\n')) {
                if (line.starts_with("$ ")) line.remove_prefix(2);
                const bool isWindow = line.starts_with("tilescope ");
                if (!line.starts_with("tilescope-cli ") && !isWindow) continue;
                ++count;
                if (isWindow && !hasWindow) continue;
                const Outcome outcome =
                    runShell(fmt::format("{}{}{}", isWindow ? "PATH=$PWD/bin:$PATH QT_QPA_PLATFORM=offscreen " : "",
                                         line, isWindow ? " --screenshot window.png" : ""),
                             scratch.path());
                const bool compares = line.starts_with("tilescope-cli diff") || line.starts_with("tilescope-cli check");
                EXPECT_EQ(outcome.status, compares ? verdict : 0) << line << "\n" << outcome.err;
            }
        }
        return count;
    }
};

std::vector<std::string> allPages() {
    std::vector<std::string> pages{"README.md", "README.zh_CN.md"};
    for (const auto& entry : std::filesystem::directory_iterator(kProject / "docs")) {
        if (entry.path().extension() == ".md") pages.push_back("docs/" + entry.path().filename().string());
    }
    return pages;
}

TEST_F(Manual, EveryCommandOfEveryPageWorks) {
    int count = 0;
    for (const std::string& page : allPages()) {
        SCOPED_TRACE(page);
        for (const std::string& name : scratch.names()) {
            if (name != "bin" && name != "dumps") remove_all(scratch / name);
        }
        // What the page takes the reader to have.
        if (page == "docs/server.md") cli("example --runs -o .");
        if (page == "docs/views.md") python(blocksOf(page, "python").at(0));
        if (page == "docs/kernels.md" || page == "docs/comparing.md")
            python(blocksOf("docs/kernels.md", "python").at(0));
        if (page == "docs/teaching.md") scratch.write("mine.json", blocksOf(page, "json").at(0));
        if (page == "docs/models.md") {
            writeModelRuns(scratch, "", "fault='rope'");
            rename(scratch / "actual", scratch / "npu");
            rename(scratch / "golden", scratch / "cpu");
        }
        for (const char* language : {"sh", "console"})
            count += runCommandsOf(page, language, page == "docs/views.md" ? 0 : 1);
    }
    EXPECT_GT(count, 70);
}

TEST_F(Manual, TheGuidesSayWhatTheCommandsPrint) {
    cli("example --runs -o .");
    EXPECT_THAT(cli("check npu/Add.block3_add.10.5.1700000000000010").out, HasSubstr("[n0 c17 h14 w11]"));
    EXPECT_THAT(
        contentsOf(kProject / "docs/cli.md"),
        HasSubstr("1,2\n" + cli("locate --layout NC1HWC0 --dtype float16 --shape 1,20,14,14 --index 0,17,1,2").out +
                  "```"));
    python(blocksOf("docs/kernels.md", "python").at(0));
    EXPECT_THAT(cli("diff out.npy golden.npy --tiling 128x256 --cores 8").out, HasSubstr("tiles of core 5"));
}

TEST_F(Manual, EveryLinkLeadsToAPageAndAHeading) {
    const std::regex link(R"(\]\(([\w./]*)(#[\w-]+)?\))");
    for (const std::string& page : allPages()) {
        const std::string text = contentsOf(kProject / page);
        EXPECT_TRUE(!page.starts_with("docs/") || page == "docs/index.md" ||
                    contentsOf(kProject / "docs/index.md").find("(" + page.substr(5) + ")") != std::string::npos)
            << page;
        for (std::sregex_iterator found(text.begin(), text.end(), link); found != std::sregex_iterator(); ++found) {
            const Path target =
                found->str(1).empty() ? kProject / page : (kProject / page).parent_path() / found->str(1);
            ASSERT_TRUE(exists(target)) << page << ": " << found->str();
            if (found->str(2).empty()) continue;
            const std::string headings = std::regex_replace(lowerCase(contentsOf(target)), std::regex("['`]"), "");
            const std::string heading = "# " + std::regex_replace(found->str(2).substr(1), std::regex("-"), " ") + "\n";
            EXPECT_NE(headings.find(heading), std::string::npos) << page << ": " << found->str();
        }
    }
}

TEST_F(Manual, TheManualPageAndTheReferenceHaveEveryOption) {
    const std::string page =
        std::regex_replace(contentsOf(kProject / "resources/man/tilescope-cli.1"), std::regex(R"(\\-)"), "-");
    const std::string reference = contentsOf(kProject / "docs/cli.md");
    const std::regex option(R"(\n  (--[a-z][a-z0-9-]+))");
    for (const std::string command :
         {"info", "convert", "diff", "check", "guess", "locate", "code", "img2col", "example", "show", "serve"}) {
        const std::string help = cli(command + " --help").out;
        ASSERT_TRUE(std::regex_search(help, option)) << command;
        for (std::sregex_iterator found(help.begin(), help.end(), option); found != std::sregex_iterator(); ++found) {
            EXPECT_THAT(page, HasSubstr(found->str(1)));
            EXPECT_THAT(reference, HasSubstr(found->str(1)));
        }
    }
}

TEST_F(Manual, AnotherProjectBuildsItsExampleAgainstAnInstallThatWasMoved) {
    scratch.write("user/CMakeLists.txt", blocksOf("docs/installing.md", "cmake").at(0));
    scratch.write("user/example.cpp", blocksOf("docs/installing.md", "cpp").at(0));
    const Outcome built = runShell(
        fmt::format("{0} --install {1} --prefix first && mv first 'other place' && "
                    "{0} -S user -B user/build \"-DCMAKE_PREFIX_PATH=$PWD/other place\" {2} && {0} --build user/build",
                    shellWord(TILESCOPE_CMAKE), shellWord(Path(TILESCOPE_CLI).parent_path().parent_path().string()),
                    TILESCOPE_USER_OPTIONS),
        scratch.path());
    ASSERT_EQ(built.status, 0) << built.out << built.err;
    EXPECT_EQ(runShell("user/build/example", scratch.path()).out, "1 2 14 14 16 ");
    EXPECT_EQ(runShell("'other place/bin/tilescope-cli' --version", scratch.path()).out, cli("--version").out);
}

}  // namespace
}  // namespace tilescope::test
