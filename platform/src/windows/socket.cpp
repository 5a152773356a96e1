#include <array>
#include <cstring>
#include <vector>

#include <winsock2.h>
// These need <winsock2.h> first.
#include <mswsock.h>
#include <ws2tcpip.h>

#include <lockstep/platform/socket.hpp>
#include <lockstep/platform/win32.hpp>

namespace lockstep::platform {

void keep_from_children(SocketId socket) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a socket is a handle
    SetHandleInformation(reinterpret_cast<HANDLE>(socket), HANDLE_FLAG_INHERIT, 0);
}

std::error_code socket_error() {
    if (WSAGetLastError() == WSAEADDRINUSE) return make_error_code(std::errc::address_in_use);
    if (WSAGetLastError() == WSAEADDRNOTAVAIL) return make_error_code(std::errc::address_not_available);
    return last_error();
}

void wait_for_datagram(std::span<const SocketId> sockets, std::chrono::milliseconds most) {
    std::vector<WSAPOLLFD> watched;
    for (const SocketId socket : sockets) watched.push_back({static_cast<SOCKET>(socket), POLLRDNORM, 0});
    WSAPoll(watched.data(), static_cast<ULONG>(watched.size()), static_cast<int>(most.count()));
}

bool note_destinations(SocketId socket) {
    const DWORD on = 1;
    return setsockopt(socket, IPPROTO_IP, IP_PKTINFO, reinterpret_cast<const char*>(&on), sizeof on) == 0;
}

std::optional<std::uint32_t> take_destination(SocketId socket) {
    // Winsock hands out this function only for a given socket.
    LPFN_WSARECVMSG receive = nullptr;
    GUID wanted = WSAID_WSARECVMSG;
    DWORD count = 0;
    if (WSAIoctl(socket, SIO_GET_EXTENSION_FUNCTION_POINTER, &wanted, sizeof wanted,
                 static_cast<void*>(&receive), sizeof receive, &count, nullptr, nullptr) != 0)
        return std::nullopt;

    // To cut a datagram short is an error here, so there is room for any that ENet sends.
    std::array<char, 4096> bytes{};
    WSABUF body{static_cast<ULONG>(bytes.size()), bytes.data()};
    struct {
        WSACMSGHDR header;
        IN_PKTINFO packet;
    } note{};
    WSAMSG message{
        .lpBuffers = &body, .dwBufferCount = 1, .Control = {sizeof note, reinterpret_cast<char*>(&note)}};
    if (receive(socket, &message, &count, nullptr, nullptr) != 0 || note.header.cmsg_type != IP_PKTINFO)
        return std::nullopt;
    return note.packet.ipi_addr.s_addr;
}

}  // namespace lockstep::platform
