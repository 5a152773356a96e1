#include <algorithm>
#include <cmath>

#include <SFML/Audio/InputSoundFile.hpp>

#include <lockstep/present/sfml/mixer.hpp>
#include <lockstep/present/sfml/speaker.hpp>

#include "hearing.hpp"

namespace lockstep::present {
namespace {

/// One channel at `Sound::sample_rate`.
std::vector<std::int16_t> decoded_sound(const std::string& bytes) {
    sf::InputSoundFile file;
    if (!file.openFromMemory(bytes.data(), bytes.size()) || file.getChannelCount() == 0 ||
        file.getSampleRate() == 0)
        refuse_sound_file(bytes.size());
    const std::size_t channels = file.getChannelCount();
    std::vector<float> mono;
    std::vector<std::int16_t> block(4096 * channels);
    while (true) {
        const auto count = file.read(block.data(), block.size());
        if (count == 0) break;
        const std::size_t first = mono.size();
        mono.resize(first + static_cast<std::size_t>(count) / channels);
        for (std::size_t i = 0; i < (mono.size() - first) * channels; ++i)
            mono[first + i / channels] += static_cast<float>(block[i]) / static_cast<float>(channels);
    }
    const double pace = static_cast<double>(file.getSampleRate()) / Sound::sample_rate;
    std::vector<std::int16_t> samples(
        mono.empty() ? 0 : static_cast<std::size_t>(static_cast<double>(mono.size() - 1) / pace));
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const double at = static_cast<double>(i) * pace;
        const auto before = static_cast<std::size_t>(at);
        samples[i] = static_cast<std::int16_t>(
            std::lerp(mono[before], mono[before + 1], static_cast<float>(at - std::floor(at))));
    }
    return samples;
}

}  // namespace

Mixer::Mixer(const Looks& looks) : voices_(Speaker::most_voices) {
    for (const auto& [name, sound] : looks.sounds)
        sounds_[name] = sound.file.empty() ? sound.samples : decoded_sound(sound.file);
}

void Mixer::play(Name sound, glm::vec3 position, float volume) {
    const auto found = sounds_.find(sound);
    const auto [offset, loudness] = Hearing(listener_, position, volume);
    const auto claim = [](const Voice& voice) { return voice.samples.empty() ? 0 : voice.loudness; };
    Voice& voice = *std::ranges::min_element(voices_, {}, claim);
    if (found == sounds_.end() || !(claim(voice) <= loudness)) return;
    // The two sides share the power, so that a sound is as loud wherever it is panned.
    const float to_the_right = (offset.x / glm::length(offset) + 1) / 2;
    voice = {found->second, loudness, loudness * std::sqrt(1 - to_the_right),
             loudness * std::sqrt(to_the_right)};
}

std::span<const std::int16_t> Mixer::mix(std::size_t count) {
    sum_.assign(2 * count, 0);
    for (Voice& voice : voices_) {
        const std::size_t played = std::min(count, voice.samples.size());
        for (std::size_t i = 0; i < played; ++i) {
            sum_[2 * i] += static_cast<float>(voice.samples[i]) * voice.left;
            sum_[2 * i + 1] += static_cast<float>(voice.samples[i]) * voice.right;
        }
        voice.samples = voice.samples.subspan(played);
    }
    out_.resize(sum_.size());
    // tanh leaves quiet passages as they are, and rounds off the peaks of a battle where clipping would
    // crackle.
    constexpr float loudest = 32767;
    std::ranges::transform(sum_, out_.begin(), [](float sample) {
        return static_cast<std::int16_t>(std::tanh(sample / loudest) * loudest);
    });
    return out_;
}

}  // namespace lockstep::present
