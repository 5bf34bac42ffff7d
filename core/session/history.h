#pragma once

#include "core/session/document.h"

namespace tilescope {

/// The documents that a tab has shown, for Back and Forward.
///
/// One action changes a document several times, as files open and views follow. So a step is what the user had before
/// them when they began their next action.
class History {
public:
    /// To call as an action begins.
    void note(const Document& shown);
    /// The document to show instead, if there is one that way.
    std::optional<Document> step(const Document& shown, int by);

private:
    std::vector<Document> steps_;
    size_t place_ = 0;
    std::optional<Document> noted_;  ///< None right after a step, whose document may have come out a little otherwise.
};

}  // namespace tilescope
