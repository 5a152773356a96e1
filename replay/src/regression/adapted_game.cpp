#include "regression/adapted_game.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "playable.hpp"

namespace lockstep::detail {
namespace {

/// Passes on what playing a replay needs.
class RemappedSimulation final : public Simulation {
public:
    RemappedSimulation(std::unique_ptr<Simulation> inner, ControlMap map)
        : inner_(std::move(inner)), map_(std::move(map)) {}

    Tick tick() const override { return inner_->tick(); }
    Hash hash() const override { return inner_->hash(); }
    void step(const TickInput& input) override { inner_->step(map_(input)); }
    void trace(const TickInput& input, const TraceOptions& options, const TraceReport& report) override {
        inner_->trace(map_(input), options, report);
    }
    Abilities abilities() const override {
        const Abilities all = inner_->abilities();
        return {.fields = all.fields, .restore = all.restore, .scene = all.scene};
    }
    Schema schema() const override { return inner_->schema(); }
    void save(Bytes& out) const override { inner_->save(out); }
    void restore(ByteView state) override { inner_->restore(state); }
    void migrate(const Value& state) override { inner_->migrate(state); }
    void validate() const override { inner_->validate(); }
    void scene(Scene& out) const override { inner_->scene(out); }

private:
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

Game adapted_game(const Replay& replay, const Game& game, const ContentFiles& content) {
    const std::vector<Control>& recorded = replay.header().controls;
    std::optional<ControlMap> map;
    // A `Player` has the better words for a replay of another game.
    if (recorded != game.info.controls && replay.header().game == game.info.name) {
        for (std::size_t i = 0; i < recorded.size(); ++i) check_values_fit(replay, i, game.info.controls);
        map.emplace(recorded, game.info.controls);
    }
    Game adapted{game.info, [game, content, map](Setup setup) -> std::unique_ptr<Simulation> {
                     setup.content = content;
                     std::unique_ptr<Simulation> simulation = game.start(setup);
                     if (!map) return simulation;
                     return std::make_unique<RemappedSimulation>(std::move(simulation), *map);
                 }};
    adapted.info.controls = recorded;
    return adapted;
}

}  // namespace lockstep::detail
