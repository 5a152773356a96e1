#pragma once

#include <map>
#include <string>
#include <vector>

// Some bad documents break the parser's assertions just before it reports them.
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>

#include <lockstep/present/transform.hpp>
#include <lockstep/sim/base/name.hpp>

namespace lockstep::present {

/// Throws an `Error` that starts with the file, line and column.
[[noreturn]] void fail_at(const toml::source_region& place, const std::string& cause);

/// Colours by name.
using Palette = std::map<std::string, Color>;

/// Reads the keys of one table. A key that is absent leaves its target as it is.
class TomlFields {
public:
    explicit TomlFields(const toml::node& table);

    const toml::node* find(const std::string& key);
    /// The items of an array, or none.
    std::vector<const toml::node*> items(const std::string& key);
    /// The entries of a table, or none.
    std::map<std::string, const toml::node*> entries(const std::string& key);

    void read(const std::string& key, bool& value);
    void read(const std::string& key, std::string& value);
    void read(const std::string& key, Name& value);
    void read(const std::string& key, std::vector<Name>& values);
    void read(const std::string& key, float& value, float least = 0, float most = 1e4F);
    void read(const std::string& key, glm::vec3& value);
    void read(const std::string& key, Color& value, const Palette& palette = {});
    /// `at` in metres, and `turn` in degrees about x, then y, then z.
    void read_place(Transform& value);

    /// Throws for a key that nothing asked for.
    void finish() const;

private:
    const toml::table* table_;
    std::vector<std::string> asked_;
};

std::string toml_text(const toml::node& node);
glm::vec3 toml_vector(const toml::node& node);
glm::quat toml_turn(const toml::node& node);
Color toml_color(const toml::node& node, const Palette& palette);
/// The position of the node's text among `choices`.
std::uint32_t toml_choice(const toml::node& node, const std::vector<std::string>& choices,
                          const std::string& what);

}  // namespace lockstep::present
