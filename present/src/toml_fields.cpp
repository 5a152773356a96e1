#include "toml_fields.hpp"

#include <algorithm>
#include <locale>
#include <sstream>

#include <glm/gtc/quaternion.hpp>

#include <lockstep/sim/base/suggest.hpp>

namespace lockstep::present {
namespace {

float toml_number(const Node& node, float least, float most) {
    std::istringstream text(node.text);
    text.imbue(std::locale::classic());
    float number = 0;
    if (node.is(Node::Form::number) && text >> number && number >= least && number <= most) return number;
    std::ostringstream range;
    range << "a number from " << least << " to " << most;
    node.refuse(name_of(node), range.str());
}

}  // namespace

glm::vec3 toml_vector(const Node& node) {
    if (!node.is(Node::Form::array) || node.items.size() != 3)
        node.refuse(name_of(node), "three numbers, as [x, y, z]");
    glm::vec3 vector;
    for (int axis = 0; axis < 3; ++axis) vector[axis] = toml_number(node.items[axis], -1e4F, 1e4F);
    return vector;
}

glm::quat toml_turn(const Node& node) { return {glm::radians(toml_vector(node))}; }

Color toml_color(const Node& node, const Palette& palette) {
    std::string text = read_text(node);
    if (!text.starts_with('#')) {
        if (palette.contains(text)) return palette.at(text);
        std::vector<std::string> names;
        for (const auto& entry : palette) names.push_back(entry.first);
        node.place.fail("'" + text + "' is neither #rrggbb nor one of the look's colors; " +
                        suggest(text, names));
    }
    if (text.size() == 7) text += "ff";
    if (text.size() != 9 || text.find_first_not_of("0123456789abcdefABCDEF", 1) != std::string::npos) {
        node.refuse(name_of(node), "a color as #rrggbb or #rrggbbaa");
    }
    const unsigned long bits = std::stoul(text.substr(1), nullptr, 16);
    return Color(bits >> 24, bits >> 16 & 255, bits >> 8 & 255, bits & 255) / 255.0F;
}

std::uint32_t toml_choice(const Node& node, const std::vector<std::string>& choices,
                          const std::string& what) {
    const std::string& text = read_text(node);
    const auto found = std::ranges::find(choices, text);
    if (found == choices.end())
        node.place.fail("there is no " + what + " '" + text + "'; " + suggest(text, choices));
    return static_cast<std::uint32_t>(found - choices.begin());
}

std::string toml_file(const Node& node, const ContentFiles& files) {
    std::vector<std::string> paths;
    for (const auto& entry : files) paths.push_back(entry.first);
    return paths[toml_choice(node, paths, "file")];
}

TomlFields::TomlFields(const Node& table) : table_(&table.expect(Node::Form::table, name_of(table))) {}

const Node* TomlFields::find(const std::string& key) {
    asked_.push_back(key);
    return table_->find(key);
}

std::span<const Node> TomlFields::items(const std::string& key) {
    const Node* node = find(key);
    if (node == nullptr) return {};
    return node->expect(Node::Form::array, key).items;
}

std::span<const Node> TomlFields::entries(const std::string& key) {
    const Node* node = find(key);
    if (node == nullptr) return {};
    return node->expect(Node::Form::table, key).items;
}

void TomlFields::read(const std::string& key, bool& value) {
    if (const Node* node = find(key)) value = read_flag(*node);
}

void TomlFields::read(const std::string& key, std::string& value) {
    if (const Node* node = find(key)) value = read_text(*node);
}

void TomlFields::read(const std::string& key, Name& value) {
    if (const Node* node = find(key)) value = Name(read_text(*node));
}

void TomlFields::read(const std::string& key, std::vector<Name>& values) {
    for (const Node& item : items(key)) values.emplace_back(read_text(item));
}

void TomlFields::read(const std::string& key, float& value, float least, float most) {
    if (const Node* node = find(key)) value = toml_number(*node, least, most);
}

void TomlFields::read(const std::string& key, glm::vec3& value) {
    if (const Node* node = find(key)) value = toml_vector(*node);
}

void TomlFields::read(const std::string& key, Color& value, const Palette& palette) {
    if (const Node* node = find(key)) value = toml_color(*node, palette);
}

void TomlFields::read_place(Transform& value) {
    read("at", value.position);
    if (const Node* node = find("turn")) value.rotation = toml_turn(*node);
}

void TomlFields::finish() const {
    for (const Node& item : table_->items) {
        if (std::ranges::count(asked_, item.key) == 0)
            item.key_place.fail("unknown key '" + item.key + "'; " + suggest(item.key, asked_));
    }
}

}  // namespace lockstep::present
