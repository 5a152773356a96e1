#include "lookup.hpp"

#include <algorithm>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/content/node.hpp>
#include <lockstep/sim/math/text.hpp>

namespace lockstep::editor::commands {
namespace {

Fixed coordinate_or(const Datum* written, std::size_t index, Fixed otherwise) {
    const Datum* named = child(written, std::string_view("xyzw").substr(index, 1));
    return number_or(named != nullptr ? named : child(written, index), otherwise);
}

}  // namespace

bool has_form(const Datum* datum, Datum::Form form) { return datum != nullptr && datum->form == form; }

const Datum* child(const Datum* table, std::string_view key) {
    const Datum* found = table != nullptr ? table->find(key) : nullptr;
    return found != nullptr && !found->erased ? found : nullptr;
}

const Datum* child(const Datum* array, std::size_t index) {
    if (!has_form(array, Datum::Form::array) || index >= array->items.size()) return nullptr;
    return array->items[index].erased ? nullptr : &array->items[index];
}

std::string text_in(const Datum* table, std::string_view key) {
    const Datum* found = child(table, key);
    return has_form(found, Datum::Form::string) ? found->text : std::string();
}

std::vector<std::size_t> table_indices(const Datum* array) {
    std::vector<std::size_t> indices;
    for (std::size_t index = 0; array != nullptr && index < array->items.size(); ++index) {
        if (has_form(child(array, index), Datum::Form::table)) indices.push_back(index);
    }
    return indices;
}

Fixed number_or(const Datum* number, Fixed otherwise) {
    return has_form(number, Datum::Form::number) ? parse_fixed(number->text).value_or(otherwise) : otherwise;
}

Vec3 point_over(const Datum* written, Vec3 point) {
    return {coordinate_or(written, 0, point.x), coordinate_or(written, 1, point.y),
            coordinate_or(written, 2, point.z)};
}

Quat rotation_over(const Datum* written, Quat rotation) {
    if (has_form(written, Datum::Form::number))
        return Quat::from_heading(parse_degrees(written->text).value_or(Angle()));
    const Vec3 axis = point_over(written, {rotation.x, rotation.y, rotation.z});
    const Quat result{axis.x, axis.y, axis.z, coordinate_or(written, 3, rotation.w)};
    return std::max({abs(result.x), abs(result.y), abs(result.z), abs(result.w)}) > 1 ? normalized(result)
                                                                                      : result;
}

Datum degrees_datum(Angle angle) { return {Datum::Form::number, to_string(angle)}; }

std::string list_of_kind(ItemKind kind) {
    if (kind == ItemKind::entity) return "place";
    return kind == ItemKind::wall ? "walls" : "spawn_points";
}

std::vector<std::string> ancestry(const Document& document, const std::string& kind,
                                  const std::string& name) {
    std::vector<std::string> names;
    for (std::string next = name; std::ranges::count(names, next) == 0;) {
        const Datum* table = document.find({kind, next});
        if (!has_form(table, Datum::Form::table)) break;
        names.push_back(next);
        next = text_in(table, "base");
    }
    return names;
}

Path list_source(const Document& document, const std::string& level, const std::string& list) {
    for (const std::string& name : ancestry(document, "level", level)) {
        if (Path path{"level", name, list}; document.find(path) != nullptr) return path;
    }
    return {"level", level, list};
}

Path copy_list(Document& document, const std::string& level, const std::string& list) {
    require_defined(document, "level", level);
    const Path source = list_source(document, level, list);
    const Datum* items = document.find(source);
    if (items != nullptr && items->form != Datum::Form::array)
        throw Error(to_text(source) + " is not an array; correct it first");
    Path own{"level", level, list};
    if (items != nullptr && source != own) document.set(own, *items);
    return own;
}

void require_defined(const Document& document, const std::string& kind, const std::string& name) {
    if (!has_form(document.find({kind, name}), Datum::Form::table))
        throw Error("there is no " + kind + ' ' + loading::quote(name));
}

void require_usable_name(const std::string& name) {
    if (name.empty()) throw Error("a name cannot be empty");
    if (std::ranges::any_of(name, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }))
        throw Error("a name cannot hold control characters");
}

}  // namespace lockstep::editor::commands
