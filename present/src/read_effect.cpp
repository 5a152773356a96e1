#include "looks_reading.hpp"

namespace lockstep::present {
namespace {

Particles read_particles(const Node& table) {
    TomlFields fields(table);
    Particles particles;
    auto count = static_cast<float>(particles.count);
    fields.read("count", count, 1, 1000);
    particles.count = static_cast<std::uint32_t>(count);
    fields.read("seconds", particles.seconds, 0.01F, 600);
    fields.read("speed", particles.speed);
    fields.read("push", particles.push);
    fields.read("gravity", particles.gravity, -1000, 1000);
    fields.read("size", particles.size);
    particles.end_size = particles.size;
    fields.read("end_size", particles.end_size);
    fields.read("color", particles.color);
    particles.end_color = particles.color * Color(1, 1, 1, 0);
    fields.read("end_color", particles.end_color);
    fields.read("glow", particles.glow);
    fields.finish();
    return particles;
}

void read_flash(TomlFields& effect, const std::string& key, std::optional<Flash>& flash) {
    const Node* table = effect.find(key);
    if (table == nullptr) return;
    TomlFields fields(*table);
    if (!flash) flash.emplace();
    fields.read("size", flash->size);
    fields.read("seconds", flash->seconds, 0.01F, 600);
    fields.read("color", flash->color);
    fields.finish();
}

}  // namespace

Effect read_effect(const Section& effects, const std::string& name, const Section& sounds) {
    constexpr std::size_t most_kinds = 16;
    Effect effect;
    for (const Node* table : lineage(effects, name)) {
        TomlFields fields(*table);
        fields.find("base");
        fields.read("bone", effect.bone);
        fields.read("scale", effect.scale);
        fields.read("offset", effect.offset);
        for (const Node& particles : fields.items("particles")) {
            if (effect.particles.size() == most_kinds)
                particles.place.fail("an effect has at most 16 kinds of particles");
            effect.particles.push_back(read_particles(particles));
        }
        read_flash(fields, "light", effect.light);
        read_flash(fields, "decal", effect.decal);
        read_flash(fields, "beam", effect.beam);
        if (const Node* sound = fields.find("sound")) {
            toml_choice(*sound, names_in(sounds), "sound");
            effect.sound = Name(read_text(*sound));
        }
        fields.read("volume", effect.volume, 0, 1);
        fields.read("shake", effect.shake);
        fields.read("rumble", effect.rumble, 0, 1);
        fields.read("reach", effect.reach, 0.01F);
        fields.finish();
    }
    return effect;
}

}  // namespace lockstep::present
