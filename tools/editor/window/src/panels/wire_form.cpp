#include "wire_form.hpp"

#include <algorithm>
#include <array>

#include <lockstep/editor/library.hpp>
#include <lockstep/sim/content/wires.hpp>

namespace lockstep::editor {
namespace {

const ElementType* settable_element(const Vocabulary& vocabulary, const std::string& name) {
    const auto found = std::ranges::find_if(vocabulary.elements, [&](const ElementType& element) {
        return element.fields.name == name && !element.state_fields.empty();
    });
    return found != vocabulary.elements.end() ? &*found : nullptr;
}

/// The states that switch the element's collider off.
void add_known_states(const FieldValue& element, std::vector<std::string>& states) {
    for (const FieldValue& field : element.members) {
        if (field.type->name != "off_in") continue;
        for (const FieldValue& state : field.members) {
            if (!state.value.text.empty()) states.push_back(state.value.text);
        }
    }
}

std::vector<std::string> wire_subjects(const PanelContext& context, const NamedEntities& entities,
                                       const std::string& target, WireVerb verb) {
    if (verb == WireVerb::send) return context.vocabulary.event_names();
    if (verb == WireVerb::spawn) return list_resources(context.document);
    std::vector<std::string> subjects;
    const auto id = entities.find(target);
    if (!id || verb == WireVerb::destroy) return subjects;
    const FieldEditor fields(context.document, context.vocabulary);
    for (const FieldValue& element : fields.values(context.level.path_of(*id))) {
        if (verb != WireVerb::set) {
            add_known_states(element, subjects);
        } else if (settable_element(context.vocabulary, element.type->name) != nullptr) {
            subjects.push_back(element.type->name);
        }
    }
    if (verb == WireVerb::set) {
        std::ranges::sort(subjects, {}, [&](const std::string& name) {
            return std::pair(settable_element(context.vocabulary, name)->group, name);
        });
    }
    return subjects;
}

struct WireForm {
    PanelContext& context;
    Form& form;
    const NamedEntities& entities;
    std::size_t index;
    WireEditor wires{context.document, context.level};
    Path path = wires.path_of(index);

    void update(const WireLink& link, std::uint64_t gesture = 0) {
        context.attempt([&] { wires.update(index, link, gesture); });
    }

    void ends(WireLink link) {
        const auto row = [&](const char* title, const char* key, std::string& value, const Offers& offers) {
            Form::label(title);
            ImGui::PushID(key);
            if (const auto chosen = Form::choice("##end", value, offers)) {
                value = *chosen;
                update(link);
            }
            ImGui::PopID();
            form.problems(context, path / key);
        };
        row("when", "from", link.from, [&] { return entities.names(); });
        row("gets", "on", link.on, [&] { return context.vocabulary.event_names(); });
        row("then to", "to", link.to, [&] { return entities.names(); });
    }

    void effect(WireLink link) {
        const WireVerb verb = link.effect.verb;
        Form::label("do");
        if (const auto title =
                Form::choice("##verb", verb_titles()[static_cast<std::size_t>(verb)], verb_titles)) {
            const auto chosen = std::ranges::find(verb_titles(), *title) - verb_titles().begin();
            link.effect = likely_effect(context, entities, link.to, static_cast<WireVerb>(chosen));
            update(link);
        }
        if (verb == WireVerb::destroy) return;
        const Offers offers = [&] { return wire_subjects(context, entities, link.to, verb); };
        const bool state = verb == WireVerb::state || verb == WireVerb::clear;
        constexpr std::array titles{"event", "element", "state", "state", "resource"};
        Form::label(titles.at(static_cast<std::size_t>(verb)));
        if (const auto subject = state ? form.text("##state", link.effect.subject, offers)
                                       : Form::choice("##subject", link.effect.subject, offers)) {
            link.effect.subject = *subject;
            update(link);
        }
        if (verb != WireVerb::set) form.problems(context, path / key_of(verb));
    }

