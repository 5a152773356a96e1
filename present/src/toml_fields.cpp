#include "toml_fields.hpp"

#include <algorithm>
#include <sstream>

#include <glm/gtc/quaternion.hpp>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/suggest.hpp>

namespace lockstep::present {
namespace {

float toml_number(const toml::node& node, float least, float most) {
    const std::optional<double> number = node.is_number() ? node.value<double>() : std::nullopt;
    if (number && static_cast<float>(*number) >= least && *number <= most) return static_cast<float>(*number);
    std::ostringstream range;
    range << "expected a number from " << least << " to " << most;
    fail_at(node.source(), range.str());
}

}  // namespace

void fail_at(const toml::source_region& place, const std::string& cause) {
    throw Error((place.path ? *place.path : "looks") + ":" + std::to_string(place.begin.line) + ":" +
                std::to_string(place.begin.column) + ": " + cause);
}

std::string toml_text(const toml::node& node) {
    if (!node.is_string()) fail_at(node.source(), "expected text in quotes");
    return node.as_string()->get();
}

glm::vec3 toml_vector(const toml::node& node) {
    const toml::array* array = node.as_array();
    if (array == nullptr || array->size() != 3)
        fail_at(node.source(), "expected three numbers, as [x, y, z]");
    glm::vec3 vector;
    for (int axis = 0; axis < 3; ++axis) vector[axis] = toml_number((*array)[axis], -1e4F, 1e4F);
    return vector;
}

glm::quat toml_turn(const toml::node& node) { return {glm::radians(toml_vector(node))}; }

Color toml_color(const toml::node& node, const Palette& palette) {
    std::string text = toml_text(node);
    if (!text.starts_with('#')) {
        if (palette.contains(text)) return palette.at(text);
        std::vector<std::string> names;
        for (const auto& entry : palette) names.push_back(entry.first);
        fail_at(node.source(),
                "'" + text + "' is neither #rrggbb nor one of the look's colors; " + suggest(text, names));
    }
    if (text.size() == 7) text += "ff";
    if (text.size() != 9 || text.find_first_not_of("0123456789abcdefABCDEF", 1) != std::string::npos) {
        fail_at(node.source(), "expected a color as #rrggbb or #rrggbbaa");
    }
    const unsigned long bits = std::stoul(text.substr(1), nullptr, 16);
    return Color(bits >> 24, bits >> 16 & 255, bits >> 8 & 255, bits & 255) / 255.0F;
}

std::uint32_t toml_choice(const toml::node& node, const std::vector<std::string>& choices,
                          const std::string& what) {
    const std::string text = toml_text(node);
    const auto found = std::ranges::find(choices, text);
    if (found == choices.end())
        fail_at(node.source(), "there is no " + what + " '" + text + "'; " + suggest(text, choices));
    return static_cast<std::uint32_t>(found - choices.begin());
}

TomlFields::TomlFields(const toml::node& table) : table_(table.as_table()) {
    if (table_ == nullptr) fail_at(table.source(), "expected a table");
}

const toml::node* TomlFields::find(const std::string& key) {
    asked_.push_back(key);
    return table_->get(key);
}

std::vector<const toml::node*> TomlFields::items(const std::string& key) {
    std::vector<const toml::node*> nodes;
    const toml::node* node = find(key);
    if (node == nullptr) return nodes;
    if (!node->is_array()) fail_at(node->source(), "expected an array");
    for (const toml::node& item : *node->as_array()) nodes.push_back(&item);
    return nodes;
}

std::map<std::string, const toml::node*> TomlFields::entries(const std::string& key) {
    std::map<std::string, const toml::node*> nodes;
    const toml::node* node = find(key);
    if (node == nullptr) return nodes;
    for (const auto& [name, value] : *TomlFields(*node).table_) nodes.emplace(name.str(), &value);
    return nodes;
}

void TomlFields::read(const std::string& key, bool& value) {
    const toml::node* node = find(key);
    if (node == nullptr) return;
    if (!node->is_boolean()) fail_at(node->source(), "expected true or false");
    value = node->as_boolean()->get();
}

void TomlFields::read(const std::string& key, std::string& value) {
    if (const toml::node* node = find(key)) value = toml_text(*node);
}

void TomlFields::read(const std::string& key, Name& value) {
    if (const toml::node* node = find(key)) value = Name(toml_text(*node));
}

void TomlFields::read(const std::string& key, std::vector<Name>& values) {
    for (const toml::node* item : items(key)) values.emplace_back(toml_text(*item));
}

void TomlFields::read(const std::string& key, float& value, float least, float most) {
    if (const toml::node* node = find(key)) value = toml_number(*node, least, most);
}

void TomlFields::read(const std::string& key, glm::vec3& value) {
    if (const toml::node* node = find(key)) value = toml_vector(*node);
}

void TomlFields::read(const std::string& key, Color& value, const Palette& palette) {
    if (const toml::node* node = find(key)) value = toml_color(*node, palette);
}

void TomlFields::read_place(Transform& value) {
    read("at", value.position);
    if (const toml::node* node = find("turn")) value.rotation = toml_turn(*node);
}

void TomlFields::finish() const {
    for (const auto& [key, value] : *table_) {
        const std::string name(key.str());
        if (std::ranges::count(asked_, name) == 0)
            fail_at(key.source(), "unknown key '" + name + "'; " + suggest(name, asked_));
    }
}

}  // namespace lockstep::present
