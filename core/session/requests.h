#pragma once

#include <tuple>

#include "core/session/convolutions.h"
#include "core/session/exports.h"
#include "core/session/folders.h"
#include "core/session/inbox.h"
#include "core/session/overview.h"
#include "core/session/pairs.h"
#include "core/session/pictures.h"

namespace tilescope {

namespace requests {

/// A request's place in this list is its number on the wire.
using All =
    std::tuple<Identify, List, FindChanged, IsNameMap, OpenTensor, Summarise, TryReading, TryView, GuessReadings,
               TakeInventory, Rasterise, MeasureRegion, CopyRegion, FindNext, FindAlong, CountHits, Probe, ProbeCell,
               JudgeRun, ShareOptions, OpenPair, OpenPairOfRun, CheckDump, Analyse, OpenOperands, Convolve,
               ProbeProduct, Export, Fetch, WriteExample, Post, Collect, Reduce, TakeOverview>;

/// An array of what `make(std::type_identity<Request>())` gives for each.
template <class Make>
auto tableOf(const Make& make) {
    return [&]<class... Each>(std::type_identity<std::tuple<Each...>>) {
        return std::array{make(std::type_identity<Each>())...};
    }(std::type_identity<All>());
}

}  // namespace requests

}  // namespace tilescope
