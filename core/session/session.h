#pragma once

#include <any>
#include <functional>
#include <memory>

#include "core/base/error.h"
#include "core/base/task.h"

namespace tilescope {

/// The machine that has the files can no longer be asked. Nothing that it held is left.
class LinkLost : public Error {
public:
    using Error::Error;
};

/// The one door into the core. The command line and the window open no tensor file, and ask through this.
///
/// A request is a struct of plain values in the namespace `requests`, which names its `Reply`:
///
///     struct CountHits { using Reply = int64_t; Content content; Query query; };
///     const int64_t hits = session.ask(requests::CountHits{content, query});
///
/// core/engine has a handler for each. core/wire takes them to another machine, with no code for any one of them.
class Session {
public:
    using Listener = std::function<void(std::any)>;

    Session() = default;
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    virtual ~Session() = default;

    /// Any thread may ask, and waits. Long work passes what it has so far to `advanced`, in the form of its reply.
    template <class Request, class Reply = typename Request::Reply>
    Reply ask(Request request, const Task& task = {},
              const std::type_identity_t<std::function<void(Reply)>>& advanced = {}) {
        Listener listener;
        if (advanced) listener = [&](std::any soFar) { advanced(std::any_cast<Reply>(std::move(soFar))); };
        return std::any_cast<Reply>(answer(std::move(request), task, listener));
    }

    virtual std::any answer(const std::any& request, const Task& task, const Listener& advanced) = 0;
};

using SessionPtr = std::shared_ptr<Session>;

}  // namespace tilescope
