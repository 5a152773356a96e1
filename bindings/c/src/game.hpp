#pragma once

/// A game of callbacks, and its setup and input in the forms of both languages.

#include <lockstep/sim/callback_game.hpp>

#include "boundary.hpp"

namespace lockstep::c {

struct GameObject final : Object {
    static constexpr const char* kind = "game";

    explicit GameObject(const lockstep_game_def& def);

    /// The setup that `given` asks for, with the game's defaults.
    Setup setup_from(const lockstep_setup* given) const;

    CallbackGame callbacks;
    std::uint32_t keyframe_ticks;
};

/// Lasts as long as the `Setup` that it shows.
class SetupView {
public:
    explicit SetupView(const Setup& setup);
    SetupView(const SetupView&) = delete;
    SetupView& operator=(const SetupView&) = delete;

    const lockstep_setup* get() const { return &view_; }

private:
    std::vector<std::string> settings_;
    std::vector<const char*> pointers_;
    lockstep_setup view_{};
};

class InputView {
public:
    /// The result lasts as long as `input`, and until the next call.
    const lockstep_input* show(const TickInput& input, Tick tick, bool repeated);

private:
    std::vector<lockstep_command> commands_;
    lockstep_input view_{};
};

inline ByteView bytes_of(const void* bytes, std::size_t count) {
    return {
        static_cast<const std::uint8_t*>(count != 0 ? required(bytes, "the pointer to the bytes") : bytes),
        count};
}

}  // namespace lockstep::c
