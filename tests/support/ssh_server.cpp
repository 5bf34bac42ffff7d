#include "tests/support/ssh_server.h"

#include <netinet/in.h>
#include <unistd.h>
#include <QTest>

#include "core/base/text.h"

namespace tilescope::test {
namespace {

int freePort() {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    const int probe = ::socket(AF_INET, SOCK_STREAM, 0);
    const bool isBound = ::bind(probe, reinterpret_cast<sockaddr*>(&address), size) == 0 &&
                         ::getsockname(probe, reinterpret_cast<sockaddr*>(&address), &size) == 0;
    ::close(probe);
    if (!isBound) throw Error("there is no free port");
    return ntohs(address.sin_port);
}

}  // namespace

SshServer::SshServer() {
    const std::string home = home_.path();
    const int port = freePort();
    if (runShell("for key in host user; do ssh-keygen -q -t ed25519 -N '' -f $key; done", home).status != 0)
        throw Error("ssh-keygen failed");
    home_.write("known_hosts", fmt::format("[127.0.0.1]:{} {}", port, contentsOf(home_ / "host.pub")));
    home_.write(
        "sshd_config",
        fmt::format("ListenAddress 127.0.0.1:{1}\nHostKey {0}/host\nAuthorizedKeysFile {0}/user.pub\nPidFile none\n"
                    "StrictModes no\nPasswordAuthentication no\nKbdInteractiveAuthentication no\n",
                    home, port));
    home_.write(
        "ssh_config",
        fmt::format(
            "Host npu7\nHostName 127.0.0.1\nPort {1}\nIdentityFile {0}/user\nIdentitiesOnly yes\nIdentityAgent none\n"
            "UserKnownHostsFile {0}/known_hosts\n",
            home, port));
    permissions(home_.write("bin/ssh", fmt::format("#!/bin/sh\nexec /usr/bin/ssh -F {}/ssh_config \"$@\"\n", home)),
                std::filesystem::perms::owner_all);

    // Root's server wants this folder, which is there only once the system's own has run.
    if (::geteuid() == 0) std::filesystem::create_directories("/run/sshd");
    process_.start("/usr/sbin/sshd", {"-D", "-e", "-f", (home_ / "sshd_config").c_str()});
    QByteArray log;
    if (!QTest::qWaitFor([&] { return (log += process_.readAllStandardError()).contains("Server listening"); }))
        throw Error("sshd did not start: {}", log.toStdString());
    qputenv("PATH", (home_ / "bin:").c_str() + oldPath_);
}

SshServer::~SshServer() {
    qputenv("PATH", oldPath_);
    process_.terminate();
    process_.waitForFinished();
}

}  // namespace tilescope::test
