#pragma once

#include <array>
#include <functional>
#include <limits>

#include <lockstep/replay/bisect/step.hpp>

#include "watch/debugger.hpp"
#include "watch/history.hpp"

namespace lockstep::detail {

inline constexpr SystemSpan whole_step{0, std::numeric_limits<std::uint32_t>::max()};

/// One side, held just before some systems of a step, so that they can be run again and again in clones.
class Stage {
public:
    /// `match` and `input` must outlive it, and the match cannot be used meanwhile.
    Stage(const InspectedMatch& match, const TickInput& input, SystemSpan span);
    /// For something other than a step, which `action` does to the match.
    Stage(const InspectedMatch& match, std::function<void()> action);

    const InspectedMatch& match() const { return match_; }

    /// Calls `look` in a clone that has not run the systems.
    void before(const std::function<void()>& look) const;
    /// Runs the systems in a clone, which lasts until `end_run`.
    const protocol::Pause& run();
    void end_run() { clone_.reset(); }
    /// Of the last `run`.
    const protocol::Pause& pause() const { return pause_; }

    /// Starts gdb, so that it reads the game's symbols while the caller does something else.
    Debugger& debugger();

    /// Runs the systems under a request of the debugger's.
    void start(const char* request, Debugger::Json details);
    Debugger::Json finish();

    /// A processor can watch four aligned words at once.
    static constexpr std::size_t most_watched_words = 4;
    static std::size_t words_of(const protocol::Location& location);

    /// With `reused`, the places may hold other objects first, whose writes are dropped when they are freed.
    void start_watch(const std::vector<protocol::Location>& locations, bool reused);
    std::vector<History> finish_watch();

    /// `history` with its write `index`, which is a copy, replaced by the writes that made its source.
    /// Nothing if that guess was wrong.
    std::optional<History> through_copy(const History& history, std::size_t index);

private:
    Debugger::Json finish_watch_events();

    const InspectedMatch& match_;
    const TickInput* input_ = nullptr;
    std::function<void()> action_;
    SystemSpan span_;
    Clone held_;
    protocol::Pause pause_;
    std::vector<protocol::Location> watched_;
    bool reused_ = false;
    std::optional<Debugger> debugger_;
    std::optional<Clone> clone_;
};

/// The value of `write`, as a field of this type shows it. Nothing if it is opaque.
std::optional<std::string> value_text(const SeenWrite& write, const Value& field);

}  // namespace lockstep::detail
