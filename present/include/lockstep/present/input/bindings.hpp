#pragma once

/// Which keys, buttons and sticks work a game's controls. docs/reference/play.md lists the names of the
/// sources.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <lockstep/sim/input/control.hpp>

namespace lockstep::present {

inline constexpr std::uint32_t most_local_players = 4;
inline constexpr std::uint32_t most_gamepads = 4;

/// Names such as `w`, `mouse_left` or `pad1.left_stick_up`.
using Sources = std::vector<std::string>;

/// What works one control.
struct Binding {
    /// These lower an axis, or turn a dial clockwise.
    Sources less;
    /// These press a button, raise an axis, or turn a dial anticlockwise.
    Sources more;
    /// A dial points toward `mouse`, a stick, or `movement`, which is the game's first two axes.
    Sources toward;

    friend bool operator==(const Binding&, const Binding&) = default;
};

/// In the order of the game's controls.
using PlayerBindings = std::vector<Binding>;
/// By local player.
using Bindings = std::vector<PlayerBindings>;

/// Shares the keyboard, the mouse and `gamepads` among 1 to 4 players, going by the controls' kinds and
/// order.
Bindings default_bindings(std::span<const Control> controls, std::uint32_t players, std::uint32_t gamepads);

/// `bindings` with the changes that a TOML document makes. Throws `Error` with `path`, line and column.
Bindings read_bindings(std::string_view text, const std::string& path, std::span<const Control> controls,
                       Bindings bindings);

/// A line for each control, such as "fire: mouse_left, space".
std::vector<std::string> describe_bindings(std::span<const Control> controls, const PlayerBindings& bindings);

/// The name of a part of a gamepad, such as `pad1.a` for gamepad 0.
std::string gamepad_source(std::uint32_t gamepad, std::string_view part);
/// The gamepad, counted from 0, that a source is part of.
std::optional<std::uint32_t> gamepad_of(std::string_view source);

/// Everything that `less` and `more` may hold.
const Sources& pressable_sources();
/// Everything that `toward` may hold.
const Sources& pointing_sources();

}  // namespace lockstep::present
