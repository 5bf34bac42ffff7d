#include "ui/panels/metric_table.h"

#include "ui/support/text.h"

namespace tilescope::ui {
namespace {

/// In English a metric goes by its JSON key.
QString metricName(std::string_view key) {
    const std::map<std::string_view, QString> names{{"cosine", MetricTable::tr("cosine")},
                                                    {"rel_l2", MetricTable::tr("rel_l2")},
                                                    {"max_abs", MetricTable::tr("max_abs")},
                                                    {"mean_abs", MetricTable::tr("mean_abs")},
                                                    {"rmse", MetricTable::tr("rmse")},
                                                    {"max_rel", MetricTable::tr("max_rel")},
                                                    {"mean_rel", MetricTable::tr("mean_rel")},
                                                    {"sum_rel", MetricTable::tr("sum_rel")},
                                                    {"kl", MetricTable::tr("kl")},
                                                    {"mean_a", MetricTable::tr("mean a, b")},
                                                    {"std_a", MetricTable::tr("std a, b")}};
    return names.contains(key) ? names.at(key) : qs(key);
}

}  // namespace

MetricTable::MetricTable() : FactTable("metrics", tr("Metrics")) {}

void MetricTable::present(const Comparison& comparison, const Survey& survey, const Summaries& summaries) {
    Rows rows;
    std::optional<double> previous;
    for (const auto& [key, value] : comparison.metrics.named()) {
        // A figure of b shares its row with the same figure of a, and has two digits if more would not fit.
        if (key.ends_with("_b")) {
            QString& both = rows.back().value;
            both += ", " + qs(metricText(key, value));
            if (both.size() > 19 && value) both = qs(fmt::format("{:.1e}, {:.1e}", previous.value_or(0), *value));
        } else {
            rows.push_back({metricName(key), qs(metricText(key, value))});
        }
        previous = value;
    }
    if (const auto& ratios = comparison.baseline) {
        const Metrics& own = ratios->baseline.metrics;
        rows.insert(rows.begin() + 3, {{tr("baseline rel_l2"), qs(metricText("rel_l2", own.relL2))},
                                       {tr("baseline max_abs"), qs(metricText("max_abs", own.maxAbs))}});
    }
    const auto addCounts = [&](const QString& name, int64_t a, int64_t b) {
        if (a + b > 0) rows.push_back({name, countText(a) + " / " + countText(b), true});
    };
    addCounts(tr("NaN a / b"), survey.a.nan, survey.b.nan);
    addCounts(tr("infinite a / b"), survey.a.infinities, survey.b.infinities);
    addCounts(tr("dirty padding a / b"), summaries[0]->statistics.dirtyPadding, summaries[1]->statistics.dirtyPadding);
    setRows(rows);
}

}  // namespace tilescope::ui
