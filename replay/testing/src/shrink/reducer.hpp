#pragma once

#include <functional>
#include <optional>
#include <set>

#include "fuzz/orders.hpp"
#include "shrink/sketch.hpp"

namespace lockstep::detail {

struct ReducerRules {
    std::vector<Control> controls;
    std::uint32_t least_players = 1;
    /// False if a shorter match would fail for want of time.
    bool may_cut_time = true;
    CommandTypes commands;
};

/// Searches for the smallest input that passes a test. It knows nothing of games, and has no randomness.
///
/// The method is delta debugging (Zeller and Hildebrandt, 2002): try to remove half of the input, then each
/// quarter, and so on down to single ticks and rows, keeping every edit after which the match still fails.
/// Then single values are moved towards rest. One edit can make room for another, so this repeats until a
/// whole round changes nothing. The result is a local minimum.
class Reducer {
public:
    /// If the sketch still fails, how many of its steps that takes. It may throw to end the search.
    using Test = std::function<std::optional<std::uint32_t>(const Sketch&)>;

    /// `start` must fail.
    Reducer(Sketch start, ReducerRules rules, Test test);

    /// Goes on until no single edit leaves a smaller input that fails.
    void run();
    const Sketch& best() const { return best_; }

private:
    using RowEdit = std::function<void(SketchRow&)>;

    bool offer(Sketch candidate);
    bool offer_edit(std::size_t first_row, std::size_t count, const RowEdit& edit);

    void drop_players();
    void merge_players();
    void rest_controls();
    void cut_time(std::uint32_t length);
    void clear_rows(std::size_t count);
    void simplify_row(std::size_t index);
    void simplify_commands(std::size_t index);

    Sketch best_;
    ReducerRules rules_;
    Test test_;
    SeatInput rest_;
    SketchSize size_;
    std::set<Hash> tried_;
};

}  // namespace lockstep::detail
