#include "state/session.hpp"

#include <algorithm>

#include <lockstep/editor/library.hpp>

namespace lockstep::editor {
namespace {

std::vector<std::string> list_looks(const ContentFiles& files) {
    const Document looks(files);
    std::vector<std::string> names;
    if (const Datum* table = looks.find({"look"})) {
        names.reserve(table->items.size());
        for (const Datum& look : table->items) names.push_back(look.key);
    }
    std::ranges::sort(names);
    return names;
}

/// The game's default if the content has it, or else any.
std::string usual_level(const Document& document, const GameInfo& game) {
    std::string usual = game.levels.empty() ? "main" : game.levels.front();
    const std::vector<std::string> levels = list_levels(document);
    if (levels.empty() || document.find(level_path(usual)) != nullptr) return usual;
    return levels.front();
}

std::string first_level(const Document& document, const GameInfo& game, const std::string& wanted) {
    if (wanted.empty()) return usual_level(document, game);
    if (document.find(level_path(wanted)) != nullptr || !document.unreadable().empty()) return wanted;
    std::string message = "the content has no level '" + wanted + "'; its levels are:";
    for (const std::string& name : list_levels(document)) message += " " + name;
    throw Error(message);
}

}  // namespace

Session::Session(Game edited, WindowOptions chosen)
    : game(std::move(edited)),
      options(std::move(chosen)),
      project(options.folder, game.info.content, content_kinds(game.info)),
      vocabulary(*game.rules),
      look_names(list_looks(options.looks_files)),
      level(document(), first_level(document(), game.info, options.level), &vocabulary),
      preview(game),
      stage(options.looks, {.effects = false}) {}

void Session::attempt(const std::function<void()>& command) {
    try {
        command();
    } catch (const std::exception& error) {
        say(error.what(), true);
    }
}

void Session::say(std::string words, bool bad) {
    status = std::move(words);
    status_is_bad = bad;
}

void Session::answer(const std::function<void()>& action) {
    // The action may live in the question, and may ask the next one.
    const std::function<void()> kept = action;
    std::optional<Question> asked = std::exchange(question, std::nullopt);
    try {
        kept();
    } catch (const std::exception& error) {
        question = std::move(asked);
        if (question) question->refusal = error.what();
    }
}

void Session::refresh() {
    if (std::exchange(refreshed_revision_, document().revision()) != document().revision()) {
        if (document().find(level_path(level.level())) == nullptr && document().unreadable().empty())
            open_level(usual_level(document(), game.info));
        std::erase_if(selection, [&](ItemId id) { return !level.item(id); });
        if (document().find(resource_path(resource)) == nullptr) resource.clear();
        if (document().find(resource_path(tools.resource)) == nullptr) tools.resource.clear();
    }
    preview.follow(document(), level);
    if (std::exchange(staged_revision_, preview.revision()) == preview.revision()) return;
    Scene scene;
    preview.scene(scene);
    stage.jump(scene);
    stage.set_blend(1);
}

void Session::open_level(const std::string& name) {
    if (name == level.level()) return;
    level = LevelEditor(document(), name, &vocabulary);
    selection.clear();
    tools.let_go();
    unframed = true;
}

void Session::frame() {
    present::Bounds bounds;
    for (const ItemId id : selection.empty() ? level.items() : selection) {
        const Item item = level.item(id).value_or(Item{});
        bounds.add(present::to_float(item.position), 0);
        if (id.kind != ItemKind::wall) continue;
        for (const Vec2 end : {item.wall.from, item.wall.to}) bounds.add({to_metres(end), 0}, 0);
    }
    if (bounds.empty()) bounds.add(glm::vec3(0), 15);
    viewport.fit(glm::vec2(bounds.low), glm::vec2(bounds.high));
    unframed = false;
}

void Session::go_to(const Path& path) {
    const auto key = [&](std::size_t index) {
        const std::string* text = index < path.size() ? std::get_if<std::string>(&path[index]) : nullptr;
        return text != nullptr ? *text : std::string();
    };
    if (key(0) == "resource") {
        resource = key(1);
        tab = Tab::entity;
        return;
    }
    if (key(0) == "level" && !key(1).empty() && !level.item_at(path)) open_level(key(1));
    tab = key(2) == "wires" ? Tab::wiring : Tab::level;
    selection.clear();
    if (const std::optional<ItemId> id = level.item_at(path)) {
        selection = {*id};
        unframed = true;
    }
}

void Session::start_trial() {
    tools.let_go();
    const Setup setup{
        .level = level.level(), .players = game.info.min_players, .content = document().files()};
    trial = std::make_unique<LiveTrial>(game, setup, options.looks, trial_folder.next_path(".replay"));
}

void Session::end_trial() {
    const std::unique_ptr<LiveTrial> ended = std::move(trial);
    if (!ended || ended->tick() == 0) return;
    checks.set_recording(ended->finish(), level.level());
    say("Recorded " + std::to_string(ended->tick()) + " ticks");
}

}  // namespace lockstep::editor
