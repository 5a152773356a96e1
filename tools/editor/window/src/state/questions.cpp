#include "state/questions.hpp"

#include <map>

#include <lockstep/editor/fields.hpp>
#include <lockstep/editor/library.hpp>
#include <lockstep/editor/wires.hpp>
#include <lockstep/gui/widgets.hpp>

namespace lockstep::editor {
namespace {

void ask_to_choose(Session& session, const std::string& title, std::vector<std::string> choices,
                   std::function<void(const std::string&)> on_answer) {
    if (choices.empty()) throw Error(title + ": there is nothing to choose from");
    session.question =
        Question{.title = title, .on_answer = std::move(on_answer), .choices = std::move(choices)};
}

void ask_for_entity(Session& session, const std::string& title,
                    const std::function<void(const Item&)>& on_answer) {
    std::map<std::string, Item> items;
    for (const ItemId id : session.level.items()) {
        const std::optional<Item> item = session.level.item(id);
        if (item && id.kind == ItemKind::entity && !item->name.empty()) items.emplace(item->name, *item);
    }
    if (items.empty()) throw Error("no entity of this level has a name yet");
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const auto& each : items) names.push_back(each.first);
    ask_to_choose(session, title, std::move(names),
                  [items, on_answer](const std::string& name) { on_answer(items.at(name)); });
}

void connect_selection(Session& session, WireLink link, WireVerb verb, const std::string& subject) {
    link.effect = {verb, subject};
    if (verb != WireVerb::destroy && subject.empty()) throw Error("it needs a name");
    session.document().edit("Add wire", [&] {
        link.from = session.level.ensure_name(session.selection.at(0));
        WireEditor(session.document(), session.level).connect(link);
    });
    session.say("Wired " + link.from + " to " + link.to + "; F3 shows its values");
}

void ask_for_effect(Session& session, const WireLink& link) {
    const auto then = [&session, link](WireVerb verb) {
        return [&session, link, verb](const std::string& subject) {
            connect_selection(session, link, verb, subject);
        };
    };
    const auto chosen = [&session, then](const std::string& what) {
        if (what == "Destroy") {
            then(WireVerb::destroy)({});
        } else if (what == "Send event") {
            ask_to_choose(session, what, session.vocabulary.event_names(), then(WireVerb::send));
        } else if (what == "Spawn") {
            ask_to_choose(session, what, list_resources(session.document()), then(WireVerb::spawn));
        } else {
            session.question =
                Question{.title = what,
                         .text = "The name of the state:",
                         .on_answer = then(what == "Enter state" ? WireVerb::state : WireVerb::clear)};
        }
    };
    ask_to_choose(session, "Do what?", {"Enter state", "Leave state", "Send event", "Spawn", "Destroy"},
                  chosen);
}

}  // namespace

void ask_for_level(Session& session) {
    ask_to_choose(session, "Open level", list_levels(session.document()),
                  [&session](const std::string& name) { session.open_level(name); });
}

void ask_for_new_level(Session& session) {
    const auto add = [&session](const std::string& name) {
        const bool has_model = session.document().find(level_path(session.level.level())) != nullptr;
        add_level(session.document(), name, has_model ? session.level.level() : "");
        session.open_level(name);
        session.tab = Tab::level;
    };
    session.question = Question{.title = "New level",
                                .text = "It starts with the spawn points and settings of this one. Its name:",
                                .on_answer = add};
}

void ask_for_new_resource(Session& session) {
    const auto add = [&session](const std::string& name) {
        add_resource(session.document(), name);
        session.resource = session.tools.resource = name;
        session.tab = Tab::entity;
    };
    session.question = Question{.title = "New entity", .text = "The name of its resource:", .on_answer = add};
}

void ask_for_element(Session& session) {
    ask_to_choose(session, "Add element", session.vocabulary.element_names(),
                  [&session](const std::string& name) {
                      FieldEditor(session.document(), session.vocabulary)
                          .add_element(resource_path(session.resource), name);
                  });
}

void ask_what_to_place(Session& session) {
    ask_to_choose(session, "Place", list_resources(session.document()), [&session](const std::string& name) {
        session.tools.resource = name;
        session.tools.tool = Tool::place;
        session.tab = Tab::level;
    });
}

void ask_what_to_find(Session& session) {
    ask_for_entity(session, "Find by name",
                   [&session](const Item& item) { session.go_to(session.level.path_of(item.id)); });
}

void ask_for_wire(Session& session) {
    ask_to_choose(session, "On which event?", session.vocabulary.event_names(),
                  [&session](const std::string& event) {
                      ask_for_entity(session, "Wire to", [&session, event](const Item& target) {
                          ask_for_effect(session, {.on = event, .to = target.name});
                      });
                  });
}

void ask_for_case(Session& session) {
    const auto keep = [&session](const std::string& typed) {
        const std::filesystem::path path = typed;
        const std::filesystem::path saved = save_as_case(
            session.game, session.checks.recording(), session.document().files(), session.project.folder(),
            path.has_parent_path() ? path.parent_path() : ".", path.filename().string());
        session.say("Saved " + saved.string() +
                    (session.project.unsaved() ? "; it passes once the content is saved too" : ""));
    };
    session.question =
        Question{.title = "Save as case",
                 .text =
                     "Keeps the last run's input, as it plays on the level as it stands now, as "
                     "NAME.case.toml and NAME.replay, for `replaycli test`. Folder and NAME:",
                 .on_answer = keep,
                 .answer = "cases/" + session.checks.recorded_level()};
}

void ask_for_text(Session& session, const Problem& problem) {
    const auto apply = [&session, file = problem.file](const std::string& text) {
        session.document().edit("Edit " + file, [&] { session.document().set_text(file, text); });
        session.selection.clear();
    };
    session.question = Question{.title = problem.file,
                                .text = problem.message.empty()
                                            ? ""
                                            : "Line " + std::to_string(problem.line) + ": " + problem.message,
                                .on_answer = apply,
                                .answer = session.document().files()[problem.file],
                                .multiline = true,
                                .line = problem.line};
}

std::vector<std::string> narrowed(const std::vector<std::string>& choices, const std::string& typed) {
    std::vector<std::string> kept;
    for (const std::string& choice : choices) {
        if (!gui::matches_search(choice, typed)) continue;
        kept.insert(choice.size() == typed.size() ? kept.begin() : kept.end(), choice);
    }
    return kept;
}

}  // namespace lockstep::editor
