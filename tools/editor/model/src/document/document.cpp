#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <utility>

#include <lockstep/editor/document.hpp>
#include <lockstep/sim/base/assert.hpp>
#include <lockstep/sim/base/error.hpp>

#include "document/patch.hpp"

namespace lockstep::editor {

/// A change that turns into its own inverse when it is made.
struct TreeChange {
    enum class Kind : std::uint8_t { exchange, insert, remove, flip_erased, reread };

    Kind kind = Kind::exchange;
    Path path;
    /// Among the items of its parent.
    std::size_t position = 0;
    /// What is not in the tree at present.
    Datum other;
    std::unique_ptr<Sources> other_sources;
};

struct UndoStep {
    std::string label;
    std::uint64_t version = 0;
    std::vector<TreeChange> changes;
};

namespace {

constexpr std::size_t most_remembered_changes = 4096;

/// Of an erased item too; `nowhere` if there is none.
std::size_t position_in(const Datum& parent, const Step& step) {
    if (const auto* index = std::get_if<std::size_t>(&step))
        return parent.form == Datum::Form::array && *index < parent.items.size() ? *index : nowhere;
    const Datum* item = parent.find(std::get<std::string>(step));
    return item == nullptr ? nowhere : static_cast<std::size_t>(item - parent.items.data());
}

Datum::Form form_to_hold(const Step& step) {
    return std::holds_alternative<std::size_t>(step) ? Datum::Form::array : Datum::Form::table;
}

Path first_steps(const Path& path, std::size_t count) {
    return {path.begin(), path.begin() + static_cast<std::ptrdiff_t>(count)};
}

/// `value`, within the tables and arrays that lead to it from the step at `depth`.
Datum wrapped_for(const Path& path, std::size_t depth, Datum value) {
    const auto* key = std::get_if<std::string>(&path[depth]);
    if (depth + 1 < path.size()) {
        const auto* index = std::get_if<std::size_t>(&path[depth + 1]);
        if (index != nullptr && *index != 0)
            throw Error("cannot set " + to_text(path) + ": there is no such item");
        Datum holder{.form = form_to_hold(path[depth + 1])};
        holder.items.push_back(wrapped_for(path, depth + 1, std::move(value)));
        value = std::move(holder);
    }
    value.key = key != nullptr ? *key : "";
    value.erased = false;
    return value;
}

}  // namespace

struct Document::State {
    Sources sources;
    Datum tree;

    std::deque<UndoStep> done;
    std::deque<UndoStep> undone;
    /// Those of the step in progress.
    std::vector<TreeChange> open;
    int depth = 0;
    std::uint64_t gesture = 0;
    std::uint64_t versions = 0;

    std::uint64_t revision = 0;
    /// The path of each of the last revisions.
    std::deque<Path> recent;

    std::map<std::string, std::set<std::size_t>> mentions;

    /// So many `steps` lead to `datum`, and `item` is the fourth, as in `level.NAME.LIST[item]`.
    void note_mentions(const Datum& datum, std::size_t steps, std::size_t item) {
        if (datum.form == Datum::Form::string && steps > 3) mentions[datum.text].insert(item);
        for (std::size_t i = 0; i < datum.items.size(); ++i)
            note_mentions(datum.items[i], steps + 1, steps == 3 ? i : item);
    }

    Datum& parent_of(const Path& path) {
        Datum* parent = &tree;
        for (std::size_t step = 0; step + 1 < path.size(); ++step)
            parent = &parent->items[position_in(*parent, path[step])];
        return *parent;
    }

    void toggle(TreeChange& change) {
        using Kind = TreeChange::Kind;
        ++revision;
        if (change.kind == Kind::reread) {
            std::swap(tree, change.other);
            std::swap(sources, *change.other_sources);
            return recent.clear();
        }
        std::vector<Datum>& items = parent_of(change.path).items;
        const auto item = items.begin() + static_cast<std::ptrdiff_t>(change.position);
        if (change.kind == Kind::exchange) {
            std::swap(*item, change.other);
        } else if (change.kind == Kind::flip_erased) {
            item->erased = !item->erased;
        } else if (change.kind == Kind::insert) {
            items.insert(item, std::move(change.other));
            change.kind = Kind::remove;
        } else {
            change.other = std::move(*item);
            items.erase(item);
            change.kind = Kind::insert;
        }
        recent.push_back(change.path);
        if (recent.size() > most_remembered_changes) recent.pop_front();
    }

    void make(TreeChange change) {
        LOCKSTEP_ASSERT(depth > 0, "a document changes only within edit");
        const auto* item = change.path.size() > 3 ? std::get_if<std::size_t>(&change.path[3]) : nullptr;
        note_mentions(change.other, change.path.size(), item != nullptr ? *item : 0);
        toggle(open.emplace_back(std::move(change)));
    }

    void keep_step(const std::string& label, std::uint64_t new_gesture) {
        if (new_gesture == 0 || new_gesture != gesture) done.push_back({label});
        gesture = new_gesture;
        done.back().version = ++versions;
        std::ranges::move(open, std::back_inserter(done.back().changes));
        open.clear();
        undone.clear();
    }

