#include <algorithm>

#include <lockstep/editor/datum.hpp>
#include <lockstep/sim/math/text.hpp>

namespace lockstep::editor {

Datum Datum::string(std::string text) { return {Form::string, std::move(text)}; }
Datum Datum::boolean(bool value) { return {Form::boolean, value ? "true" : "false"}; }
Datum Datum::integer(std::int64_t value) { return {Form::number, std::to_string(value)}; }
Datum Datum::number(Fixed value) { return {Form::number, to_string(value)}; }
Datum Datum::point(Vec2 value) { return array({number(value.x), number(value.y)}); }
Datum Datum::array(std::vector<Datum> items) { return {.form = Form::array, .items = std::move(items)}; }

const Datum* Datum::find(std::string_view wanted) const {
    if (form != Form::table) return nullptr;
    const auto found = std::ranges::find(items, wanted, &Datum::key);
    return found == items.end() ? nullptr : &*found;
}

Datum& Datum::set(std::string name, Datum value) {
    const auto found = std::ranges::find(items, name, &Datum::key);
    value.key = std::move(name);
    (found != items.end() ? *found : items.emplace_back()) = std::move(value);
    return *this;
}

Path operator/(Path path, Step step) {
    path.push_back(std::move(step));
    return path;
}

bool starts_with(const Path& path, const Path& prefix) {
    return path.size() >= prefix.size() && std::equal(prefix.begin(), prefix.end(), path.begin());
}

std::string to_text(const Path& path) {
    std::string text;
    for (const Step& step : path) {
        if (const auto* key = std::get_if<std::string>(&step)) {
            text += (text.empty() ? "" : ".") + *key;
        } else {
            text += '[' + std::to_string(std::get<std::size_t>(step)) + ']';
        }
    }
    return text;
}

}  // namespace lockstep::editor
