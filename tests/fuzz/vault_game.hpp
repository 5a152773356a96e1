#pragma once

#include <array>
#include <stdexcept>
#include <string>
#include <vector>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/struct_game.hpp>

#include "support/faults.hpp"

namespace lockstep::test {

/// A vault opens when one player presses `a`, `b` and `c` in turn, with no wrong press between. On the level
/// `relay`, players 0, 2 and 3 must press one each, with the dial at 100 or more. Opening sets off the fault.
class Vault {
public:
    static constexpr std::size_t dial = 3;

    Vault(const Setup& setup, std::string fault)
        : fault_(std::move(fault)),
          relay_(setup.level == "relay"),
          stages_(setup.players),
          held_(setup.players) {
        if (fault_ == "start") test::crash();
        if (fault_ == "refuse") throw Error("the vault is closed today");
    }

    void step(const TickInput& input) {
        begin_system("walk");
        for (std::uint32_t player = 0; player < input.players(); ++player) {
            walked_ += input.values(player)[dial];
            if (fault_ == "two" && input.values(player)[dial] == -127 && input.values(player)[0] == 1)
                throw Error("player " + std::to_string(player) + " fell over");
        }
        for (std::uint32_t i = 0; i < input.command_count(); ++i) {
            const ByteView order = input.command(i).bytes;
            if (!order.empty() && order[0] == 0xff) throw Error("no such order");
        }
        begin_system("lock");
        for (std::uint32_t player = 0; player < input.players(); ++player)
            press(player, input.values(player));
    }

    void check(Violations& found) const {
        if (opened_ > 0 && fault_ == "inspect") test::crash();
        if (opened_ > 0 && (fault_ == "invariant" || fault_ == "two"))
            found.push_back({"shut", {}, "it is open"});
    }

    std::uint32_t opened() const { return opened_; }

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        using boost::serialization::make_nvp;
        archive& make_nvp("stages", stages_) & make_nvp("held", held_) & make_nvp("walked", walked_);
        archive& make_nvp("opened", opened_) & make_nvp("gold", gold_);
    }

private:
    void press(std::uint32_t player, std::span<const std::int32_t> values) {
        const auto down = static_cast<std::uint32_t>(values[0] + 2 * values[1] + 4 * values[2]);
        const std::uint32_t pressed = down & ~held_[player];
        held_[player] = down;
        std::uint32_t& stage = stages_[relay_ ? 0 : player];
        constexpr std::array<std::uint32_t, 3> runners{0, 2, 3};
        if (pressed == 0 || (relay_ && (player != runners.at(stage) || values[dial] < 100))) return;
        if (pressed == 1U << stage) {
            ++stage;
        } else if (!relay_) {
            stage = pressed == 1 ? 1 : 0;
        }
        if (stage < 3) return;
        stage = 0;
        open();
    }

    void open() {
        ++opened_;
        gold_ += fault_ == "desync" ? 11 : 10;
        if (fault_ == "unsaved") gold_ += unsaved_++;
        if (fault_ == "crash") test::crash();
        if (fault_ == "throw") throw Error("the door jams after " + std::to_string(walked_) + " steps");
        if (fault_ == "range") throw std::out_of_range("no such door");
        if (fault_ == "hang") test::hang();
    }

    std::string fault_;
    bool relay_;
    std::vector<std::uint32_t> stages_;
    std::vector<std::uint32_t> held_;
    std::int32_t walked_ = 0;
    std::uint32_t opened_ = 0;
    std::int32_t gold_ = 0;
    std::int32_t unsaved_ = 0;
};

/// Its bot presses nothing, and crashes or throws: on tick 40, or with `bot-at-once` on the first.
class VaultWithBot : public Vault {
public:
    explicit VaultWithBot(const Setup& setup) : Vault(setup, ""), fault_(setup.overrides.at("fault")) {}

    void step(const TickInput& input) {
        Vault::step(input);
        ++ticks_;
    }

    void bot(std::uint32_t /*player*/, Random& /*random*/, TickInput& /*input*/) const {
        if (ticks_ != (fault_ == "bot-at-once" ? 0U : 40U)) return;
        if (fault_ == "bot-crash") test::crash();
        throw std::out_of_range("no such tactic");
    }

private:
    std::string fault_;
    std::uint32_t ticks_ = 0;
};

inline Game vault_game(const std::string& fault = "") {
    struct Planted : Vault {
        explicit Planted(const Setup& setup) : Vault(setup, setup.overrides.at("fault")) {}
    };
    const GameInfo info{.name = "vault",
                        .max_players = 4,
                        .controls = {{"a"}, {"b"}, {"c"}, {"dial", ControlKind::axis, -127, 127}},
                        .levels = {"solo", "relay"}};
    return {info, [fault](Setup setup) -> std::unique_ptr<Simulation> {
                setup.overrides["fault"] = fault;
                if (fault.starts_with("bot-")) return std::make_unique<StructSimulation<VaultWithBot>>(setup);
                return std::make_unique<StructSimulation<Planted>>(setup);
            }};
}

}  // namespace lockstep::test
