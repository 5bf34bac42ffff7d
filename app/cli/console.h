#pragma once

#include "core/engine/local_session.h"
#include "core/printout/printout.h"

namespace tilescope::cli {

/// Whom a command works for: a terminal, or a program that runs it in its own process.
class Console {
public:
    Console() = default;
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;
    virtual ~Console() = default;

    template <class Request>
    auto ask(Request request) {
        return session_->ask(std::move(request), task());
    }
    virtual bool wantsJson() const = 0;
    virtual void warn(const Warnings& warnings) = 0;
    /// The JSON gains the warnings so far.
    virtual void result(Printout printout) = 0;
    /// A result that is in the wanted form already.
    virtual void print(const std::string& shown) = 0;

private:
    virtual Task task() = 0;

    SessionPtr session_ = localSession();
};

}  // namespace tilescope::cli
