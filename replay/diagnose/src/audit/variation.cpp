#include "audit/variation.hpp"

#include <algorithm>
#include <array>

#include <lockstep/replay/start.hpp>
#include <lockstep/sim/random/random.hpp>
#include <lockstep/sim/scene.hpp>

#include "game_call.hpp"

namespace lockstep::detail {
namespace {

/// Between them they set every bit, and make numbers of both signs.
constexpr std::array<std::uint8_t, 2> audit_fills{0xa5, 0x7e};
constexpr std::uint32_t audit_heap_orders = 3;
/// As a number it is large, and as a pointer it leads nowhere.
constexpr std::uint8_t audit_freed_fill = 0xdd;
/// The two ends of the world, so that one is on another day than the user at any hour.
constexpr std::array audit_time_zones{"AAA-14", "BBB+11:30"};
/// Reverse order is first, since what it finds repeats.
constexpr std::array<Threading, 3> audit_threadings{{{1, true, true}, {2, false, true}, {8, false, true}}};

Game reusable_game(const AuditPlan& plan) {
    RemoteOptions options = plan.plain;
    options.reuse_process = true;
    return plan.fresh_game(options);
}

class DisturbedRun : public AuditRun {
public:
    using AuditRun::AuditRun;
    bool disturbs() const override { return true; }
};

/// Hands the state back and forth between two processes, so that not even a global sees every step.
class RestoringRun final : public DisturbedRun {
public:
    RestoringRun(const AuditPlan& plan, std::optional<Tick> thorough_from)
        : DisturbedRun(plan, reusable_game(plan)),
          thorough_from_(thorough_from),
          other_game_(reusable_game(plan)) {}

    void disturb(Tick tick) override {
        simulation().save(state_);
        std::unique_ptr<Simulation> next = std::exchange(other_, run_.exchange(nullptr));
        std::swap(game_, other_game_);
        const bool thorough = thorough_from_ && tick >= *thorough_from_;
        if (thorough || !next || tick % fresh_interval_ticks == 0) {
            next.reset();
            if (thorough) game_ = reusable_game(plan_);
            next = game_.start(plan_.replay.header().setup);
        }
        run_.exchange(std::move(next));
        simulation().restore(state_);
    }

private:
    /// Starting a match can cost as much as hundreds of steps. Odd, so that both processes get their turn.
    static constexpr Tick fresh_interval_ticks = 5;

    std::optional<Tick> thorough_from_;
    Game other_game_;
    std::unique_ptr<Simulation> other_;
    Bytes state_;
};

/// Runs ahead before every step, and comes back.
class RollingBackRun final : public DisturbedRun {
public:
    RollingBackRun(const AuditPlan& plan, Game game)
        : DisturbedRun(plan, std::move(game)), inputs_(plan.replay) {}

    void disturb(Tick tick) override {
        simulation().save(state_);
        const Tick end = std::min(plan_.end, tick + 1 + tick % 2);
        for (Tick ahead = tick; ahead < end; ++ahead) simulation().step(inputs_.at(ahead));
        simulation().restore(state_);
        if (tick < plan_.end && tick % misprediction_interval_ticks == 0) mispredict(tick);
    }

private:
    static constexpr Tick misprediction_interval_ticks = 3;
    static constexpr std::uint32_t deepest_ticks = 8;
    static constexpr Tick guess_range_ticks = 64;

    /// Holds the controls of some other tick. They are ones that a player really gave, so the game must
    /// take them.
    void mispredict(Tick tick) {
        TickInput guess = inputs_.at(tick);
        const Tick first = plan_.replay.first_tick();
        const Tick earliest = std::max(first, tick - std::min(tick, guess_range_ticks));
        const Tick recorded_end = plan_.replay.input_end();
        const Tick end = std::min(recorded_end, tick + guess_range_ticks);
        const TickInput& other = inputs_.at(earliest + random_.below(end - earliest));
        for (std::uint32_t player = 0; player < guess.players(); ++player) {
            if (guess.present(player))
                std::copy_n(other.values(player).begin(), guess.control_count(),
                            guess.values(player).begin());
        }
        guess.clear_commands();
        for (std::uint32_t steps = 1 + random_.below(deepest_ticks); steps > 0; --steps)
            simulation().step(guess);
        simulation().restore(state_);
    }

    InputCursor inputs_;
    Random random_{0, "audit.rollback"};
    Bytes state_;
};

/// Asks everything that a host may ask between two steps.
class QueryingRun final : public DisturbedRun {
public:
    QueryingRun(const AuditPlan& plan, Game game)
        : DisturbedRun(plan, std::move(game)), abilities_(simulation().abilities()), inputs_(plan.replay) {}

