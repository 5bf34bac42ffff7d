#pragma once

#include <QObject>
#include <map>

#include "core/check/check_options.h"
#include "core/io/source.h"
#include "core/verdict/run_result.h"

namespace tilescope::ui {

/// What the user has said about tensors, files and folders. A copy can go to another thread.
class OptionBook {
public:
    /// A tensor that is compared with itself is read in two ways.
    enum class Reader : uint8_t { Usual, OwnExpected };

    void set(const SourceName& name, const ReadOptions& options, Reader reader = Reader::Usual) {
        options_[{reader, name}] = options;
    }
    static Reader readerOf(size_t side, const SourceName& actual, const SourceName& expected) {
        return side == 1 && actual == expected ? Reader::OwnExpected : Reader::Usual;
    }
    /// A tensor's own entry, else its file's, else the nearest folder's.
    ReadOptions find(const SourceName& name, Reader reader = Reader::Usual) const;
    /// Reads headers. A file of several tensors that is named alone gives its principal one.
    Source open(const SourceName& name, const Task& task, Reader reader = Reader::Usual) const;

private:
    std::map<std::pair<Reader, SourceName>, ReadOptions> options_;
};

/// A pair as the verdict on its run has seen it.
struct RunPairShown {
    std::shared_ptr<const RunResult> result;
    uint32_t number;

    const RunPair& pair() const { return result->pairs[number]; }
};

/// Which tensors the pages show. An empty path means none.
class Workspace : public QObject {
    Q_OBJECT

public:
    struct State {
        SourceName selected;
        SourceName partner;

        bool isChecking = false;
        CheckOptions checkOptions;
        std::optional<RunPairShown> fromRun;
        OptionBook options;
    };

    const State& state() const { return state_; }
    void restore(const State& state);

    /// The one to inspect.
    const SourceName& selected() const { return state_.selected; }
    /// The one that it is compared with.
    const SourceName& partner() const { return state_.partner; }
    /// The same two by their roles. A golden is the expected one beside a dump, whichever of them is selected.
    const SourceName& actual() const { return selectedIsGolden() ? state_.partner : state_.selected; }
    const SourceName& expected() const { return selectedIsGolden() ? state_.selected : state_.partner; }
    const OptionBook& options() const { return state_.options; }

    const std::optional<RunPairShown>& fromRun() const { return state_.fromRun; }

    /// Whether the selected dump is compared with what its own inputs give. It then has no partner.
    bool isChecking() const { return state_.isChecking; }
    /// Without the tolerance, which the Diff page keeps.
    const CheckOptions& checkOptions() const { return state_.checkOptions; }

    /// Goes on checking from dump to dump, until one gets a partner.
    void check(const SourceName& dump);
    void setCheckOptions(const CheckOptions& options);
    void choose(const SourceName& selected, const SourceName& partner);
    /// As a comparison of runs has read it and judged it.
    void choose(const RunPairShown& shown);
    void setOptions(const SourceName& name, const ReadOptions& options,
                    OptionBook::Reader reader = OptionBook::Reader::Usual);

signals:
    void changed();
    void checkOptionsChanged();

private:
    bool selectedIsGolden() const;

    State state_;
};

/// "conv1 · output.0": short enough for a title.
QString shortName(const SourceName& name);

}  // namespace tilescope::ui
