#pragma once

#include <lockstep/replay/query/event_watch.hpp>

#include "runner.hpp"

namespace lockstep::viewer::detail {

/// The background pass: one run from start to end that leaves keyframes and the timeline's marks.
class Survey {
public:
    explicit Survey(LoadedReplay& loaded)
        : loaded_(loaded), runner_(loaded, Shortcuts::none), next_(loaded.first()) {}

    bool done() const { return loaded_.dead || next_ > loaded_.last(); }
    std::uint64_t next() const { return next_; }
    /// Visits the next tick.
    void work();
    /// Visits `tick` and the later ones again.
    void rewind(Tick tick);
    /// The tick that both visited last, if their hashes differ there. Only those of equal field lists count.
    std::optional<Tick> difference(const Survey& other) const;

private:
    bool has_recorded_fields_of(const Survey& other) const;
    void log_events(Tick tick);
    void log(const std::string& name, Lane::Sort sort, Lane::Entry entry);

    LoadedReplay& loaded_;
    Runner runner_;
    std::uint64_t next_;
    query::EventWatch events_{query::EventWatch::Kinds::from_scene};
    /// The lanes lose what they have from here on when this pass next works, so that an edit itself is quick.
    std::optional<Tick> stale_from_;
    Checked checked_;
    std::optional<Hash> recorded_;
};

}  // namespace lockstep::viewer::detail
