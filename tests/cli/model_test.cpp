#include <nlohmann/json.hpp>

#include "tests/support/files.h"
#include "tests/support/model_runs.h"

namespace tilescope::test {
namespace {

using Report = nlohmann::json;

class Models : public FileTest {
protected:
    Report reportOf(const std::string& arguments) const {
        const Outcome outcome = cli(arguments + " --json");
        EXPECT_LT(outcome.status, 2) << outcome.err;
        Report report = Report::parse(outcome.out);
        EXPECT_EQ(outcome.status, report.value("verdict", "pass") == "pass" ? 0 : 1);
        return report;
    }
    /// "pass", or the culprit's module or type of call, and its cause.
    std::string verdict(const std::string& arguments = "diff actual golden") const {
        const Report report = reportOf(arguments);
        const Report& culprit = report["culprit"];
        if (culprit.is_null()) return report["verdict"];
        EXPECT_EQ(report["first_divergence"], culprit["call"]);
        return fmt::format("{} {}", std::string(culprit[culprit["module"].is_null() ? "call" : "module"]),
                           std::string(culprit["cause"]));
    }
    std::string verdictOn(const std::string& options, const std::string& changes) const {
        writeModelRuns(scratch, options, changes);
        return verdict();
    }
    std::string summary() const { return cli("diff actual golden").out; }
    void edit(const std::string& script) const {
        python("import glob, json, os, shutil\nrank = sorted(glob.glob('actual/step0/*'))[0]\n" + script);
    }
};

TEST_F(Models, HealthyRunsPassAtEveryLevelAndTask) {
    for (const char* level : {"mix", "L0", "L1"}) {
        for (const char* task : {"tensor", "statistics", "md5"})
            EXPECT_EQ(verdictOn(fmt::format("level='{}', task='{}'", level, task), ""), "pass") << level << task;
    }
    EXPECT_EQ(verdictOn("layers=24, level='L0'", "dtype='float16'"), "pass");
    EXPECT_EQ(verdictOn("level='L0'", "level='mix'"), "pass");
    EXPECT_EQ(verdictOn("level='mix'", "level='L1'"), "pass");
    EXPECT_EQ(reportOf("diff actual golden --threads 1"), reportOf("diff actual golden"));
}

TEST_F(Models, EachFaultIsNamedWithItsCause) {
    for (const char* level : {"level='mix'", "level='L0'"}) {
        EXPECT_EQ(verdictOn(level, "fault='stale'"), "model.layers.1.mlp.up_proj weight");
        EXPECT_EQ(verdictOn(level, "fault='bias'"), "model.layers.1.attn.q_proj weight");
        EXPECT_EQ(verdictOn(level, "fault='eps'"), "model.layers.0.norm argument");
        EXPECT_THAT(summary(), testing::ContainsRegex("1e-0?5, and the golden.*1e-0?6"));
        EXPECT_EQ(verdictOn(level, "fault='kernel'"), "model.layers.1.mlp.up_proj kernel");
        EXPECT_EQ(verdictOn(level, "fault='rope'"), "model.layers.1.attn between_calls");
        EXPECT_EQ(verdictOn(level, "fault='mask'"), "model.layers.1.attn between_calls");
    }
}

TEST_F(Models, WithoutModulesTheCallThatTakesTheFaultIsNamed) {
    EXPECT_EQ(verdictOn("level='L1'", "fault='transposed'"), "Functional.linear.10.forward weight");
    EXPECT_EQ(verdictOn("level='L1'", "fault='bias'"), "Functional.linear.7.forward weight");
    EXPECT_EQ(verdictOn("level='L1'", "fault='mask'"), "Tensor.__add__.6.forward between_calls");
    EXPECT_THAT(summary(), HasSubstr("7 positions visible on one side only"));
    writeModelRuns(scratch, "level='L1'", "extra=True");
    EXPECT_EQ(reportOf("diff actual golden")["counts"]["unmatched"], 2);
    EXPECT_EQ(verdict("diff actual golden --allow-unmatched"), "pass");
    EXPECT_EQ(verdictOn("level='L1'", "fused=True, fault='eps', dtype='float16'"),
              "NPU.npu_rms_norm.0.forward unknown");
}

TEST_F(Models, SharpAttentionMagnifiesRoundingAndRaisesNoAlarm) {
    EXPECT_EQ(verdictOn("level='L0', sharp=3", "dtype='float16'"), "pass");
    EXPECT_EQ(verdictOn("level='L0', sharp=3", "dtype='float16', fault='rope'"), "model.layers.1.attn between_calls");
}

TEST_F(Models, AFaultDeepInAModelIsNotBlamedOnItsFirstLayer) {
    EXPECT_EQ(verdictOn("layers=24", "fault='rope', at=20"), "model.layers.20.attn between_calls");
}

TEST_F(Models, TheSummaryAndTheReportsSayWhereAndWhy) {
    writeModelRuns(scratch, "", "fault='transposed'");
    EXPECT_THAT(summary(), mentions("FAIL: model.layers.1.attn.o_proj (Linear), step 0", "Its weight differs",
                                    "rows and columns swapped", "model.py:14   self.o_proj(x)", "at the last output",
                                    "1 at fault", "tilescope actual golden"));
    EXPECT_THAT(reportOf("diff actual golden")["suspects"], testing::IsEmpty());
    cli("diff actual golden --report r.html");
    cli("diff actual golden --report r.csv");
    EXPECT_THAT(contentsOf(scratch / "r.html"),
                mentions(R"(class="first" open><summary><span>o_proj)", "data:image/png"));
    EXPECT_EQ(python("import csv; print([(r['Module'], r['TensorIndex']) for r in csv.DictReader(open('r.csv')) if "
                     "r['Divergence'] == 'first'])"),
              "[('model.layers.1.attn.o_proj', 'parameters.weight')]\n");
    EXPECT_THAT(cli("diff actual golden --report $(echo golden/step0/*)/dump.json").err, HasSubstr(".html"));
}

TEST_F(Models, OtherCallsAndClassesAreCoveredByTheirModule) {
    EXPECT_EQ(verdictOn("", "fused=True, extra=True, norm='AscendRMSNorm'"), "pass");
    EXPECT_THAT(summary(),
                mentions("npu_rms_norm in place of 6 calls from pow to mul, in model.layers.0.norm and 4 more",
                         "Only the actual run has mul, in model."));
    EXPECT_EQ(verdictOn("", "fused=True, fault='eps'"), "model.layers.0.norm argument");
    EXPECT_EQ(verdictOn("", "fused=True, fault='rope'"), "model.layers.1.attn between_calls");
}

TEST_F(Models, AReferenceCountsOnlyIfItGivesTheGolden) {
    EXPECT_EQ(verdictOn("level='L0', offset=0.5", ""), "pass");
    EXPECT_EQ(verdictOn("level='L0', offset=0.5", "offset=0"), "model.layers.0.norm unknown");
    EXPECT_EQ(verdictOn("level='L0', offset=1", "offset=0"), "model.layers.0.norm argument");
}

TEST_F(Models, StatisticsNameAFaultAndSayHowToSeeMore) {
    EXPECT_EQ(verdictOn("task='statistics'", "fault='eps'"), "model.layers.0.norm argument");
    const Report report = reportOf("diff actual golden");
    EXPECT_EQ(report["msprobe_config"]["tensor"]["list"][0], ".model.layers.0.norm.");
    EXPECT_THAT(report["notes"].dump(), HasSubstr("Statistics cannot show"));
    EXPECT_THAT(cli("diff actual golden --view 'x[:1]' --json").out, HasSubstr("a view needs values"));
    EXPECT_EQ(verdictOn("task='statistics'", "fault='overflow'"), "model.layers.1.mlp.up_proj unknown");
    EXPECT_EQ(verdictOn("task='md5', dtype='bfloat16'", "fault='transposed'"), "model.layers.1.attn.o_proj weight");
}

TEST_F(Models, RanksMeetRanksOrAWholeGolden) {
    for (const std::string task : {"task='tensor'", "task='statistics'", "level='L0'"}) {
        EXPECT_EQ(verdictOn(task, "ranks=2"), "pass") << task;
        EXPECT_EQ(verdictOn(task + ", ranks=2", ""), "pass") << task;
        EXPECT_EQ(verdictOn(task, "ranks=2, fault='shard'"), "model.layers.1.mlp.up_proj weight") << task;
        EXPECT_EQ(verdictOn(task, "ranks=2, fault='all_reduce'"), "model.layers.1.mlp.down_proj collective") << task;
    }
    writeModelRuns(scratch, "ranks=2", "fault='shard'");
    EXPECT_EQ(reportOf("diff actual golden")["culprit"]["rank"], 1);
    EXPECT_EQ(verdictOn("ranks=2, level='L1'", "fault='all_reduce'"), "Functional.linear.13.forward collective");
}

TEST_F(Models, ReroutedTokensAreLeftOutAndWrongExpertsAreNot) {
    for (const std::string level : {"level='mix'", "level='L0'", "level='L1'"}) {
        writeModelRuns(scratch, level + ", experts=8, tokens=200");
        EXPECT_EQ(verdict(), "pass") << level;
        EXPECT_THAT(summary(), HasSubstr("another expert")) << level;
    }
    EXPECT_EQ(verdictOn("experts=8, tokens=200, task='statistics'", ""), "pass");
    EXPECT_EQ(verdictOn("experts=4", "fault='experts'"), "model.layers.1.mlp.experts weight");
    EXPECT_THAT(verdictOn("experts=4, level='L1'", "fault='experts', dtype='float16'"),
                testing::MatchesRegex("Functional.linear.* weight"));
    EXPECT_EQ(verdictOn("experts=16, tokens=400", "fault='router', dtype='float32'"), "model.layers.1.mlp.gate type");
}

TEST_F(Models, DecodingFindsASpoiledCacheAndEndsAtAnotherToken) {
    EXPECT_EQ(verdictOn("steps=4", ""), "pass");
    EXPECT_EQ(verdictOn("steps=4, level='L0'", "fault='cache'"), "model.layers.1.attn between_calls");
    EXPECT_EQ(reportOf("diff actual golden")["culprit"]["step"], 2);
    EXPECT_EQ(verdictOn("steps=4", "fault='token'"), "pass");
    EXPECT_THAT(summary(), HasSubstr("another token than the golden's before step 2"));
}

TEST_F(Models, TrainingMovesWeightsAndABackwardCallCanBeAtFault) {
    EXPECT_EQ(verdictOn("trains=True, steps=2", ""), "pass");
    EXPECT_EQ(verdict("diff actual/step1 golden/step1"), "pass");
    EXPECT_EQ(verdictOn("trains=True, steps=2, task='statistics'", ""), "pass");
    EXPECT_EQ(verdictOn("trains=True", "fault='gradient'"), "model.layers.1.mlp.act kernel");
    EXPECT_EQ(reportOf("diff actual golden")["first_divergence"], "Module.model.layers.1.mlp.act.SiLU.backward.0");
}

TEST_F(Models, AToleranceOfOnesOwnJudgesEachPairAlone) {
    writeModelRuns(scratch, "", "fault='kernel'");
    EXPECT_EQ(verdict("diff actual golden --rtol 0.5 --atol 0.5").find("kernel"), std::string::npos);
    EXPECT_THAT(verdict("diff actual golden --rtol 1e-6"), HasSubstr("model.layers.0.norm"));
}

TEST_F(Models, AnyPartOfTheFolderCanBeNamedAndAMapRenamesModules) {
    writeModelRuns(scratch, "level='L0'", "fault='stale'");
    for (const char* part : {"step0", "step0/*", "step0/*/dump.json", "step0/*/dump_tensor_data"})
        EXPECT_EQ(verdict(fmt::format("diff actual/{0} golden/{0}", part)), "model.layers.1.mlp.up_proj weight")
            << part;
    edit(
        "for name in glob.glob(rank + '/*.json'):\n"
        "  text = open(name).read().replace('Module.model.', 'Module.net.').replace('name\": \"Module.net.', 'name\": "
        "\"Module.model.')\n"
        "  open(name, 'w').write(text)");
    scratch.write("map.csv", "net,model\nnothing,else\n");
    EXPECT_EQ(verdict("diff actual golden --map map.csv"), "net.layers.1.mlp.up_proj weight");
    EXPECT_THAT(reportOf("diff actual golden --map map.csv")["warnings"],
                ElementsAre(testing::ResultOf([](const Report& text) { return text.dump(); },
                                              mentions("'nothing'", "pairs nothing"))));
}

TEST_F(Models, CheckAndInfoNeedNoGolden) {
    const auto checked = [this](const std::string& options, const std::string& changes) {
        writeModelRuns(scratch, options, changes);
        return verdict("check actual");
    };
    EXPECT_EQ(checked("ranks=2", ""), "pass");
    EXPECT_GT(reportOf("check actual")["counts"]["pass"], 100);
    EXPECT_EQ(reportOf("info actual --stats")["first_non_finite"], nullptr);
    EXPECT_EQ(checked("level='L0', offset=0.5", ""), "pass");
    EXPECT_EQ(checked("level='L0'", "fault='kernel'"), "model.layers.1.mlp.up_proj kernel");
    EXPECT_EQ(checked("ranks=2", "fault='sum'"), "model.layers.1.attn.o_proj kernel");
    writeModelRuns(scratch, "ranks=4");
    edit("shutil.rmtree('actual/step0/rank3')");
    EXPECT_EQ(verdict("check actual"), "pass");
    EXPECT_THAT(cli("check actual").out, HasSubstr("some ranks may be missing"));
    for (const char* task : {"task='tensor'", "task='statistics'"}) {
        EXPECT_THAT(checked(task, "fault='overflow'"), HasSubstr("model.layers.1.mlp.up_proj"));
        EXPECT_EQ(reportOf("info actual --stats")["first_non_finite"], "Functional.linear.12.forward");
    }
}

TEST_F(Models, ACutDumpGivesWhatStandsBeforeTheCut) {
    const auto cut = [this](const std::string& changes) {
        writeModelRuns(scratch, "", changes);
        edit("os.truncate(rank + '/dump.json', os.path.getsize(rank + '/dump.json') * 2 // 3)");
        return reportOf("diff actual golden");
    };
    const Report healthy = cut("");
    EXPECT_EQ(healthy["culprit"], nullptr);
    EXPECT_EQ(healthy["counts"]["unreadable"], 1);
    EXPECT_EQ(healthy["counts"]["unmatched"], 0);
    EXPECT_GT(healthy["counts"]["pass"], 100);
    EXPECT_THAT(healthy["warnings"].dump(),
                mentions("dump.json: its JSON is damaged at byte", "calls before that can be read"));
    EXPECT_EQ(cut("fault='stale', at=0")["culprit"]["module"], "model.layers.0.mlp.up_proj");
    edit("os.remove(rank + '/dump.json')");
    EXPECT_THAT(cli("diff actual golden").err, mentions("dump.json", "No such file"));
}

TEST_F(Models, MissingFilesLeaveTheirStatistics) {
    writeModelRuns(scratch, "level='L0'");
    edit("os.remove(rank + '/dump_tensor_data/Module.head.Linear.forward.0.output.0.pt')");
    const Report report = reportOf("diff actual golden");
    EXPECT_EQ(report["counts"]["unreadable"], 1);
    EXPECT_THAT(report["warnings"].dump(), mentions("head.Linear.forward.0.output.0.pt", "is missing"));
    writeModelRuns(scratch, "level='L0'", "fault='overflow'");
    edit("shutil.rmtree(rank + '/dump_tensor_data')");
    EXPECT_EQ(verdict(), "model.layers.1.mlp.up_proj unknown");
}

TEST_F(Models, ACycleOfModulesIsBrokenWithAWarning) {
    writeModelRuns(scratch, "", "fault='stale'");
    edit(
        "tree = json.load(open(rank + '/construct.json'))\n"
        "tree['Module.model.Model.forward.0'] = 'Module.model.layers.0.Layer.forward.0'\n"
        "tree['Module.head.Linear.forward.0'] = 'Module.head.Linear.forward.0'\n"
        "json.dump(tree, open(rank + '/construct.json', 'w'))");
    EXPECT_EQ(verdict(), "model.layers.1.mlp.up_proj weight");
    EXPECT_THAT(cli("diff actual golden").err, mentions("construct.json", "cycle"));
}

TEST_F(Models, ARankOrAStepOfOneSideAloneIsNamedAndBlamesNobody) {
    writeModelRuns(scratch, "ranks=2, steps=2, level='L0'");
    edit("shutil.rmtree('golden/step0/rank1'); shutil.rmtree('actual/step1')");
    EXPECT_EQ(verdict(), "fail");
    EXPECT_THAT(summary(),
                mentions("Only the actual run has step0/rank1", "Only the expected run has step1/rank0, step1/rank1"));
    EXPECT_EQ(verdict("diff actual golden --allow-unmatched"), "pass");
}

TEST_F(Models, MindSporeNamesItsCellsAndWidensItsFiles) {
    python(R"(
import json, os
for run, dtype, weight in ("actual", "BFloat16", 1.0), ("golden", "Float32", 1.001):
    os.makedirs(run + "/step0/rank0/dump_tensor_data")
    def tensor(name, value):
        np.save(f"{run}/step0/rank0/dump_tensor_data/{name}", np.float32([value, 2]))
        return dict(type="mindspore.Tensor", dtype=dtype, shape=[2], data_name=name + ".npy")
    cell = dict(input_args=[tensor("x", 1)], output=[tensor("y", weight)], parameters=dict(gamma=tensor("w", weight)))
    json.dump(dict(data={"Cell.norm.Scale.forward.0": cell}), open(run + "/step0/rank0/dump.json", "w")))");
    EXPECT_EQ(reportOf("diff actual golden")["counts"]["pass"], 3);
}

}  // namespace
}  // namespace tilescope::test
