// Sounds are files, or are synthesised from a few layers of tone and noise.

#include <algorithm>
#include <cmath>
#include <numbers>

#include <lockstep/sim/random/random.hpp>

#include "looks_reading.hpp"

namespace lockstep::present {
namespace {

enum class Wave : std::uint8_t { sine, square, noise };

struct SoundLayer {
    Wave wave = Wave::sine;
    /// The pitch, or for noise the cut-off of a low-pass filter, at the start and at the end.
    float from_hz = 440, to_hz = 440;
    float delay = 0, seconds = 0.2F, volume = 0.5F;
};

SoundLayer read_layer(const Node& table) {
    TomlFields fields(table);
    SoundLayer layer;
    if (const Node* wave = fields.find("wave"))
        layer.wave = static_cast<Wave>(toml_choice(*wave, {"sine", "square", "noise"}, "wave"));
    fields.read("hz", layer.from_hz, 1, 20000);
    layer.to_hz = layer.from_hz;
    fields.read("end_hz", layer.to_hz, 1, 20000);
    fields.read("delay", layer.delay, 0, 10);
    fields.read("seconds", layer.seconds, 0.005F, 10);
    fields.read("volume", layer.volume, 0, 10);
    fields.finish();
    return layer;
}

void mix_layer(const SoundLayer& layer, std::vector<float>& mix) {
    constexpr float rate = Sound::sample_rate;
    constexpr float turn = 2 * std::numbers::pi_v<float>;
    constexpr float attack_samples = 64;
    const auto first = static_cast<std::size_t>(layer.delay * rate);
    const auto count = static_cast<std::size_t>(layer.seconds * rate);
    mix.resize(std::max(mix.size(), first + count));
    Random random(0, "noise");
    float phase = 0;
    float value = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const float life = static_cast<float>(i) / static_cast<float>(count);
        const float step = turn * layer.from_hz * std::pow(layer.to_hz / layer.from_hz, life) / rate;
        phase = std::fmod(phase + step, turn);
        if (layer.wave == Wave::noise)
            value += (to_float(random.fraction()) * 2 - 1 - value) * (1 - std::exp(-step));
        if (layer.wave == Wave::sine) value = std::sin(phase);
        if (layer.wave == Wave::square) value = phase < turn / 2 ? 1 : -1;
        const float fade = (1 - life) * (1 - life) * (1 - life);
        mix[first + i] +=
            value * layer.volume * fade * std::min(static_cast<float>(i) / attack_samples, 1.0F);
    }
}

}  // namespace

Sound read_sound(const Node& table, const ContentFiles& files) {
    constexpr std::size_t most_layers = 16;
    TomlFields fields(table);
    Sound sound;
    if (const Node* file = fields.find("file")) sound.file = files.at(toml_file(*file, files));
    const std::span<const Node> layers = fields.items("layers");
    fields.finish();
    if (layers.size() > most_layers || layers.empty() == sound.file.empty())
        table.place.fail("a sound needs either a file or 1 to 16 layers");
    std::vector<float> mix;
    for (const Node& layer : layers) mix_layer(read_layer(layer), mix);
    for (const float sample : mix)
        sound.samples.push_back(static_cast<std::int16_t>(std::tanh(sample) * 32767));
    return sound;
}

}  // namespace lockstep::present
