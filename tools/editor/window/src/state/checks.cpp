#include "state/checks.hpp"

namespace lockstep::editor {

void Checks::follow(const Document& document, const std::string& level, std::chrono::nanoseconds elapsed) {
    constexpr std::chrono::milliseconds pause(300);
    quiet_ += elapsed;
    const bool edited = revision_ != document.revision();
    if (edited || level != level_) {
        if (level != level_) walkable_.reset();
        revision_ = document.revision();
        level_ = level;
        quiet_ = {};
        inspection_due_ = true;
        inspecting_.abandon();
    }
    if (edited && !recording_.empty()) {
        rerun_due_ = true;
        rerunning_.abandon();
    }
    collect_inspection(document);
    collect_rerun();
    if (quiet_ >= pause) start_what_is_due(document);
}

void Checks::set_recording(std::filesystem::path path, std::string level) {
    rerunning_.abandon();
    rerun_due_ = false;
    outcome_.reset();
    recording_ = std::move(path);
    recorded_level_ = std::move(level);
}

void Checks::start_what_is_due(const Document& document) {
    if (!inspecting_.busy() && std::exchange(inspection_due_, false)) {
        inspecting_.start([game = game_, files = document.files(), level = level_](const Progress&) {
            return inspect(*game, files, level);
        });
    }
    if (!rerunning_.busy() && std::exchange(rerun_due_, false)) {
        rerunning_.start(
            [game = game_, files = document.files(), path = recording_](const Progress& progress) {
                return rerun(game->aside(), path, files, progress);
            });
    }
}

void Checks::collect_inspection(const Document& document) {
    std::optional<Inspection> found;
    try {
        found = inspecting_.take();
    } catch (const std::exception& error) {
        found = Inspection{.problem = Problem{.message = error.what()}};
    }
    if (!found) return;
    walkable_ = std::move(found->walkable);
    problems_ = document.unreadable();
    if (!problems_.empty() || !found->problem) return;
    Problem& problem = problems_.emplace_back(*found->problem);
    if (!problem.file.empty()) problem.path = document.path_at(problem.file, problem.line, problem.column);
}

void Checks::collect_rerun() {
    try {
        if (auto found = rerunning_.take()) outcome_ = std::move(found);
    } catch (const std::exception& error) {
        outcome_ = Rerun{.headline = error.what()};
    }
}

}  // namespace lockstep::editor