    /// The fields of `type` in the table that `keys` lead to; all of them if `only` is null.
    void values(const Path& keys, const FieldType& type, const std::vector<std::string>* only) {
        const auto table = [&](Path wire) {
            wire.insert(wire.end(), keys.begin(), keys.end());
            return wire;
        };
        const auto edit = [&](const std::function<void(const Path&)>& change, std::uint64_t gesture) {
            const auto keeping_the_table = [&](const Path& wire) {
                change(table(wire));
                if (only != nullptr && context.document.find(table(wire)) == nullptr)
                    context.document.set(table(wire), {});
            };
            wires.edit(index, keeping_the_table, gesture);
        };
        const FieldRows rows{context, form, entities, table(path), edit};
        const FieldValue record = FieldEditor(context.document, context.vocabulary).values(rows.owner, type);
        push_name(type.name);
        for (const FieldValue& field : record.members) {
            if (only == nullptr || std::ranges::count(*only, field.type->name) != 0) rows.field(field);
        }
        ImGui::PopID();
    }

    void patches() {
        const Datum* set = context.document.find(path / "set");
        const std::vector<Datum> tables = set != nullptr ? set->items : std::vector<Datum>();
        for (const Datum& table : tables) {
            const ElementType* element = settable_element(context.vocabulary, table.key);
            if (element == nullptr) continue;
            if (tables.size() > 1) gui::text(table.key, gui::colors::accent);
            values(Path{"set"} / table.key, element->fields, &element->state_fields);
        }
    }

    double spawn_number(const char* key, double initial, const NumberRange& range) {
        const Datum* own = context.document.find(path / key);
        const double value = own != nullptr ? number_in(*own) : initial;
        Form::label(key);
        ImGui::PushID(key);
        if (const auto given = form.number("##number", value, range)) {
            const auto write = [&](const Path& wire) {
                context.document.set(wire / key, Datum::number(Fixed::from_float(*given)));
            };
            context.attempt([&] { wires.edit(index, write, form.gesture()); });
        }
        ImGui::PopID();
        form.problems(context, path / key);
        return value;
    }

    void effect_values(const WireEffect& effect) {
        if (effect.verb == WireVerb::set) patches();
        if (effect.verb == WireVerb::spawn) {
            const double count = spawn_number("count", 1, {1, limits::wire_spawns, true, 0.1F});
            spawn_number("radius", count == 1 ? 0 : 2, {0, 1000});
        }
        const auto event = std::ranges::find(context.vocabulary.events, effect.subject, &FieldType::name);
        if (effect.verb == WireVerb::send && event != context.vocabulary.events.end())
            values(Path{"with"}, *event, nullptr);
    }

    void timing(WireLink link) {
        Form::label("delay", gui::colors::text, "In ticks");
        if (const auto delay =
                form.number("##delay", link.delay, {0, WireEditor::longest_delay, true, 0.5F})) {
            link.delay = static_cast<std::int32_t>(*delay);
            update(link, form.gesture());
        }
        form.problems(context, path / "delay");
        Form::label("once", gui::colors::text, "Fire only the first time");
        if (ImGui::Checkbox("##once", &link.once)) update(link);
        ImGui::SameLine();
        if (gui::button("Delete wire", "Undo brings it back", false, -25))
            context.attempt([&] { wires.disconnect(index); });
    }
};

}  // namespace

const std::vector<std::string>& verb_titles() {
    static const std::vector<std::string> titles{"Send event",  "Set fields", "Enter state",
                                                 "Leave state", "Spawn",      "Destroy"};
    return titles;
}

WireEffect likely_effect(const PanelContext& context, const NamedEntities& entities,
                         const std::string& target, WireVerb verb) {
    const auto subjects = wire_subjects(context, entities, target, verb);
    if (verb == WireVerb::spawn && std::ranges::count(subjects, context.resource) != 0)
        return {verb, context.resource};
    if (!subjects.empty()) return {verb, subjects.front()};
    return {verb, verb == WireVerb::state || verb == WireVerb::clear ? "active" : ""};
}

void draw_wire_form(PanelContext& context, Form& form, const NamedEntities& entities, std::size_t index) {
    WireForm rows{context, form, entities, index};
    const auto link = rows.wires.wire(index);
    if (!link) return;
    ImGui::PushID(static_cast<int>(index));
    rows.ends(*link);
    rows.effect(*link);
    rows.effect_values(link->effect);
    rows.timing(*link);
    form.problems(context, rows.path);
    ImGui::PopID();
}

}  // namespace lockstep::editor
