#include <array>
#include <cerrno>
#include <cstring>
#include <vector>

#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

#include <lockstep/platform/socket.hpp>

namespace lockstep::platform {

void keep_from_children(SocketId socket) { fcntl(static_cast<int>(socket), F_SETFD, FD_CLOEXEC); }

std::error_code socket_error() { return {errno, std::generic_category()}; }

void wait_for_datagram(std::span<const SocketId> sockets, std::chrono::milliseconds most) {
    std::vector<pollfd> watched;
    for (const SocketId socket : sockets) watched.push_back({static_cast<int>(socket), POLLIN, 0});
    poll(watched.data(), static_cast<nfds_t>(watched.size()), static_cast<int>(most.count()));
}

bool note_destinations(SocketId socket) {
    const int on = 1;
    return setsockopt(static_cast<int>(socket), IPPROTO_IP, IP_PKTINFO, &on, sizeof on) == 0;
}

std::optional<std::uint32_t> take_destination(SocketId socket) {
    char first = 0;
    iovec body{&first, 1};
    alignas(cmsghdr) std::array<char, 64> notes{};
    msghdr message{};
    message.msg_iov = &body;
    message.msg_iovlen = 1;
    message.msg_control = notes.data();
    message.msg_controllen = notes.size();
    if (recvmsg(static_cast<int>(socket), &message, 0) < 0) return std::nullopt;
    const cmsghdr* note = CMSG_FIRSTHDR(&message);
    if (note == nullptr || note->cmsg_type != IP_PKTINFO) return std::nullopt;
    in_pktinfo packet{};
    std::memcpy(&packet, CMSG_DATA(note), sizeof packet);
    return packet.ipi_addr.s_addr;
}

}  // namespace lockstep::platform
