#include "cli/tool.hpp"

#include <lockstep/sim/struct_game.hpp>

namespace lockstep::test {
namespace {

struct TallyPad {
    Axis<-5, 5> push;
    bool twice = false;
    LOCKSTEP_FIELDS(push, twice)
};

struct Tally {
    explicit Tally(const Setup& setup) : label(setup.level) {}

    void step(const TickInput& input) {
        if (faults.throw_at == steps) throw Error("planted failure");
        for (std::uint32_t player = 0; player < input.players(); ++player) {
            const auto pad = input.get<TallyPad>(player);
            total += pad.push * (pad.twice ? 2 : 1);
        }
        ++steps;
        if (faults.drift_at == steps) ++total;
    }

    TallyFaults faults;
    std::string label;
    Tick steps = 0;
    std::int32_t total = 0;
    LOCKSTEP_FIELDS(label, steps, total)
};

}  // namespace

Game tally_game(TallyFaults faults) {
    GameInfo info{.name = "tally", .version = "1.0", .max_players = 4};
    info.controls = controls_of<TallyPad>();
    info.levels = {"flat", "steep"};
    info.settings = {"gain"};
    return {info, [faults](const Setup& setup) {
                auto simulation = std::make_unique<StructSimulation<Tally>>(setup);
                simulation->state().faults = faults;
                return simulation;
            }};
}

Tool::Tool() { std::filesystem::current_path(folder_.path()); }

Tool::~Tool() { std::filesystem::current_path(earlier_folder_); }

Outcome Tool::call(const Words& words) {
    out_.str("");
    err_.str("");
    const int status = cli::run(words, games_, environment_);
    return {status, out_.str(), err_.str()};
}

std::string Tool::output_of(const Words& words) {
    const Outcome outcome = call(words);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, Not(HasSubstr("warning")));
    return outcome.out;
}

std::string Tool::refusal_of(const Words& words) {
    const Outcome outcome = call(words);
    EXPECT_EQ(outcome.status, 2) << testing::PrintToString(words);
    EXPECT_EQ(outcome.out, "");
    return outcome.err;
}

void Tool::record(const std::string& file, const Words& options) {
    Words words{"record", "tally", "--ticks", "100", "-o", file};
    words.insert(words.end(), options.begin(), options.end());
    output_of(words);
}

std::string Tool::record_crash() {
    games_ = {tally_game({.throw_at = 40})};
    const std::string message = refusal_of({"record", "tally", "-o", "crash"});
    EXPECT_THAT(message, HasSubstr("planted failure"));
    EXPECT_THAT(message, HasSubstr("crash.unfinished"));
    games_ = {tally_game()};
    return "crash.unfinished";
}

}  // namespace lockstep::test
