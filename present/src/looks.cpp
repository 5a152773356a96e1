#include <algorithm>
#include <list>

#include "looks_reading.hpp"

namespace lockstep::present {
namespace {

void gather_section(TomlFields& file, const std::string& key, Section& section) {
    for (const auto& [name, table] : file.entries(key)) {
        const auto [earlier, added] = section.emplace(name, table);
        if (!added)
            fail_at(table->source(),
                    "the " + key + " '" + name + "' is also in " + *earlier->second->source().path);
    }
}

}  // namespace

std::vector<std::string> names_in(const Section& section) {
    std::vector<std::string> names;
    for (const auto& entry : section) names.push_back(entry.first);
    return names;
}

std::vector<const toml::node*> lineage(const Section& section, const std::string& name) {
    std::vector<const toml::node*> tables{section.at(name)};
    while (const toml::node* base = TomlFields(*tables.front()).find("base")) {
        toml_choice(*base, names_in(section), "base");
        const toml::node* table = section.at(toml_text(*base));
        if (std::ranges::count(tables, table) != 0)
            fail_at(base->source(), "'" + name + "' inherits from itself");
        tables.insert(tables.begin(), table);
    }
    return tables;
}

Looks read_looks(const ContentFiles& files) {
    Looks result;
    std::list<toml::table> documents;
    Section looks;
    Section effects;
    Section sounds;
    for (const auto& [path, text] : files) {
        if (!path.ends_with(".toml")) continue;
        try {
            documents.push_back(toml::parse(std::string_view(text), std::string_view(path)));
        } catch (const toml::parse_error& error) {
            fail_at(error.source(), std::string(error.description()));
        }
        TomlFields file(documents.back());
        file.read("ground", result.ground);
        file.read("sky", result.sky);
        gather_section(file, "look", looks);
        gather_section(file, "effect", effects);
        gather_section(file, "sound", sounds);
        file.finish();
    }
    for (const auto& [name, table] : sounds) result.sounds.emplace(name, read_sound(*table, files));
    for (const auto& [name, table] : effects)
        result.effects.emplace(name, read_effect(effects, name, sounds));
    for (const auto& [name, table] : looks) result.looks.emplace(name, read_look(looks, name, effects));
    return result;
}

}  // namespace lockstep::present
