#include <list>

#include <lockstep/replay/crash.hpp>
#include <lockstep/replay/run.hpp>

#include "watch/debugger.hpp"

namespace lockstep::detail {

CrashWatch::CrashWatch(Simulation& simulation) {
    if (!InspectedMatch::is_remote(simulation)) throw Error("it is not in a process of its own");
    const InspectedMatch match(simulation);
    expect_debuggable(match, 'A');
    debugger_ = std::make_unique<Debugger>([] {});
    debugger_->start("crash", match.process());
}

CrashWatch::~CrashWatch() = default;

Stack CrashWatch::stack() {
    Stack stack;
    failure_of([&] { stack = stack_from(debugger_->finish().at("stack")); });
    return stack;
}

Stack crash_stack(const Game& game, const std::function<void(const Game&)>& play) {
    // A crash comes in the first matches of any check, and each debugger has the game's symbols in memory.
    constexpr std::size_t most_watches = 2;
    std::list<CrashWatch> watches;
    const auto create = [&](const Setup& setup) {
        std::unique_ptr<Simulation> simulation = game.create(setup);
        if (watches.size() < most_watches) watches.emplace_back(*simulation);
        return simulation;
    };
    failure_of([&] { play({game.info, create}); });
    for (CrashWatch& watch : watches) {
        if (Stack stack = watch.stack(); !stack.empty()) return stack;
    }
    return {};
}

}  // namespace lockstep::detail
