#include <regex>
#include <set>

#include "core/base/text.h"
#include "core/compare/compare.h"
#include "core/compare/lineup.h"
#include "core/img2col/presets.h"
#include "core/lesson/convolution_scene.h"
#include "core/lesson/cube_scene.h"
#include "core/lesson/fault_scene.h"
#include "core/lesson/layout_scene.h"
#include "core/lesson/lesson.h"
#include "core/lesson/paged_scene.h"
#include "core/view/convolution.h"
#include "tests/support/files.h"
#include "tests/support/oracle.h"

namespace tilescope::test {
namespace {

using Lessons = FileTest;

std::vector<LessonStep> builtInSteps() {
    std::set<Path> files;
    for (const auto& entry : std::filesystem::directory_iterator(TILESCOPE_TEST_DATA "/../../resources/lessons"))
        files.insert(entry);
    std::vector<LessonStep> steps;
    for (const Path& file : files) std::ranges::move(Lesson::read(file).steps, std::back_inserter(steps));
    return steps;
}

template <class Kind>
const Kind* as(const ShownStep& step) {
    return dynamic_cast<const Kind*>(step.scene.get());
}

std::string pythonListOf(const std::vector<double>& values) {
    std::string list = "[";
    for (const double value : values) list += fmt::format("{},", value);
    return list + "]";
}

/// What the pictures of a scene show, as assertions on the variables of its code.
std::string picturesAsAssertions(const ShownStep& step) {
    const auto equal = [](const std::string& array, const std::vector<double>& values) {
        return fmt::format("assert np.ravel({}).tolist() == {}\n", array, pythonListOf(values));
    };
    if (const auto* scene = as<LayoutScene>(step)) {
        const Mapping& mapping = scene->layout().mapping();
        std::vector<double> cells(mapping.partShape().count());
        for (int64_t number = 0; number < mapping.shape().count(); ++number) {
            const Index element = mapping.shape().indexAt(number);
            cells[mapping.offsetOf(element)] = static_cast<double>(scene->valueOf(element));
        }
        return equal("y", cells);
    }
    if (const auto* scene = as<ConvolutionScene>(step)) {
        const Img2colMatrix matrix(sampleInput(scene->geometry().input().shape()), scene->geometry().options());
        std::string cells = equal("m", valuesOf(*matrix.elements()));
        if (!scene->groups()) return cells;
        const Convolution convolution(matrix, sampleFilter(matrix.geometry(), scene->groups().value()));
        return cells + equal(fmt::format("y.reshape({}, -1, y.shape[1]).swapaxes(1, 2)", matrix.geometry().batch()),
                             valuesOf(*convolution.output()));
    }
    if (const auto* scene = as<CubeScene>(step)) {
        const Board board = scene->boardAt({scene->length() - 1}, false);
        return equal("a", board.panels[CubeScene::kA].values) + equal("b", board.panels[CubeScene::kB].values) +
               equal("C[-1, :, -1]", board.panels[CubeScene::kL0C].values);
    }
    if (const auto* scene = as<PagedScene>(step)) {
        const Board board = scene->boardAt({}, false);
        return equal("keys", board.panels[PagedScene::kKeys].values) +
               fmt::format("assert abs(100 * weights - {}).max() < 0.501\n",
                           pythonListOf(board.panels[PagedScene::kWeights].values));
    }
    return {};
}

/// Each step's code runs alone, after the one import.
std::string runCodeOf(const std::vector<ShownStep>& steps, const Scratch& scratch) {
    std::string script;
    for (const ShownStep& step : steps) {
        script += "def step():\n";
        for (const CodeLine& line : step.code) script += "    " + line.code + "\n";
        const std::string assertions = picturesAsAssertions(step);
        for (const std::string_view line : split(assertions, '\n')) script += fmt::format("    {}\n", line);
        script += "step()\n";
    }
    scratch.write("steps.py", script + "print('ran')\n");
    return runPython("exec(compile(open('steps.py').read(), 'steps.py', 'exec'))", scratch.path());
}

int64_t mismatchesInTheRealDiff(const FaultScene& scene, const Path& folder) {
    const Example files = writeFault(folder, scene.fault(), scene.dtype(), scene.layout());
    const Pair pair = lineUp(Source::open(files.actual), Source::open(files.expected), {}).pair.value();
    return compare(pair, survey(pair), {}).mismatches;
}

/// Reading a lesson has compared each such figure with its scene.
TEST_F(Lessons, EveryDigitInTheirTextIsAFigureThatWasChecked) {
    const std::regex figure(R"(\[\[[^|]+\|[^\]]+\]\])");
    const std::regex noFigure(R"(n0=4|\b[A-Za-z]+\d\w*|Ascend 950|Sw<3,0,3> o \(8,8\):\(8,1\))");
    const std::vector<LessonStep> steps = builtInSteps();
    EXPECT_GT(steps.size(), 50U);
    for (const LessonStep& step : steps) {
        const std::string rest = std::regex_replace(std::regex_replace(step.text, figure, ""), noFigure, "");
        EXPECT_EQ(rest.find_first_of("0123456789["), std::string::npos) << rest;
        EXPECT_EQ(step.shown().text.find("[["), std::string::npos);
    }
}

TEST_F(Lessons, EveryLineOfNumPyRunsAndMakesWhatThePicturesShow) {
    std::mt19937 random(1);
    std::vector<ShownStep> shown;
    int64_t followed = 0;
    for (const LessonStep& step : builtInSteps()) {
        shown.push_back(step.shown());
        for (int turn = 0; turn < 4 && step.keys.contains("shape") && !step.keepsShape; ++turn) {
            std::vector<int64_t> extents = Shape::parse(step.keys.at("shape")).extents();
            for (int64_t& extent : extents) extent = 1 + static_cast<int64_t>(random() % (extent + 4));
            shown.push_back(step.shown({{"shape", Shape(extents).text()}, {"dtype", turn == 0 ? "int8" : "float32"}}));
            followed += shown.back().refusal.empty();
        }
    }
    EXPECT_GT(followed, 120);
    EXPECT_THAT(runCodeOf(shown, scratch), HasSubstr("ran"));
}

TEST_F(Lessons, TheSandboxsCodeDoesAnyConversion) {
    const LessonStep sandbox = builtInSteps().back();
    std::vector<std::string> layouts{"nChw8c", "n (c c0) h w -> n c w h c0, c0=3", "(2,3,2,5):(64,20,10,1)",
                                     "Sw<2,1,2> o (2,3,2,5):(64,16,8,1)"};
    for (const Format& format : Format::all()) layouts.push_back(format.name());
    std::vector<ShownStep> shown;
    for (size_t to = 0; to < layouts.size(); ++to) {
        for (const std::string& from : {std::string("ND"), layouts[(to + 7) % layouts.size()]}) {
            shown.push_back(
                sandbox.shown({{"shape", "2,3,2,5"}, {"from", from}, {"layout", layouts[to]}, {"mark", "1,2,0,3"}}));
            EXPECT_EQ(shown.back().refusal.text(), "") << from << " to " << layouts[to];
        }
    }
    for (const char* fill : {"zeros", "ones"})
        shown.push_back(sandbox.shown({{"fill", fill}, {"shape", "7"}, {"layout", "ND_ALIGN"}}));
    shown.push_back(sandbox.shown({{"layout", "FRACTAL_Z"}, {"shape", "6,2,1,2"}, {"groups", "3"}}));
    EXPECT_THAT(runCodeOf(shown, scratch), HasSubstr("ran"));
}

TEST_F(Lessons, AGroupedConvolutionEqualsPyTorchsInEveryOrder) {
    for (const char* order : {"torch", "ascend", "tensorflow"}) {
        const LessonStep step{.keys = {{"kind", "img2col"},
                                       {"shape", "2,18,5,4"},
                                       {"pad", "1"},
                                       {"stride", "2"},
                                       {"filter", "true"},
                                       {"groups", "3"},
                                       {"columns", order}}};
        const ShownStep shown = step.shown();
        EXPECT_THAT(runCodeOf({shown}, scratch), HasSubstr("ran"));
        if (order != std::string("ascend")) continue;
        const Tensor input = sampleInput({2, 18, 5, 4});
        const Img2colMatrix matrix(input, as<ConvolutionScene>(shown)->geometry().options());
        const Tensor filter = sampleFilter(matrix.geometry(), 3);
        const Convolution convolution(matrix, filter);
        EXPECT_EQ(convolution.dotProduct(0, 5).size(), 6U * 9);
        runPython(
            fmt::format("import torch\nx, f = torch.tensor({}).float(), torch.tensor({}).float()\n"
                        "y = torch.conv2d(x.view(2, 18, 5, 4), f.view(6, 6, 3, 3), stride=2, padding=1, groups=3)\n"
                        "assert y.flatten().tolist() == {}",
                        pythonListOf(valuesOf(input)), pythonListOf(valuesOf(filter)),
                        pythonListOf(valuesOf(*convolution.output()))),
            scratch.path());
    }
}

TEST_F(Lessons, TheAccumulatorEndsAsTheProductForRaggedShapesToo) {
    std::mt19937 random(2);
    for (int turn = 0; turn < 40; ++turn) {
        const int64_t tile = turn % 2 == 0 ? 4 : 16;
        const auto any = [&] { return 1 + static_cast<int64_t>(random() % (3 * tile)); };
        const auto [rows, depth, columns] = std::array{any(), any(), any()};
        const ScenePtr made = Scene::of({{"kind", "matmul"},
                                         {"shape", Shape{rows, depth, columns}.text()},
                                         {"tile", std::to_string(tile)},
                                         {"dtype", turn % 4 == 1 ? "int8" : "float16"}});
        const auto& scene = dynamic_cast<const CubeScene&>(*made);
        const Board last = scene.boardAt({scene.length() - 1}, false);
        EXPECT_EQ(last.panels[CubeScene::kC].detail, "equals A @ B");
        for (int64_t cell = 0; cell < rows * columns; ++cell) {
            const auto [m, n] = std::div(cell, columns);
            double sum = 0;
            for (int64_t k = 0; k < depth; ++k)
                sum += last.panels[CubeScene::kA].values[m * depth + k] *
                       last.panels[CubeScene::kB].values[k * columns + n];
            ASSERT_EQ(last.panels[CubeScene::kC].values[cell], sum);
            if (n % 5 != 0) continue;
            const Board then = scene.boardAt(scene.placeAfter({}, CubeScene::kC, {m, n}), false);
            ASSERT_EQ(then.panels[CubeScene::kL0C].values[m % tile * tile + n % tile], sum);
        }
        if (tile != 16) continue;
        const TileChoice tiles{.c0 = turn % 4 == 1 ? 32 : 16};
        EXPECT_TRUE(
            last.panels[CubeScene::kA].layout.mapping().placesLike(layoutOf("ZZ", {rows, depth}, "", tiles).mapping()));
        EXPECT_TRUE(last.panels[CubeScene::kB].layout.mapping().placesLike(
            layoutOf("ZN", {depth, columns}, "", tiles).mapping()));
        EXPECT_EQ(layoutOf("ZN", {depth, columns}).mapping().offsetOf({depth - 1, columns / 2}),
                  layoutOf("NZ", {columns, depth}).mapping().offsetOf({columns / 2, depth - 1}));
    }
}

/// What a student clicks who has understood the question, and what one clicks who has not.
std::pair<Index, Index> answersTo(const ShownStep& step, std::mt19937& random) {
    if (const auto* scene = as<LayoutScene>(step)) {
        const Layout& layout = scene->layout();
        const Index mark = parseIndex(scene->figure("mark"));
        const int64_t offset =
            layout.format().isOwn() ? mark[0] * 8 + (mark[0] ^ mark[1]) : oracle::place(layout, mark).offset;
        const int64_t cells = layout.storageShape().count();
        const int64_t other = (offset + 1 + static_cast<int64_t>(random() % (cells - 1))) % cells;
        return {layout.mapping().indexAt(offset).value(), layout.mapping().indexAt(other).value_or(Index())};
    }
    if (const auto* scene = as<FaultScene>(step)) {
        const auto fault = static_cast<int64_t>(scene->fault());
        return {{fault}, {(fault + 1 + static_cast<int64_t>(random() % 3)) % 4}};
    }
    const auto& scene = *as<BoardScene>(step);
    const Board board = scene.boardAt({scene.firstMoment()}, true);
    if (as<CubeScene>(step) != nullptr) {
        const Point cell{board.panels[CubeScene::kA].lit.at(0).columns.begin,
                         board.panels[CubeScene::kC].lit.at(0).columns.begin};
        return {scene.answerAt(CubeScene::kB, cell).value(),
                scene.answerAt(CubeScene::kB, {(cell.row + 4) % 12, cell.column}).value()};
    }
    const int64_t token = requireCount(scene.figure("mark"));
    const int64_t row = static_cast<int64_t>(board.panels[PagedScene::kTable].values.at(token / 4)) * 4 + token % 4;
    return {scene.answerAt(PagedScene::kCache, {row, 0}).value(),
            scene.answerAt(PagedScene::kCache, {(row + 1 + static_cast<int64_t>(random() % 19)) % 20, 0}).value()};
}

TEST_F(Lessons, AHundredDrawnExercisesOfEachQuestionTellRightFromWrong) {
    std::mt19937 random(3);
    std::set<std::string> kinds;
    for (const LessonStep& step : builtInSteps()) {
        ShownStep shown = step.shown();
        if (!shown.scene->answer()) continue;
        kinds.insert(shown.scene->keys().at("kind"));
        std::set<Index> answers;
        for (int turn = 0; turn < 100; ++turn) {
            shown = step.shown({}, shown.scene->drawn(random));
            ASSERT_EQ(shown.refusal.text(), "");
            const auto [right, wrong] = answersTo(shown, random);
            answers.insert(right);
            ASSERT_TRUE(shown.scene->remarkOn(right).starts_with("Right")) << shown.text;
            ASSERT_TRUE(
                shown.scene->remarkOn(wrong.empty() ? std::nullopt : std::optional(wrong)).starts_with("Not yet"));
        }
        EXPECT_GE(answers.size(), 4U);
    }
    EXPECT_THAT(kinds, ElementsAre("diff", "layout", "matmul", "paged"));
}

TEST_F(Lessons, ADrawnBugHasTheMismatchesThatItsTextAndItsCodeSay) {
    std::mt19937 random(4);
    std::vector<ShownStep> shown;
    for (const LessonStep& step : builtInSteps()) {
        if (as<FaultScene>(step.shown()) == nullptr) continue;
        shown.push_back(step.shown());
        for (int turn = 0; turn < 6; ++turn) shown.push_back(step.shown({}, shown.back().scene->drawn(random)));
    }
    for (const ShownStep& step : shown)
        EXPECT_EQ(grouped(mismatchesInTheRealDiff(*as<FaultScene>(step), scratch.path())), step.scene->figure("wrong"));
    EXPECT_THAT(runCodeOf(shown, scratch), HasSubstr("ran"));
}

TEST_F(Lessons, AFileOfFormat1OpensAndItsTextFollowsATypedShape) {
    const std::string text = contentsOf(Path(TILESCOPE_TEST_DATA) / "lesson-1.json");
    for (const std::string& saved : {text, "\xEF\xBB\xBF" + std::regex_replace(text, std::regex("\n"), "\r\n")}) {
        const Lesson lesson = Lesson::read(scratch.write("own.json", saved));
        EXPECT_EQ(lesson.steps.at(0).shown().text,
                  "<i>The element</i> (0, 5, 1, 0) lies at offset 25, unlike [[0, 1], [2, 3]].");
        EXPECT_THAT(lesson.steps[0].shown({{"shape", "1,3,3,3"}}).text, HasSubstr("(0, 2, 1, 0) lies at offset 14"));
        EXPECT_THAT(lesson.steps.at(1).shown({{"shape", "1,3,3,3"}}).text, HasSubstr("1×2×2×2×4"));
        const ShownStep refused = lesson.steps[0].shown({{"shape", "9,99,99,99"}});
        EXPECT_THAT(refused.refusal.text(), mentions("'shape'", "at most 16,384"));
        EXPECT_THAT(refused.text, HasSubstr("offset 25"));
    }
}

TEST_F(Lessons, AMistakeInAFileIsNamedByItsStepAndItsKey) {
    const std::string good = contentsOf(Path(TILESCOPE_TEST_DATA) / "lesson-1.json");
    for (const auto& [from, to, said] : std::vector<std::array<std::string, 3>>{
             {"0,5,1,0", "0,6,1,0", "step 1: 'mark': the index [0,6,1,0] is outside"},
             {"\"colour\"", "\"color\"", "step 1: 'color': the scene has no use for this key"},
             {"\"tile\"", "\"red\"", "step 1: 'colour': expected one of value, tile"},
             {"C / H W", "C / C", "step 1: 'logical': expected ROWS / COLUMNS"},
             {"[[25|", "[[26|", "step 1: 'text': it says '26' for offset, but the scene gives '25'"},
             {"[[storage]]", "[[storge]]", "step 2: 'text': expected one of"},
             {"[[storage]]", "[[offset]]", "step 2: 'text': 'mark': this key is missing"},
             {"\"keep shape\"", "\"keep\"", "step 2: expected one of text, scene, code, keep shape, found 'keep'"},
             {"[\"open('ran', 'w')  # never run\"]", "7", "step 2: 'code': expected a list"},
             {", \"mark\": [0, 4, 0, 1]", "", "step 3: 'mark': this key is missing"},
             {"\"ask\": true", "\"ask\": true, \"layout\": \"NZZ\"", "step 3: 'layout':"},
             {"\"ask\": true", "\"kind\": \"matmul\"", "step 3: 'shape': expected 3 sizes"},
             {"\"c0\": 4", "\"c0\": 0", "step 1: 'c0': expected a whole number from 1"},
             {"\"c0\": 4", "\"c0\": 4, \"page\": 2", "'scene': 'page': the scene has no use"},
             {"\"c0\"]", "\"c1\"]", "'edit': expected one of shape"},
             {"lesson\": 1", "lesson\": 2", "format '2'"},
             {"tilescope_lesson", "other", "no lesson of Tilescope"},
             {"  ]\n}", "", "JSON is damaged"}}) {
        std::string text = good;
        text.replace(text.find(from), from.size(), to);
        EXPECT_THAT(errorOf([&] { Lesson::read(scratch.write("own.json", text)); }), mentions("own.json", said));
    }
}

}  // namespace
}  // namespace tilescope::test