    /// A step's changes are always toggled last first, and then lie in the order for the way back.
    bool travel(std::deque<UndoStep>& from, std::deque<UndoStep>& to) {
        LOCKSTEP_ASSERT(depth == 0, "undo and redo are not allowed within edit");
        if (from.empty()) return false;
        UndoStep& step = to.emplace_back(std::move(from.back()));
        from.pop_back();
        std::ranges::reverse(step.changes);
        for (TreeChange& change : step.changes) toggle(change);
        gesture = 0;
        return true;
    }
};

Document::Document(ContentFiles files) : state_(std::make_unique<State>()) {
    state_->sources = read_sources(std::move(files));
    state_->tree = merged_tree(state_->sources);
    state_->note_mentions(state_->tree, 0, 0);
}

Document::Document(Document&&) noexcept = default;
Document& Document::operator=(Document&&) noexcept = default;
Document::~Document() = default;

const Datum* Document::find(const Path& path) const {
    const Datum* datum = &state_->tree;
    for (const Step& step : path) {
        const std::size_t position = position_in(*datum, step);
        if (position == nowhere || datum->items[position].erased) return nullptr;
        datum = &datum->items[position];
    }
    return datum;
}

std::vector<std::size_t> Document::mentions(const std::string& text) const {
    const auto found = state_->mentions.find(text);
    if (found == state_->mentions.end()) return {};
    return {found->second.begin(), found->second.end()};
}

void Document::edit(const std::string& label, const std::function<void()>& change, std::uint64_t gesture) {
    State& state = *state_;
    const std::size_t before = state.open.size();
    ++state.depth;
    try {
        change();
    } catch (...) {
        --state.depth;
        for (; state.open.size() > before; state.open.pop_back()) state.toggle(state.open.back());
        throw;
    }
    if (--state.depth == 0 && !state.open.empty()) state.keep_step(label, gesture);
}

void Document::set(const Path& path, Datum value) {
    LOCKSTEP_ASSERT(!path.empty(), "the whole tree cannot be set");
    const Datum* parent = &state_->tree;
    for (std::size_t depth = 0;; ++depth) {
        if (parent->form != form_to_hold(path[depth])) {
            throw Error("cannot set " + to_text(path) + ": " + to_text(first_steps(path, depth)) +
                        " is not " +
                        (form_to_hold(path[depth]) == Datum::Form::table ? "a table" : "an array"));
        }
        const std::size_t position = position_in(*parent, path[depth]);
        if (position == nowhere) {
            const auto* index = std::get_if<std::size_t>(&path[depth]);
            if (index != nullptr && *index != parent->items.size())
                throw Error("cannot set " + to_text(path) + ": there is no such item");
            return state_->make({TreeChange::Kind::insert, first_steps(path, depth + 1), parent->items.size(),
                                 wrapped_for(path, depth, std::move(value))});
        }
        parent = &parent->items[position];
        if (parent->erased || depth + 1 == path.size()) {
            Datum item = wrapped_for(path, depth, std::move(value));
            if (item == *parent) return;
            return state_->make(
                {TreeChange::Kind::exchange, first_steps(path, depth + 1), position, std::move(item)});
        }
    }
}

void Document::erase(const Path& path) {
    LOCKSTEP_ASSERT(!path.empty(), "the whole tree cannot be erased");
    if (find(path) == nullptr) return;
    const Datum& parent = state_->parent_of(path);
    state_->make(
        {parent.form == Datum::Form::array ? TreeChange::Kind::flip_erased : TreeChange::Kind::remove, path,
         position_in(parent, path.back())});
}

std::size_t Document::append(const Path& array, Datum value) {
    const Datum* existing = find(array);
    const std::size_t index = existing == nullptr ? 0 : existing->items.size();
    set(array / index, std::move(value));
    return index;
}

void Document::set_text(const std::string& file, std::string text) {
    ContentFiles all = files();
    all[file] = std::move(text);
    set_files(std::move(all));
}

void Document::set_files(ContentFiles files) {
    if (files == this->files()) return;
    auto sources = std::make_unique<Sources>(read_sources(std::move(files)));
    Datum tree = merged_tree(*sources);
    state_->make(
        {.kind = TreeChange::Kind::reread, .other = std::move(tree), .other_sources = std::move(sources)});
}

std::string Document::undo_label() const { return state_->done.empty() ? "" : state_->done.back().label; }
std::string Document::redo_label() const { return state_->undone.empty() ? "" : state_->undone.back().label; }
bool Document::undo() { return state_->travel(state_->done, state_->undone); }
bool Document::redo() { return state_->travel(state_->undone, state_->done); }

std::uint64_t Document::revision() const { return state_->revision; }
std::uint64_t Document::version() const { return state_->done.empty() ? 0 : state_->done.back().version; }

std::optional<std::vector<Path>> Document::changes_since(std::uint64_t revision) const {
    const std::deque<Path>& recent = state_->recent;
    if (revision > state_->revision || state_->revision - revision > recent.size()) return std::nullopt;
    return std::vector<Path>(recent.end() - static_cast<std::ptrdiff_t>(state_->revision - revision),
                             recent.end());
}

ContentFiles Document::files() const { return patched_files(state_->sources, state_->tree); }

Path Document::path_at(const std::string& file, std::uint32_t line, std::uint32_t column) const {
    const ContentFiles all = files();
    const bool was_opened = state_->sources.files.contains(file);
    if (!all.contains(file) || (was_opened && !state_->sources.layouts.contains(file))) return {};
    return locate_in_text(state_->tree, all.at(file), line, column);
}

const std::vector<Problem>& Document::unreadable() const { return state_->sources.unreadable; }

}  // namespace lockstep::editor
