#pragma once

#include <QProcess>

#include "tests/support/fixtures.h"

namespace tilescope::test {

/// OpenSSH's server on loopback, with keys of its own. While it lives, `ssh` knows it as the host "npu7".
class SshServer {
public:
    SshServer();
    SshServer(const SshServer&) = delete;
    SshServer& operator=(const SshServer&) = delete;
    ~SshServer();

    /// So that ssh has to ask whether to trust it.
    void forgetHostKey() const { home_.write("known_hosts", ""); }

private:
    Scratch home_;
    QByteArray oldPath_ = qgetenv("PATH");
    QProcess process_;
};

}  // namespace tilescope::test
