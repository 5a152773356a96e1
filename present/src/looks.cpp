#include <algorithm>
#include <list>

#include <lockstep/sim/content/toml.hpp>

#include "looks_reading.hpp"

namespace lockstep::present {
namespace {

void gather_section(TomlFields& file, const std::string& key, Section& section) {
    for (const Node& table : file.entries(key)) {
        const auto [earlier, added] = section.emplace(table.key, &table);
        if (!added) {
            table.place.fail("the " + key + " '" + table.key + "' is also in " +
                             std::string(earlier->second->place.source) +
                             "; define it once, or give a file of that name in its place");
        }
    }
}

std::map<Name, Sound> read_sounds(const Section& section, const ContentFiles& files) {
    constexpr std::size_t most_bytes = std::size_t{64} << 20;
    std::map<Name, Sound> sounds;
    std::size_t bytes = 0;
    for (const auto& [name, table] : section) {
        Sound sound = read_sound(*table, files);
        bytes += sound.file.size() + sound.samples.size() * sizeof(std::int16_t);
        if (bytes > most_bytes) table->place.fail("all sounds together have at most 64 MiB");
        sounds.emplace(name, std::move(sound));
    }
    return sounds;
}

}  // namespace

std::vector<std::string> names_in(const Section& section) {
    std::vector<std::string> names;
    for (const auto& entry : section) names.push_back(entry.first);
    return names;
}

std::vector<const Node*> lineage(const Section& section, const std::string& name) {
    constexpr std::size_t most_bases = 32;
    std::vector<const Node*> tables{section.at(name)};
    while (const Node* base = TomlFields(*tables.front()).find("base")) {
        toml_choice(*base, names_in(section), "base");
        const Node* table = section.at(read_text(*base));
        if (std::ranges::count(tables, table) != 0) base->place.fail("'" + name + "' inherits from itself");
        if (tables.size() > most_bases) base->place.fail("a chain of `base` is at most 32 long");
        tables.insert(tables.begin(), table);
    }
    return tables;
}

Looks read_looks(const ContentFiles& files) {
    Looks result;
    std::list<Node> documents;
    ArtLibrary art(files);
    Section looks;
    Section effects;
    Section sounds;
    for (const auto& [path, text] : files) {
        if (!loading::is_toml(path)) continue;
        TomlFields file(documents.emplace_back(loading::read_toml({path, 1, 1}, text)));
        if (const Node* texture = file.find("ground_texture")) {
            result.ground_texture = art.texture(*texture);
            result.ground = Color(1);
        }
        file.read("ground_metres", result.ground_metres, 0.01F);
        file.read("ground", result.ground);
        file.read("sky", result.sky);
        gather_section(file, "look", looks);
        gather_section(file, "effect", effects);
        gather_section(file, "sound", sounds);
        file.finish();
    }
    result.sounds = read_sounds(sounds, files);
    for (const auto& [name, table] : effects)
        result.effects.emplace(name, read_effect(effects, name, sounds));
    for (const auto& [name, table] : looks) result.looks.emplace(name, read_look(looks, name, effects, art));
    return result;
}

}  // namespace lockstep::present
