#pragma once

#include <span>

#include <lockstep/sim/base/types.hpp>

namespace lockstep::platform {

/// Names two descriptors that a served game uses in place of its standard streams, as under a debugger.
inline constexpr const char* descriptors_variable = "LOCKSTEP_SERVE_FDS";

/// The server's end of the pipe, out of reach of the game's own reads and prints.
class ServedStreams {
public:
    /// Whether a person, not a tool, is at the other end.
    static bool is_terminal();

    /// Throws `Error` if the descriptors cannot be had.
    ServedStreams();

    /// Waits for some bytes and returns their number, which is 0 once the tool has hung up.
    std::size_t read(std::span<std::uint8_t> buffer) const;
    /// Drops the bytes if the tool has hung up.
    void write(ByteView bytes) const;

private:
    int in_ = 0;
    int out_ = 1;
};

}  // namespace lockstep::platform
