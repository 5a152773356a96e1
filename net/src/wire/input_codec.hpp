#pragma once

#include <cstdint>
#include <vector>

#include <lockstep/sim/fields/source.hpp>
#include <lockstep/sim/input.hpp>

namespace lockstep::net::detail {

/// Copies one player's presence and controls to a slot of `to`, and adds the commands.
void copy_player(const TickInput& from, std::uint32_t player, TickInput& to, std::uint32_t slot);

/// Writes or reads a run of inputs, each as its changes from the one before.
class InputCodec {
public:
    /// Starts from nobody present and every control at rest.
    InputCodec(std::uint32_t players, std::vector<Control> controls);

    /// Goes back to the start, so that the next input can be read without those before it.
    void reset();
    /// The values must be in range. It does not move on until `accept`.
    Bytes encode(const TickInput& input) const;
    void accept(const TickInput& input) { last_ = input; }
    /// Every value of the result is in range. Throws `Error` for bad bytes.
    const TickInput& decode(ByteView bytes);
    const TickInput& last() const { return last_; }

private:
    bool encode_player(const TickInput& input, std::uint32_t player, Bytes& out) const;
    void decode_player(Source& source, std::uint32_t player);

    std::vector<Control> controls_;
    TickInput last_;
};

}  // namespace lockstep::net::detail
