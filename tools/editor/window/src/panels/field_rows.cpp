#include "field_rows.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include <lockstep/editor/library.hpp>
#include <lockstep/gui/versions.hpp>
#include <lockstep/sim/content/node.hpp>

namespace lockstep::editor {
namespace {

constexpr std::array<std::pair<ElementGroup, const char*>, 3> element_group_titles{
    {{ElementGroup::logic, "Logic"}, {ElementGroup::physics, "Physics"}, {ElementGroup::visuals, "Visuals"}}};

ImU32 source_color(ValueSource source) {
    if (source == ValueSource::own) return gui::colors::notable;
    return source == ValueSource::inherited ? gui::colors::text : gui::colors::faint;
}

std::string source_hint(const FieldValue& value) {
    if (value.mixed)
        return "It differs among those selected, and the first one's is shown. A change sets it in all.";
    if (value.source == ValueSource::own) return "Set here";
    return value.source == ValueSource::inherited ? "Inherited from " + value.from : "The game's default";
}

void source_legend() {
    gui::text("set here", source_color(ValueSource::own));
    ImGui::SameLine(0, 14);
    gui::text("inherited", source_color(ValueSource::inherited));
    ImGui::SameLine(0, 14);
    gui::text("default", source_color(ValueSource::initial));
}

/// It shows an arrow that turns back.
bool reset_button() {
    const bool pressed = Form::row_button("##reset", "Reset to the inherited or default value");
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 size = ImGui::GetItemRectSize();
    const ImVec2 at{low.x + size.x / 2, low.y + size.y / 2 + 1};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PathArcTo(at, 5, -1.6F, 3, 12);
    list.PathStroke(gui::colors::notable, 0, 1.5F);
    list.AddTriangleFilled({at.x - 5, at.y - 5}, {at.x, at.y - 8.5F}, {at.x, at.y - 1.5F},
                           gui::colors::notable);
    return pressed;
}

std::string field_title(const FieldValue& value) {
    return value.path.empty() ? value.type->name : to_text(Path{value.path.back()});
}

Path joined_path(Path owner, const Path& rest) {
    owner.insert(owner.end(), rest.begin(), rest.end());
    return owner;
}

std::string shown_title(const FieldValue& value) { return (value.mixed ? "~ " : "") + field_title(value); }

bool is_number_field(const FieldValue& value) {
    const FieldKind kind = value.type->kind;
    return kind == FieldKind::integer || kind == FieldKind::decimal || kind == FieldKind::floating ||
           kind == FieldKind::angle;
}

bool has_members(const FieldValue& value) {
    return value.type->kind == FieldKind::record || value.type->kind == FieldKind::array;
}

/// A vector, whose numbers share one row.
bool is_vector_field(const FieldValue& value) {
    return !value.members.empty() && value.members.size() <= 3 &&
           std::ranges::all_of(value.members, [](const FieldValue& member) {
               return is_number_field(member) && member.type->name.size() == 1;
           });
}

NumberRange range_of(const FieldType& type) {
    constexpr double exact_in_a_double = 9e15;
    NumberRange range{.whole = type.kind == FieldKind::integer};
    if (type.kind != FieldKind::decimal && type.kind != FieldKind::floating)
        range.speed = range.whole ? 0.25F : 1;
    if (type.least < type.most || type.least != 0) {
        range.least = std::max(type.least, -exact_in_a_double);
        range.most = std::min(type.most, exact_in_a_double);
    }
    return range;
}

Datum datum_of(double number, FieldKind kind) {
    if (kind == FieldKind::integer) return Datum::integer(static_cast<std::int64_t>(number));
    if (kind != FieldKind::floating) return Datum::number(Fixed::from_float(number));
    return {Datum::Form::number, loading::shortest_decimal(fmt::format("{}", number))};
}

bool names_a_look(const FieldValue& value) {
    return std::ranges::any_of(value.path, [](const Step& step) {
        const auto* key = std::get_if<std::string>(&step);
        return key != nullptr && (key->ends_with("look") || key->ends_with("looks"));
    });
}

std::vector<std::string> after_none(std::vector<std::string> offers) {
    offers.insert(offers.begin(), std::string());
    return offers;
}

}  // namespace

void FieldRows::change(const std::function<void(FieldEditor&, const Path&)>& command,
                       std::uint64_t gesture) const {
    FieldEditor editor(context.document, context.vocabulary);
    context.attempt([&] {
        if (edit) {
            edit([&](const Path& own) { command(editor, own); }, gesture);
        } else {
            command(editor, owner);
        }
    });
}

std::optional<Datum> FieldRows::named_input(const FieldValue& value) const {
    const std::string& now = value.value.text;
    std::optional<std::string> given;
    if (value.type->kind == FieldKind::choice) {
        given = Form::choice("##value", now, [&] { return value.type->choices; });
    } else if (value.type->kind == FieldKind::resource) {
        given = Form::choice("##value", now, [&] { return after_none(list_resources(context.document)); });
    } else if (value.type->kind == FieldKind::tag) {
        given = form.text("##value", now, [&] { return after_none(entities.names()); });
    } else {
        given =
            form.text("##value", now, names_a_look(value) ? Offers([&] { return context.looks; }) : Offers());
    }
    return given ? std::optional(Datum::string(*given)) : std::nullopt;
}

void FieldRows::input(const FieldValue& value) const {
    std::optional<Datum> given;
    std::uint64_t gesture = 0;
    ImGui::PushStyleColor(ImGuiCol_Text, source_color(value.source));
    if (is_number_field(value)) {
        const NumberRange range = range_of(*value.type);
        if (const auto number = form.number("##value", number_in(value.value), range)) {
            given = datum_of(*number, value.type->kind);
            gesture = form.gesture();
        }
    } else if (value.type->kind == FieldKind::boolean) {
        bool on = value.value.text == "true";
        if (ImGui::Checkbox("##value", &on)) given = Datum::boolean(on);
    } else {
        given = named_input(value);
    }
    ImGui::PopStyleColor();
    if (given)
        change([&](FieldEditor& editor, const Path& own) { editor.set(own, value, *given, gesture); },
               gesture);
}

void FieldRows::folder(const FieldValue& value) const {
    ImGui::AlignTextToFramePadding();
    const bool open =
        ImGui::TreeNodeEx("##folder", ImGuiTreeNodeFlags_NoTreePushOnOpen |
                                          ImGuiTreeNodeFlags_SpanAvailWidth | gui::tree_node_allows_overlap);
    ImGui::SameLine(0, 12);
    gui::text(shown_title(value), source_color(value.source));
    if (value.source == ValueSource::own && reset_button())
        change([&](FieldEditor& editor, const Path& own) { editor.reset(own, value); });
    if (!open) return;
    ImGui::Indent(10);
    for (const FieldValue& member : value.members) field(member);
    ImGui::Unindent(10);
}

void FieldRows::field(const FieldValue& value) const {
    if (has_members(value) && value.members.empty()) return;
    const Path path = joined_path(owner, value.path);
    push_name(field_title(value));
    if (has_members(value) && !is_vector_field(value)) {
        folder(value);
    } else {
        Form::label(shown_title(value),
                    has_problem(context, path) ? gui::colors::bad : source_color(value.source),
                    source_hint(value));
        const float width = shared_width(std::max<std::size_t>(value.members.size(), 1));
        if (value.members.empty()) input(value);
        for (const FieldValue& member : value.members) {
            if (&member != &value.members.front()) ImGui::SameLine(0, 3);
            push_name(field_title(member));
            ImGui::SetNextItemWidth(width);
            input(member);
            ImGui::PopID();
        }
        if (value.source == ValueSource::own && reset_button())
            change([&](FieldEditor& editor, const Path& own) { editor.reset(own, value); });
    }
    form.problems(context, path);
    ImGui::PopID();
}

void FieldRows::section(const FieldValue& value, bool removable) const {
    const std::string& name = value.type->name;
    const bool own = context.document.find(owner / name) != nullptr;
    push_name(name);
    ImGui::SetNextItemOpen(own || !removable, ImGuiCond_Once);
    ImGui::PushStyleColor(ImGuiCol_Header, gui::colors::raised);
    const bool open = ImGui::CollapsingHeader(
        "##section", gui::tree_node_allows_overlap | (value.members.empty() ? ImGuiTreeNodeFlags_Leaf : 0));
    ImGui::PopStyleColor();
    ImGui::SameLine(0, 16);
    gui::text(name, own ? gui::colors::notable : gui::colors::text);
    if (removable && Form::row_button("×", "Remove this element"))
        change([&](FieldEditor& editor, const Path& path) { editor.remove_element(path, name); });
    ImGui::PushID("fields");
    if (open) {
        for (const FieldValue& member : value.members) field(member);
    }
    ImGui::PopID();
    form.problems(context, owner / name);
    ImGui::PopID();
}

void FieldRows::settings() const {
    const auto values = FieldEditor(context.document, context.vocabulary).values(owner);
    if (!values.empty()) source_legend();
    for (const FieldValue& value : values) section(value, false);
}

void FieldRows::add_element_menu(const std::vector<FieldValue>& present) const {
    if (gui::button("Add element", "Give it more logic, physics or visuals", false, -1))
        ImGui::OpenPopup("##add");
    if (!ImGui::BeginPopup("##add")) return;
    for (const auto& [group, title] : element_group_titles) {
        ImGui::BeginGroup();
        gui::text(title, gui::colors::accent);
        int count = 0;
        for (const ElementType& element : context.vocabulary.elements) {
            if (element.group != group) continue;
            if (++count > 16) {
                count = 1;
                ImGui::EndGroup();
                ImGui::SameLine();
                ImGui::BeginGroup();
                ImGui::NewLine();
            }
            const std::string& name = element.fields.name;
            const bool has = std::ranges::any_of(
                present, [&](const FieldValue& value) { return value.type->name == name; });
            if (ImGui::Selectable(name.c_str(), false, has ? ImGuiSelectableFlags_Disabled : 0, {115, 0}))
                change([&](FieldEditor& editor, const Path& own) {
                    if (!editor.has_element(own, name)) editor.add_element(own, name);
                });
        }
        ImGui::EndGroup();
        ImGui::SameLine();
    }
    ImGui::EndPopup();
}

void FieldRows::elements() const {
    elements(FieldEditor(context.document, context.vocabulary).values(owner));
}

void FieldRows::elements(const std::vector<FieldValue>& values) const {
    add_element_menu(values);
    source_legend();
    for (const auto& [group, title] : element_group_titles) {
        bool first = true;
        for (const ElementType& element : context.vocabulary.elements) {
            const auto value = std::ranges::find_if(
                values, [&](const FieldValue& each) { return each.type->name == element.fields.name; });
            if (element.group != group || value == values.end()) continue;
            if (std::exchange(first, false)) gui::heading(title);
            section(*value, true);
        }
    }
}

}  // namespace lockstep::editor
