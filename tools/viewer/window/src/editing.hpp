#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include <lockstep/gui/time_axis.hpp>
#include <lockstep/viewer/playback.hpp>

namespace lockstep::viewer {

/// The grid of input, and the saving of what is edited in it.
class Editing {
public:
    Editing() = default;
    Editing(const Editing&) = delete;
    Editing& operator=(const Editing&) = delete;
    ~Editing() { give_up_saving(); }

    bool unsaved(const Playback& playback) const {
        return playback.input_track().edited_from() && (playback.input_track().version() != saved_version ||
                                                        playback.unstored_markers() != saved_markers_);
    }

    /// Takes the first free name of the form NAME.edit-N.replay. Throws `Error` if it cannot.
    void start_saving(const Playback& playback);
    /// From 0 to 1, while a save is under way.
    std::optional<float> saving() const;
    /// Goes on with that. Returns whether it is now done. If it throws, the save is over and has left no
    /// file.
    bool save_more(const WorkBudget& budget);

    /// The `InputTrack::version` that the last save holds, and its file.
    std::uint64_t saved_version = 0;
    std::filesystem::path saved_path;

    /// Whether the grid has been shown, and has made room for itself.
    bool opened = false;
    /// The ticks of its columns, and the tick that it last scrolled to.
    gui::TimeAxis axis;
    std::optional<Tick> revealed;
    /// What a stroke paints, for each control.
    std::vector<std::int32_t> brushes;

    /// A drag along one row of the grid.
    struct Stroke {
        std::int32_t value = 0;
        Tick latest = 0;
        std::uint64_t gesture = 0;
    } stroke;

    /// The box of commands, and the tick, the player and the version that it was filled from.
    std::string commands;
    std::optional<std::tuple<Tick, std::uint32_t, std::uint64_t>> commands_of;

private:
    void give_up_saving();

    std::unique_ptr<Rerecording> recording_;
    std::filesystem::path claimed_;
    std::uint64_t saving_version_ = 0;
    /// `Playback::unstored_markers` as they were when the last save began.
    std::vector<Marker> saving_markers_;
    std::vector<Marker> saved_markers_;
};

}  // namespace lockstep::viewer
