#include <algorithm>

#include <fmt/format.h>

#include <lockstep/platform/file.hpp>
#include <lockstep/replay/crash.hpp>
#include <lockstep/replay/file_name.hpp>
#include <lockstep/replay/fuzz/fuzz.hpp>
#include <lockstep/sim/fields.hpp>

#include "fuzz/inputs.hpp"
#include "fuzz/trial.hpp"
#include "regression/adapted_game.hpp"

namespace lockstep {
namespace {

/// One call of `fuzz`. A match's input depends on the seed and its number alone.
class Campaign {
public:
    Campaign(const GameFactory& fresh_game, const FuzzOptions& options, FuzzResult& result)
        : fresh_game_(fresh_game), options_(options), game_(fresh_game(options.remote)), result_(result) {}

    void play(std::uint32_t run) {
        Random random(options_.setup.seed, "fuzz", run);
        const bool mutated = !options_.corpus.empty() && run % 2 == 1;
        Playthrough match = mutated ? mutation(random) : Playthrough{.setup = new_setup(random)};
        const auto play_on = [&](const Game& game) {
            return mutated ? detail::first_fault(game, match, {}) : play_new(game, match, random);
        };
        std::optional<Fault> fault;
        try {
            fault = play_on(game_);
        } catch (const Error& error) {
            if (result_.refused++ == 0) result_.refusal = error.what();
            return;
        }
        ++result_.runs;
        result_.mutated += mutated ? 1 : 0;
        result_.ticks += fault ? fault->steps : match.inputs.size();
        if (fault) return keep(*fault, match, run, play_on);
        // An audit that is due waits for a match that ends well.
        if (options_.audit_every > 0 && run / options_.audit_every >= result_.audited)
            audit_match(match, run);
    }

private:
    Setup new_setup(Random& random) const {
        constexpr std::uint32_t seeds = 1'000'000'000;
        constexpr std::uint32_t usual_players = 4;
        const GameInfo& info = game_.info;
        Setup setup = options_.setup;
        setup.seed = random.below(seeds);
        if (options_.vary_level && !info.levels.empty()) setup.level = random.pick(info.levels);
        if (options_.vary_players) {
            // A full house is slow, so it is the exception.
            const std::uint32_t cap = random.below(8) == 0 ? limits::players : usual_players;
            const std::uint32_t most = std::max(std::min(info.max_players, cap), info.min_players);
            setup.players = info.min_players + random.below(most - info.min_players + 1);
        }
        return setup;
    }

    std::optional<Fault> play_new(const Game& game, Playthrough& match, const Random& random) {
        match.inputs.clear();
        detail::InputGenerator generator(random, match.setup.players, game_.info);
        const auto make = [&](const Simulation& simulation) {
            result_.no_input = game_.info.controls.empty() && game_.info.commands.empty() &&
                               options_.corpus.empty() && !simulation.abilities().bot;
            return generator.next(simulation);
        };
        return detail::first_fault(game, match, {}, make, options_.ticks);
    }

    Playthrough mutation(Random& random) const {
        constexpr std::uint32_t most_edits = 8;
        Playthrough match = random.pick(options_.corpus);
        match.setup =
            detail::present_setup(std::move(match.setup), options_.setup.content, options_.setup.overrides);
        for (std::uint32_t edits = 1 + random.below(most_edits); edits > 0; --edits)
            detail::mutate_inputs(match.inputs, random.pick(options_.corpus).inputs, game_.info, random);
        return match;
    }

    void audit_match(const Playthrough& match, std::uint32_t run) {
        const std::vector<Fault> faults = detail::audit_playthrough(
            fresh_game_, match, {.checks = options_.checks, .remote = options_.remote});
        ++result_.audited;
        for (const Fault& fault : faults) keep(fault, match, run);
    }

    /// `play_again` repeats a crash, with its bots, for the stack.
    void keep(Fault fault, Playthrough match, std::uint32_t run,
              const std::function<void(const Game&)>& play_again = {}) {
        const std::string identity = fault.identity();
        for (FuzzFailure& known : result_.failures) {
            if (known.fault.identity() != identity) continue;
            ++known.count;
            return;
        }
        std::error_code error;
        std::filesystem::create_directories(options_.folder, error);
        if (error)
            throw Error(fmt::format("cannot make the folder {}: {}", platform::path_text(options_.folder),
                                    error.message()));
        const std::string stem =
            fmt::format("{}-{:08x}", fault_kind_name(fault.kind), hash_of(identity) >> 32);
        std::filesystem::path path = options_.folder / (stem + ".replay");
        if (!is_replay_file(path) || is_read_only(path))
            path = vacant_path(options_.folder / stem, ".replay");
        // Nondeterminism may show on another tick the next time, so such a match stays whole.
        if (fault.kind != FaultKind::audit) match.inputs.resize(fault.steps);
        // An audit, which repeats such a fault, needs a tick.
        if (fault.in_query() && match.inputs.empty())
            match.inputs.emplace_back(match.setup.players, game_.info.controls);
        record_playthrough(match, game_, path);
        if (fault.kind == FaultKind::crash) fault.stack = detail::crash_stack(game_, play_again);
        result_.failures.push_back({fault, run, 1, path});
        if (options_.on_failure) options_.on_failure(result_.failures.back());
    }

    const GameFactory& fresh_game_;
    const FuzzOptions& options_;
    Game game_;
    FuzzResult& result_;
};

}  // namespace

FuzzResult fuzz(const GameFactory& fresh_game, const FuzzOptions& options) {
    if (options.ticks == 0 || options.ticks > limits::playthrough_ticks)
        throw Error(fmt::format("a fuzzed match needs 1 to {} ticks", limits::playthrough_ticks));
    for (const Playthrough& stored : options.corpus) {
        if (stored.inputs.empty()) throw Error("a match with no ticks cannot be mutated");
    }
    FuzzResult result;
    Campaign campaign(fresh_game, options, result);
    try {
        for (std::uint32_t run = 0; run < options.runs; ++run) {
            if (options.progress) options.progress(run, options.runs);
            campaign.play(run);
        }
    } catch (const Cancelled&) {
        return result;
    }
    return result;
}

}  // namespace lockstep
