#pragma once

#include <lockstep/editor/preview.hpp>
#include <lockstep/editor/trial.hpp>

#include "state/background.hpp"

namespace lockstep::editor {

/// Once edits pause, starts the level and runs the last recording again, on other threads.
class Checks {
public:
    /// `game` must outlive it.
    explicit Checks(const Game& game) : game_(&game) {}

    /// Call it on each frame.
    void follow(const Document& document, const std::string& level, std::chrono::nanoseconds elapsed);
    /// Takes a recording that was made on the document as it stands.
    void set_recording(std::filesystem::path path, std::string level);

    /// Whether what follows may be out of date.
    bool busy() const { return inspection_due_ || rerun_due_ || inspecting_.busy() || rerunning_.busy(); }
    const std::vector<Problem>& problems() const { return problems_; }
    const std::optional<WalkableCells>& walkable() const { return walkable_; }
    /// Empty until something has been played.
    const std::filesystem::path& recording() const { return recording_; }
    const std::string& recorded_level() const { return recorded_level_; }
    /// Nothing until the content has changed since the recording.
    const std::optional<Rerun>& outcome() const { return outcome_; }

private:
    void start_what_is_due(const Document& document);
    void collect_inspection(const Document& document);
    void collect_rerun();

    const Game* game_;
    std::optional<std::uint64_t> revision_;
    std::string level_;
    std::chrono::nanoseconds quiet_{};
    bool inspection_due_ = true;
    bool rerun_due_ = false;
    std::vector<Problem> problems_;
    std::optional<WalkableCells> walkable_;
    std::filesystem::path recording_;
    std::string recorded_level_;
    std::optional<Rerun> outcome_;
    Background<Inspection> inspecting_;
    Background<Rerun> rerunning_;
};

}  // namespace lockstep::editor
