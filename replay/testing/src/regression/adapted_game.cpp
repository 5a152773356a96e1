#include "regression/adapted_game.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <lockstep/replay/start.hpp>

#include "game_call.hpp"

namespace lockstep::detail {
namespace {

/// Passes on what playing a replay needs.
class RemappedSimulation final : public GuardedSimulation {
public:
    RemappedSimulation(std::unique_ptr<Simulation> inner, ControlMap map)
        : inner_(std::move(inner)), map_(std::move(map)) {}

    Tick tick() const override { return inner_->tick(); }
    Hash hash() const override { return call(&Simulation::hash); }
    void step(const TickInput& input) override { call(&Simulation::step, map_(input)); }
    void trace(const TickInput& input, const TraceOptions& options, const TraceReport& report) override {
        call(&Simulation::trace, map_(input), options, report);
    }

    Abilities abilities() const override {
        Abilities can = inner_->abilities();
        can.bot = can.probe = can.events = can.picture = false;
        return can;
    }
    Schema schema() const override { return call(&Simulation::schema); }
    std::uint64_t schema_revision() const override { return call(&Simulation::schema_revision); }
    void save(Bytes& out) const override { call(&Simulation::save, out); }
    void restore(ByteView state) override { call(&Simulation::restore, state); }
    void migrate(const Value& state) override { call(&Simulation::migrate, state); }
    void validate() const override { call(&Simulation::validate); }
    void scene(Scene& out) const override { call(&Simulation::scene, out); }
    Violations violations() const override { return call(&Simulation::violations); }

private:
    template <class Method, class... Arguments>
    std::invoke_result_t<Method, Simulation&, Arguments...> call(Method method,
                                                                 Arguments&&... arguments) const {
        return call_game(*inner_, [&] { return ((*inner_).*method)(std::forward<Arguments>(arguments)...); });
    }
    std::unique_ptr<Simulation> inner_;
    ControlMap map_;
};

void check_values_fit(const Replay& replay, std::size_t index, const std::vector<Control>& controls) {
    const Control& old = replay.header().controls[index];
    const auto now = std::ranges::find(controls, old.name, &Control::name);
    const bool gone = now == controls.end();
    const std::int32_t least = gone ? old.rest() : now->min;
    const std::int32_t most = gone ? old.rest() : now->max;
    if (least <= old.min && most >= old.max) return;
    InputCursor inputs(replay);
    for (Tick tick = replay.first_tick(); tick < replay.input_end(); ++tick) {
        const TickInput& input = inputs.at(tick);
        for (std::uint32_t player = 0; player < input.players(); ++player) {
            const std::int32_t value = input.values(player)[index];
            if (value >= least && value <= most) continue;
            refuse_to_play(replay, fmt::format("on tick {} player {} sets '{}' to {}, and {}", tick, player,
                                               old.name, value,
                                               gone ? "the game no longer has that control"
                                                    : fmt::format("the game now takes {}..{}", least, most)));
        }
    }
}

}  // namespace

ControlMap::ControlMap(const std::vector<Control>& from, std::vector<Control> to)
    : to_(std::move(to)), sources_(to_.size()) {
    for (std::size_t i = 0; i < to_.size(); ++i) {
        const auto source = std::ranges::find(from, to_[i].name, &Control::name);
        if (source != from.end()) sources_[i] = static_cast<std::size_t>(source - from.begin());
    }
}

TickInput ControlMap::operator()(const TickInput& input) const {
    TickInput mapped(input.players(), to_);
    for (std::uint32_t player = 0; player < input.players(); ++player) {
        mapped.set_present(player, input.present(player));
        for (std::size_t i = 0; i < to_.size(); ++i) {
            if (const auto source = sources_[i]) mapped.values(player)[i] = input.values(player)[*source];
        }
    }
    for (std::uint32_t i = 0; i < input.command_count(); ++i)
        mapped.add_command(input.command(i).player, input.command(i).bytes);
    return mapped;
}

Setup present_setup(Setup recorded, const ContentFiles& content, const Overrides& overrides) {
    recorded.content = content;
    for (const auto& [key, value] : overrides) recorded.overrides[key] = value;
    return recorded;
}

Game adapted_game(const Replay& replay, const Game& game, const ContentFiles& content,
                  const Overrides& overrides) {
    const std::vector<Control>& recorded = replay.header().controls;
    std::optional<ControlMap> map;
    // A `Player` has the better words for a replay of another game.
    if (recorded != game.info.controls && replay.header().game == game.info.name) {
        for (std::size_t i = 0; i < recorded.size(); ++i) check_values_fit(replay, i, game.info.controls);
        map.emplace(recorded, game.info.controls);
    }
    Game adapted{
        game.info, [game, content, overrides, map](const Setup& setup) -> std::unique_ptr<Simulation> {
            std::unique_ptr<Simulation> simulation = game.start(present_setup(setup, content, overrides));
            if (!map) return simulation;
            return std::make_unique<RemappedSimulation>(std::move(simulation), *map);
        }};
    adapted.info.controls = recorded;
    return adapted;
}

}  // namespace lockstep::detail
