#include "editing.hpp"

#include "new_files.hpp"

namespace lockstep::viewer {

void Editing::start_saving(const Playback& playback) {
    if (recording_) throw Error("a save is under way");
    if (!unsaved(playback)) throw Error("there is no edit to save");
    const std::filesystem::path path = free_path_beside(playback.replay().path(), "edit");
    write_new_file(path, [&] { recording_ = playback.rerecord(path); });
    claimed_ = path;
    saving_version_ = playback.input_track().version();
    saving_markers_ = playback.unstored_markers();
}

std::optional<float> Editing::saving() const {
    if (!recording_) return std::nullopt;
    return static_cast<float>(recording_->ticks_done()) /
           static_cast<float>(std::max<Tick>(recording_->ticks(), 1));
}

bool Editing::save_more(const WorkBudget& budget) {
    try {
        while (!recording_->done() && budget()) recording_->work();
    } catch (...) {
        give_up_saving();
        throw;
    }
    if (!recording_->done()) return false;
    recording_.reset();
    saved_path = std::exchange(claimed_, {});
    saved_version = saving_version_;
    saved_markers_ = saving_markers_;
    return true;
}

void Editing::give_up_saving() {
    recording_.reset();
    std::error_code ignored;
    if (!claimed_.empty()) std::filesystem::remove(std::exchange(claimed_, {}), ignored);
}

}  // namespace lockstep::viewer
