#pragma once

#include "core/session/requests.h"

namespace tilescope {

/// What a handler works under.
template <class Reply>
struct Answering : Task {
    std::function<void(Reply)> advanced;  ///< Null if nobody listens.
};

// One for each request, in the file of the same name as the request's header.
std::vector<Identity> handle(const requests::Identify& request, const Task& task);
ListedEntries handle(const requests::List& request, const Task& task);
FileStamps handle(const requests::FindChanged& request, const Task& task);
bool handle(const requests::IsNameMap& request, const Task& task);
OpenedTensor handle(const requests::OpenTensor& request, const Task& task);
std::shared_ptr<const Summary> handle(const requests::Summarise& request, const Task& task);
bool handle(const requests::TryReading& request, const Task& task);
Problem handle(const requests::TryView& request, const Task& task);
Guesses handle(const requests::GuessReadings& request, const Task& task);
Inventory handle(const requests::TakeInventory& request, const Task& task);
Rasterised handle(const requests::Rasterise& request, const Answering<Rasterised>& task);
RegionSummary handle(const requests::MeasureRegion& request, const Task& task);
std::string handle(const requests::CopyRegion& request, const Task& task);
std::optional<Index> handle(const requests::FindNext& request, const Task& task);
std::optional<Index> handle(const requests::FindAlong& request, const Task& task);
int64_t handle(const requests::CountHits& request, const Task& task);
Probed handle(const requests::Probe& request, const Task& task);
Scalar handle(const requests::ProbeCell& request, const Task& task);
JudgedRun handle(const requests::JudgeRun& request, const Answering<JudgedRun>& task);
std::array<ReadOptions, 2> handle(const requests::ShareOptions& request, const Task& task);
OpenedPair handle(const requests::OpenPair& request, const Task& task);
OpenedPair handle(const requests::OpenPairOfRun& request, const Task& task);
CheckedDump handle(const requests::CheckDump& request, const Task& task);
PairAnalysis handle(const requests::Analyse& request, const Answering<PairAnalysis>& task);
ConvolutionOperands handle(const requests::OpenOperands& request, const Task& task);
Convolved handle(const requests::Convolve& request, const Task& task);
ProbedProduct handle(const requests::ProbeProduct& request, const Task& task);
Exported handle(const requests::Export& request, const Task& task);
std::string handle(const requests::Fetch& request, const Task& task);
Example handle(const requests::WriteExample& request, const Task& task);
AxisProfile handle(const requests::Reduce& request, const Task& task);
Overview handle(const requests::TakeOverview& request, const Answering<Overview>& task);
Posted handle(const requests::Post& request, const Task& task);
Collected handle(const requests::Collect& request, const Task& task);

}  // namespace tilescope
