#pragma once

/// Two players who predict, at 60 Hz and with one of them hosting, and what each of them sees.

#include <array>
#include <vector>

#include <lockstep/sim/struct_game.hpp>

#include "party.hpp"

namespace lockstep::net::test {

struct StickPad {
    Axis<0, 65535> buttons;
    LOCKSTEP_FIELDS(buttons)
};

/// Shows what each player holds, and remembers all of it.
struct Sticks {
    std::uint32_t history = 0;
    std::array<std::int32_t, 8> held{};
    LOCKSTEP_FIELDS(history, held)

    explicit Sticks(const Setup& /*setup*/) {}
    void step(const TickInput& input) {
        for (std::uint32_t player = 0; player < input.players(); ++player) {
            held.at(player) = input.get<StickPad>(player).buttons;
            history =
                history * 31 + static_cast<std::uint32_t>(held.at(player)) + (input.present(player) ? 1 : 0);
        }
        for (std::uint32_t i = 0; i < input.command_count(); ++i)
            history = history * 31 + input.command(i).player;
    }
    void scene(Scene& out) const {
        for (const std::int32_t buttons : held) out.add_hud(std::nullopt, "held", buttons - 32768);
    }
};

inline Game sticks_game(std::uint32_t tick_rate = 60) {
    return make_game<Sticks, StickPad>({.name = "sticks", .tick_rate = tick_rate, .max_players = 8});
}

/// What one machine has had since `Duel::measure`.
struct DuelFigures {
    /// From a press at the other machine.
    double press_to_screen_ms = 0;
    double steps_a_frame = 0;
    double mean_rollback_depth = 0;
    double bytes_sent_a_second = 0;
    /// The share of frames that did not show exactly one new tick.
    double uneven_frames = 0;
};

class Duel {
public:
    static constexpr Time frame{16'667};

    /// Each machine is updated once a frame, the guest `phase` after the host.
    Duel(const PathFaults& path, Time phase, std::uint64_t seed, const MatchOptions& both = {},
         Tick warm_up = 600)
        : sides_{Side(Random(seed, "host")), Side(Random(seed, "guest"))},
          party(game_,
                {.server = {.header = make_header(game_.info, {.players = 2})}, .own = options_for(0, both)},
                seed) {
        party.frame = frame;
        party.guest_phase = phase;
        // The host gets slot 0.
        party.run_until([&] { return party.host.own().client().slot().has_value(); });
        party.join(game_, options_for(1, both), path);
        party.on_send = [this](Direction direction, const Datagram& datagram) {
            sides_[direction == Direction::to_client ? 0 : 1].tally.bytes += datagram.bytes.size();
        };
        party.run_to(warm_up);
    }

    Match& match(std::size_t side) { return side == 0 ? party.host.own() : party.players.front().match; }

    /// Plays on for so many frames. The host's figures are the first.
    std::array<DuelFigures, 2> measure(std::uint32_t frames) {
        const std::array before{match(0).statistics(), match(1).statistics()};
        for (Side& side : sides_) side.tally = {};
        for (std::uint32_t count = 0; count < frames; ++count) {
            party.step();
            for (Side& side : sides_)
                side.tally.uneven += std::exchange(side.scenes, 0) != 1 && count != 0 ? 1 : 0;
        }
        std::array<DuelFigures, 2> figures;
        for (std::size_t side = 0; side < 2; ++side) {
            const MatchStatistics after = match(side).statistics();
            const Side::Tally& tally = sides_[side].tally;
            const auto per = [](auto sum, auto count) {
                return count == 0 ? 0 : static_cast<double>(sum) / static_cast<double>(count);
            };
            figures[side] = {per(tally.waited.count(), tally.presses) / 1000,
                             per(after.steps - before[side].steps, frames),
                             // Over all presses, since one that comes in time is a rollback of no depth.
                             per(after.replayed_ticks - before[side].replayed_ticks, tally.changes),
                             per(tally.bytes, frames) * 60, per(tally.uneven, frames)};
        }
        return figures;
    }

private:
    struct Side {
        explicit Side(const Random& source) : random(source) {}

        Random random;
        /// When each press of this side's player happens. The last is still to come.
        std::vector<Time> presses{Time{}};
        /// How many of the other's presses this side has shown.
        std::size_t seen = 0;
        int scenes = 0;
        struct Tally {
            Time waited{};
            std::size_t presses = 0;
            std::size_t changes = 0;
            std::size_t bytes = 0;
            std::size_t uneven = 0;
        } tally;
    };

    /// Both bytes change with each press.
    static std::int32_t buttons_after(std::size_t presses) {
        return static_cast<std::int32_t>(presses * 40503 % 65536);
    }

    MatchOptions options_for(std::size_t index, MatchOptions options) {
        options.role = Role::player;
        options.mode = Mode::predict;
        options.input = [this, index](const InputRequest&, TickInput& input) {
            Side& side = sides_[index];
            // Seven a second, on average.
            while (side.presses.back() <= party.now)
                side.presses.push_back(side.presses.back() + Time(side.random.between(35'714, 250'000)));
            input.values(0)[0] = buttons_after(side.presses.size() - 1);
        };
        options.on_scene = [this, index](const Scene& scene, SceneKind) { look(index, scene); };
        return options;
    }

    void look(std::size_t index, const Scene& scene) {
        Side& side = sides_[index];
        ++side.scenes;
        const std::vector<Time>& presses = sides_[1 - index].presses;
        const std::int64_t shown = (scene.hud.at(1 - index).value.raw >> 16) + 32768;
        for (std::size_t count = side.seen + 1; count < presses.size(); ++count) {
            if (buttons_after(count) != shown) continue;
            ++side.tally.changes;
            for (; side.seen < count; ++side.seen, ++side.tally.presses)
                side.tally.waited += party.now - presses[side.seen];
        }
    }

    Game game_ = sticks_game();
    std::array<Side, 2> sides_;

public:
    Party party;
};

}  // namespace lockstep::net::test
