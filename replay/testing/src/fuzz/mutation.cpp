#include <algorithm>
#include <array>

#include <lockstep/sim/base/limits.hpp>

#include "fuzz/inputs.hpp"
#include "fuzz/seat.hpp"

namespace lockstep::detail {
namespace {

std::uint32_t index_into(Random& random, std::size_t size) {
    return random.below(static_cast<std::uint32_t>(size));
}

/// The mutations of one player over one stretch of ticks, both chosen at random.
class Mutator {
public:
    Mutator(std::vector<TickInput>& inputs, const std::vector<TickInput>& donor, const GameInfo& game,
            Random& random)
        : inputs_(inputs),
          donor_(donor),
          controls_(game.controls),
          commands_(game.commands),
          random_(random),
          player_(random.below(inputs.front().players())),
          from_(index_into(random, inputs.size())),
          length_(std::min<std::size_t>(1 + random.below(1U << random.below(10)), inputs.size() - from_)) {}

    void splice() {
        const std::size_t source = index_into(random_, donor_.size());
        const std::uint32_t player = random_.below(donor_.front().players());
        for (std::size_t i = 0; i < length_; ++i)
            set_seat(inputs_[from_ + i], player_, seat_of(donor_[(source + i) % donor_.size()], player));
    }

    /// Delays the rest of the player's input, against the others'.
    void shift() {
        for (std::size_t tick = inputs_.size() - 1; tick >= from_ + length_; --tick)
            set_seat(inputs_[tick], player_, seat_of(inputs_[tick - length_], player_));
    }

    void hold() { fill(seat_of(inputs_[from_], player_)); }

    void rest() { fill(resting_seat(controls_)); }

    void leave() {
        SeatInput absent = resting_seat(controls_);
        absent.present = false;
        fill(absent);
    }

    void drop() {
        const auto first = inputs_.begin() + static_cast<std::ptrdiff_t>(from_);
        if (length_ < inputs_.size()) inputs_.erase(first, first + static_cast<std::ptrdiff_t>(length_));
    }

    void extreme() {
        if (controls_.empty()) return;
        const std::size_t control = index_into(random_, controls_.size());
        const std::int32_t value = awkward_value(controls_[control], random_);
        for (TickInput& input : stretch()) input.values(player_)[control] = value;
    }

    void swap_players() {
        const std::uint32_t other = random_.below(inputs_.front().players());
        for (TickInput& input : stretch()) {
            const SeatInput own = seat_of(input, player_);
            set_seat(input, player_, seat_of(input, other));
            set_seat(input, other, own);
        }
    }

    /// Spoils the first command at or after the stretch's start, whoever gave it.
    void spoil_command() {
        for (std::size_t i = 0; i < inputs_.size(); ++i) {
            TickInput& input = inputs_[(from_ + i) % inputs_.size()];
            if (input.command_count() == 0) continue;
            const std::uint32_t player = input.command(random_.below(input.command_count())).player;
            SeatInput seat = seat_of(input, player);
            spoil(random_.pick(seat.commands));
            return set_seat(input, player, seat);
        }
        extreme();
    }

private:
    std::span<TickInput> stretch() { return std::span(inputs_).subspan(from_, length_); }

    void fill(const SeatInput& seat) {
        for (TickInput& input : stretch()) set_seat(input, player_, seat);
    }

    /// The entities that the match's own commands name.
    Landmarks landmarks() const {
        constexpr std::size_t enough = 256;
        Landmarks found;
        for (std::size_t i = 0; i < inputs_.size() && found.entities.size() < enough; ++i) {
            const TickInput& input = inputs_[(from_ + i) % inputs_.size()];
            for (std::uint32_t index = 0; index < input.command_count(); ++index)
                std::ranges::copy(entities_named(input.command(index).bytes, commands_),
                                  std::back_inserter(found.entities));
        }
        return found;
    }

    void spoil(Bytes& command) {
        // Mostly by field, since few spoilt bytes get past the game's reader.
        if (!commands_.empty() && random_.below(8) != 0) {
            if (auto varied = vary_command(command, commands_, landmarks(), random_))
                command = std::move(*varied);
            return;
        }
        const std::array<std::uint32_t, 6> bytes{0, 0x7f, 0x80, 0xff, random_.below(256), random_.below(256)};
        const auto byte = static_cast<std::uint8_t>(random_.pick(bytes));
        if (command.empty() || random_.below(4) == 0) {
            const std::uint32_t size = index_into(random_, command.size() + 4);
            command.resize(std::min(size, limits::command_bytes), byte);
        } else {
            random_.pick(command) = byte;
        }
    }

    std::vector<TickInput>& inputs_;
    const std::vector<TickInput>& donor_;
    const std::vector<Control>& controls_;
    const CommandTypes& commands_;
    Random& random_;
    std::uint32_t player_;
    std::size_t from_;
    std::size_t length_;
};

}  // namespace

void mutate_inputs(std::vector<TickInput>& inputs, const std::vector<TickInput>& donor, const GameInfo& game,
                   Random& random) {
    constexpr std::array mutations{&Mutator::splice,  &Mutator::shift,        &Mutator::hold,
                                   &Mutator::rest,    &Mutator::leave,        &Mutator::drop,
                                   &Mutator::extreme, &Mutator::swap_players, &Mutator::spoil_command};
    Mutator mutator(inputs, donor, game, random);
    (mutator.*random.pick(mutations))();
}

}  // namespace lockstep::detail