    void disturb(Tick tick) override {
        if (abilities_.scene) read_scene(simulation(), scene_);
        if (abilities_.picture) {
            const std::uint32_t player = tick % std::max(plan_.replay.header().setup.players, 1U);
            call_game_at_tick(simulation(), in_its_picture, [&] { simulation().picture(player, image_); });
        }
        if (abilities_.probe)
            call_game_at_tick(simulation(), in_its_probe, [&] { simulation().probe(random_); });
        if (abilities_.bot) {
            TickInput input = inputs_.at(std::min(tick, plan_.replay.input_end() - 1));
            input.clear_commands();
            for (std::uint32_t player = 0; player < input.players(); ++player) {
                if (input.present(player)) ask_bot(simulation(), player, random_, input);
            }
        }
        if (abilities_.fields) read_snapshot(simulation());
        simulation().hash();
    }

private:
    Abilities abilities_;
    InputCursor inputs_;
    Random random_{0, "audit.queries"};
    Scene scene_;
    Image image_;
};

class ThinkingRun final : public DisturbedRun {
public:
    using DisturbedRun::DisturbedRun;
    void disturb(Tick /*tick*/) override { simulation().think(); }
};

class ThreadedRun final : public AuditRun {
public:
    using AuditRun::AuditRun;
    bool idle() const override { return !is_remote() || run_.remote()->parallel_loops() == 0; }
};

/// The neighbour has another seed, or what it writes over might happen to be the same.
class NeighbouredRun final : public AuditRun {
public:
    NeighbouredRun(const AuditPlan& plan, Game game) : AuditRun(plan, std::move(game)) {
        Setup setup = plan.replay.header().setup;
        ++setup.seed;
        if (is_remote()) run_.remote()->start_neighbour(setup);
    }
};

/// The earlier match has another seed, or whatever it left behind might happen to be right.
Game used_game(const AuditPlan& plan) {
    constexpr Tick longest_ticks = 1000;
    Game game = reusable_game(plan);
    Setup setup = plan.replay.header().setup;
    ++setup.seed;
    const Tick first = plan.replay.first_tick();
    Run earlier(game.start(setup), first, plan.inputs);
    while (earlier.tick() < std::min(plan.end, first + longest_ticks)) {
        if (const std::optional<std::string> failure = failure_of([&] { earlier.step(); }))
            throw Error("in the earlier match, with seed " + std::to_string(setup.seed) + ": " + *failure);
        plan.report(first, plan.end);
    }
    return game;
}

RemoteOptions disturbed(RemoteOptions options, const Variation& variation) {
    if (variation.check == Check::memory) options.disturbance.fill = audit_fills.at(variation.number);
    if (variation.check == Check::addresses) options.disturbance.heap_seed = variation.number + 1;
    if (variation.check == Check::locale) options.disturbance.locale = audit_locale;
    if (variation.check == Check::threads) options.threading = audit_threadings.at(variation.number);
    Surroundings& surroundings = options.disturbance.surroundings;
    if (variation.check == Check::freed) surroundings.freed_fill = audit_freed_fill;
    if (variation.check == Check::rounding) {
        surroundings.flush_denormals = variation.number == 0;
        surroundings.rounding =
            variation.number == 0 ? Surroundings::Rounding::toward_zero : Surroundings::Rounding::upward;
    }
    if (variation.check == Check::date) surroundings.other_date = true;
    if (variation.check == Check::time_zone) surroundings.time_zone = audit_time_zones.at(variation.number);
    if (variation.check == Check::directories) surroundings.reversed_directories = true;
    return options;
}

}  // namespace

AuditRun::AuditRun(const AuditPlan& plan, Game game)
    : plan_(plan),
      game_(std::move(game)),
      run_(first_state(plan.replay, game_, plan.replay.header().setup), plan.replay.first_tick(),
           plan.inputs) {}

// The full hash of a game with its own checksum takes a request of its own.
void AuditRun::run_ahead(Tick tick) {
    if (!disturbs() && !simulation().abilities().checksum) run_.run_ahead(tick, [](Tick) { return true; });
}

void AuditPlan::report(Tick tick, Tick last) const {
    if (progress) call_caller([&] { progress(tick - replay.first_tick(), last - replay.first_tick()); });
}

std::optional<std::string> obstacle_to(Check check, const AuditPlan& plan) {
    const bool surrounds = disturbed({}, {check}).disturbance.surroundings != Surroundings{};
    if (check != Check::threads && check != Check::neighbours && !surrounds) return std::nullopt;
    try {
        if (start_run(plan, {check})->is_remote()) return std::nullopt;
        return "the game is not in a process of its own";
    } catch (const ChildFailure&) {
        // The comparison meets it again, as a finding.
        return std::nullopt;
    } catch (const Error& error) {
        return error.what();
    }
}

std::vector<Variation> variations_of(Check check) {
    std::size_t count = 1;
    if (check == Check::memory) count = audit_fills.size();
    if (check == Check::addresses) count = audit_heap_orders;
    if (check == Check::threads) count = audit_threadings.size();
    if (check == Check::rounding) count = 2;
    if (check == Check::time_zone) count = audit_time_zones.size();
    // It compares no hashes.
    if (check == Check::unlisted) count = 0;
    std::vector<Variation> variations;
    variations.reserve(count);
    for (std::uint32_t number = 0; number < count; ++number) variations.push_back({check, number});
    return variations;
}

std::unique_ptr<AuditRun> start_run(const AuditPlan& plan, const Variation& variation) {
    const auto game = [&] { return plan.fresh_game(disturbed(plan.plain, variation)); };
    switch (variation.check) {
        case Check::restore:
            return std::make_unique<RestoringRun>(plan, variation.thorough_from);
        case Check::rollback:
            return std::make_unique<RollingBackRun>(plan, game());
        case Check::reuse:
            return std::make_unique<AuditRun>(plan, used_game(plan));
        case Check::queries:
            return std::make_unique<QueryingRun>(plan, game());
        case Check::think:
            return std::make_unique<ThinkingRun>(plan, game());
        case Check::threads:
            return std::make_unique<ThreadedRun>(plan, game());
        case Check::neighbours:
            return std::make_unique<NeighbouredRun>(plan, game());
        default:
            return std::make_unique<AuditRun>(plan, game());
    }
}

}  // namespace lockstep::detail
