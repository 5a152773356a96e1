#pragma once

#include <bitset>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include <lockstep/present/camera.hpp>
#include <lockstep/present/dashboard.hpp>
#include <lockstep/present/input/bindings.hpp>
#include <lockstep/sim/game.hpp>

namespace lockstep::present {

class Stage;

/// Gathers what devices do between ticks into control values and commands, so that no tap is lost at any
/// frame rate.
///
/// Each frame: report events, then call `aim`, `locate_presses` and, to draw it, `dashboard`. Each tick:
/// `take` and `take_commands`, once for each local player.
class InputLatch {
public:
    InputLatch(std::vector<Control> controls, Bindings bindings);

    const std::vector<Control>& controls() const { return controls_; }
    const Bindings& bindings() const { return bindings_; }
    std::uint32_t players() const { return static_cast<std::uint32_t>(bindings_.size()); }

    /// Until it has one, presses give no commands.
    void set_commander(Commander commander) { commander_ = std::move(commander); }
    const Commander& commander() const { return commander_; }
    bool has_commander() const { return static_cast<bool>(commander_); }

    /// How far a source is pressed, from 0 to 1.
    void set(const std::string& source, float level);
    /// In screen points of the whole window.
    void move_mouse(glm::vec2 screen);
    void turn_wheel(float notches) { wheel_notches_ += notches; }
    /// Unplugging a gamepad releases all its parts.
    void plug(std::uint32_t gamepad, bool plugged);
    /// Lets go of everything, and forgets taps that no tick has taken. Dials stay where they are.
    void release_all();
    /// Forgets taps that no tick has taken, such as those during a pause.
    void forget_taps();

    /// Says where a player sees their avatar, from which the mouse gives a direction.
    void aim(std::uint32_t player, const View& view, glm::vec3 avatar);
    /// False while all of a player's sources are on gamepads that are not plugged in.
    bool has_device(std::uint32_t player) const;
    /// Writes a player's values for one tick. Quick taps of a button come out with a release between them.
    void take(std::uint32_t player, std::span<std::int32_t> values);

    /// Finds whose each new press is, and what was under the pointer. `views` are by local player.
    void locate_presses(std::span<const View> views, const Stage& stage);
    /// Hands a player's presses to the commander, as those of `slot`, and returns the commands for one tick.
    /// Any beyond `limits::commands`, or `limits::command_bytes` in all, wait for the next, so that a tick
    /// fits a network too.
    std::vector<Bytes> take_commands(std::uint32_t player, std::uint32_t slot, const Scene& scene);
    /// Asks the commander what it shows to a player on this frame. Later clicks are matched against that.
    const Dashboard& dashboard(std::uint32_t player, const View& view, const Stage& stage,
                               const Scene& scene);
    /// Zooms a player's camera by the wheel. If it is `free`, also pans it: by the arrow keys, by dragging
    /// the middle button and by the minimap. A source that works a control does not.
    void move_camera(std::uint32_t player, View& view, float seconds, bool free);

private:
    struct ControlState {
        std::uint32_t presses = 0;
        bool tapped_less = false, tapped_more = false;
        bool was_down = false;
        bool follows_mouse = false;
        float turns = 0;
    };
    struct PlayerState {
        std::vector<ControlState> controls;
        glm::vec2 to_mouse{0};
        std::vector<std::variant<Press, Release>> presses;
        Dashboard dashboard;
        /// A click on the minimap that the camera has yet to follow.
        std::optional<glm::vec2> look_at;
        std::deque<Bytes> commands;
    };
    struct NewPress {
        /// With its source and modifiers.
        Press press;
        std::optional<glm::vec2> mouse;
        bool down = true;
    };
    /// A press that has not been released.
    struct Hold {
        std::uint32_t player = 0;
        glm::vec3 ground{0};
        bool on_minimap = false;
    };

    Press press_now(const std::string& source) const;
    void locate_press(NewPress pressed, std::span<const View> views, const Stage& stage);
    void locate_release(NewPress released, std::span<const View> views, const Stage& stage);
    bool is_bound(const std::string& source) const;
    std::uint32_t owner(const NewPress& press, std::span<const View> views) const;
    float level(const std::string& source) const;
    float level(const Sources& sources) const;
    bool take_button(const Binding& binding, ControlState& state) const;
    float take_axis(const Binding& binding, ControlState& state) const;
    void turn_dial(const Binding& binding, ControlState& state, glm::vec2 to_mouse, glm::vec2 movement) const;

    std::vector<Control> controls_;
    Bindings bindings_;
    std::vector<PlayerState> players_;
    std::map<std::string, float> levels_;
    std::optional<glm::vec2> mouse_;
    std::bitset<most_gamepads> plugged_;
    Commander commander_;
    std::vector<NewPress> new_presses_;
    std::map<std::string, Hold> holds_;
    float wheel_notches_ = 0;
};

}  // namespace lockstep::present
