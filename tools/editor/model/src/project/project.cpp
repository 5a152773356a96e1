#include <set>
#include <utility>

#include <lockstep/editor/project.hpp>
#include <lockstep/replay/file_name.hpp>
#include <lockstep/sim/base/error.hpp>

#include "project/recovery.hpp"

namespace lockstep::editor {

namespace {

ContentKinds project_kinds(const ContentFiles& built_in, ContentKinds declared) {
    declared.merge(content_kinds({.content = built_in, .content_kinds = {".lua", ".toml"}}));
    return declared;
}

}  // namespace

struct Project::State {
    State(std::filesystem::path where, const ContentFiles& built_in, const ContentKinds& declared)
        : folder(std::move(where)),
          kinds(project_kinds(built_in, declared)),
          known(read_project_folder(folder, kinds)),
          document(known.empty() ? built_in : known),
          left_behind(find_recoveries(folder)) {}

    std::filesystem::path folder;
    ContentKinds kinds;
    /// The files as they were read or saved.
    ContentFiles known;
    Document document;
    /// The version with no edit to lose, if there is one.
    std::optional<std::uint64_t> saved_version = 0;

    /// The recovery files of earlier runs, the newest last.
    std::vector<std::filesystem::path> left_behind;
    /// This run's; empty while it has none.
    std::filesystem::path recovery;
    std::optional<std::uint64_t> kept_version;

    /// The last answer of `changed_on_disk`, and the stamp for which it holds.
    std::vector<std::string> changed;
    std::optional<std::string> stamp;

    void keep(const std::vector<FileChange>& changes) {
        const std::filesystem::path path = recovery.empty() ? new_recovery_path(folder) : recovery;
        write_recovery(path, changes);
        recovery = path;
        kept_version = document.version();
    }

    void drop_recovery() {
        if (!recovery.empty()) remove_project_file(recovery);
        recovery.clear();
        kept_version.reset();
    }

    /// Call after `known` has changed other than by a save.
    void compare_afresh() {
        saved_version = document.files() == known ? std::optional(document.version()) : std::nullopt;
        kept_version.reset();
        stamp.reset();
    }

    /// What another program wrote, and a file that is removed, stay as a backup, which is not content.
    void write(const FileChange& change, const FileText& on_disk) {
        const std::filesystem::path path = folder / change.name;
        if (on_disk != change.after) {
            if (on_disk && (on_disk != change.before || !change.after))
                write_whole_file(vacant_path(path, ".bak"), *on_disk);
            if (change.after) {
                write_whole_file(path, *change.after);
            } else {
                remove_project_file(path);
            }
        }
        put_text(known, change.name, change.after);
        saved_version.reset();
        stamp.reset();
    }
};

Project::Project(std::filesystem::path folder, const ContentFiles& built_in, const ContentKinds& declared)
    : state_(std::make_unique<State>(std::move(folder), built_in, declared)) {}
Project::Project(Project&&) noexcept = default;
Project& Project::operator=(Project&&) noexcept = default;
Project::~Project() = default;

const std::filesystem::path& Project::folder() const { return state_->folder; }
Document& Project::document() { return state_->document; }
const Document& Project::document() const { return state_->document; }

bool Project::unsaved() const { return state_->saved_version != state_->document.version(); }

void Project::save(bool overwrite) {
    State& state = *state_;
    const std::vector<FileChange> changes = changes_between(state.known, state.document.files());
    const ContentFiles disk = read_project_folder(state.folder, state.kinds);
    for (const FileChange& change : changes) {
        const FileText on_disk = text_in(disk, change.name);
        if (on_disk != change.after && is_read_only(state.folder / change.name))
            throw Error((state.folder / change.name).string() +
                        ": this file is read-only; make it writable, and save again");
        if (!overwrite && on_disk != change.before && on_disk != change.after) {
            throw Error((state.folder / change.name).string() +
                        ": another program has changed this file; reload it, or save over it");
        }
    }
    // If the save stops between two files, this has the rest.
    if (!changes.empty()) state.keep(changes);
    for (const FileChange& change : changes) state.write(change, text_in(disk, change.name));
    state.saved_version = state.document.version();
    state.drop_recovery();
}

std::vector<std::string> Project::changed_on_disk() const {
    State& state = *state_;
    std::optional<std::string> stamp = folder_stamp(state.folder);
    if (!stamp || stamp != state.stamp) {
        std::set<std::string> names;
        for (const FileChange& change :
             changes_between(state.known, read_project_folder(state.folder, state.kinds)))
            names.insert(change.name);
        state.changed.assign(names.begin(), names.end());
        state.stamp = std::move(stamp);
    }
    return state.changed;
}

void Project::reload() {
    State& state = *state_;
    ContentFiles disk = read_project_folder(state.folder, state.kinds);
    const std::vector<FileChange> changes = changes_between(state.known, disk);
    if (changes.empty()) return;
    ContentFiles files = state.document.files();
    for (const FileChange& change : changes) put_text(files, change.name, change.after);
    state.document.edit("Reload", [&] { state.document.set_files(std::move(files)); });
    state.known = std::move(disk);
    state.compare_afresh();
}

bool Project::keep_recovery(const ContentFiles& drafts) {
    State& state = *state_;
    if (!drafts.empty()) {
        const ContentFiles applied = state.document.files();
        ContentFiles files = drafts;
        files.insert(applied.begin(), applied.end());
        if (files != applied) {
            state.keep(changes_between(state.known, files));
            state.kept_version.reset();
            return true;
        }
    }
    if (!unsaved()) {
        state.drop_recovery();
        return false;
    }
    // A second editor on this folder takes the file for an earlier run's, and may remove it.
    std::error_code ignored;
    if (state.kept_version != state.document.version() || !std::filesystem::exists(state.recovery, ignored))
        state.keep(changes_between(state.known, state.document.files()));
    return true;
}

void Project::drop_kept_recovery() { state_->drop_recovery(); }

bool Project::has_recovery() const { return !state_->left_behind.empty(); }

void Project::recover() {
    State& state = *state_;
    if (!has_recovery()) return;
    const std::vector<FileChange> changes = read_recovery(state.left_behind.back());
    ContentFiles files = state.document.files();
    for (const FileChange& change : changes) put_text(files, change.name, change.after);
    state.document.edit("Recover", [&] { state.document.set_files(std::move(files)); });
    // A file that was changed after these edits were made counts as changed on disk.
    for (const FileChange& change : changes) {
        if (text_in(state.known, change.name) != change.after)
            put_text(state.known, change.name, change.before);
    }
    state.compare_afresh();
    keep_recovery();
    discard_recovery();
}

void Project::discard_recovery() {
    if (!has_recovery()) return;
    remove_project_file(state_->left_behind.back());
    state_->left_behind.pop_back();
}

}  // namespace lockstep::editor
