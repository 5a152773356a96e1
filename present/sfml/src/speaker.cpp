#include <algorithm>
#include <deque>
#include <map>
#include <sstream>

#include <SFML/Audio/Sound.hpp>
#include <SFML/Audio/SoundBuffer.hpp>
#include <SFML/System/Err.hpp>

#include <lockstep/present/sfml/speaker.hpp>
#include <lockstep/present/sfml/versions.hpp>
#include <lockstep/sim/base/error.hpp>

#include "hearing.hpp"

namespace lockstep::present {
namespace {

/// Takes what SFML complains of while it lives.
class SfmlComplaints {
public:
    SfmlComplaints() = default;
    SfmlComplaints(const SfmlComplaints&) = delete;
    SfmlComplaints& operator=(const SfmlComplaints&) = delete;
    ~SfmlComplaints() { sf::err().rdbuf(sfml_stream_); }

    bool any() const { return !text_.str().empty(); }

private:
    std::stringbuf text_;
    std::streambuf* sfml_stream_ = sf::err().rdbuf(&text_);
};

}  // namespace

void refuse_sound_file(std::size_t bytes) {
    throw Error("a sound file of the looks, of " + std::to_string(bytes) +
                " bytes, cannot be decoded; use WAV, Ogg Vorbis or FLAC");
}

struct Speaker::Parts {
    struct Voice {
        explicit Voice(const sf::SoundBuffer& first) : sound(first) {}

        sf::Sound sound;
        float loudness = 0;

        bool busy() const { return sound.getStatus() == sf::Sound::Status::Playing; }
    };

    std::map<Name, sf::SoundBuffer> buffers;
    sf::SoundBuffer silence;
    std::deque<Voice> voices;
    glm::vec3 listener{0};
};

Speaker::Speaker(const Looks& looks) {
    const SfmlComplaints complaints;
    // SFML opens the device for the first voice.
    auto parts = std::make_unique<Parts>();
    while (parts->voices.size() < most_voices) parts->voices.emplace_back(parts->silence);
    if (!has_sound_device(complaints.any())) return;
    for (const auto& [name, sound] : looks.sounds) {
        if (sound.file.empty()) {
            load_mono(parts->buffers[name], sound.samples, Sound::sample_rate);
        } else if (!parts->buffers[name].loadFromMemory(sound.file.data(), sound.file.size())) {
            refuse_sound_file(sound.file.size());
        }
    }
    parts_ = std::move(parts);
}

Speaker::Speaker(Speaker&&) noexcept = default;
Speaker& Speaker::operator=(Speaker&&) noexcept = default;
Speaker::~Speaker() = default;

void Speaker::listen_from(glm::vec3 point) {
    if (parts_) parts_->listener = point;
}

void Speaker::play(Name sound, glm::vec3 position, float volume) {
    if (!parts_) return;
    const auto buffer = parts_->buffers.find(sound);
    if (buffer == parts_->buffers.end()) return;
    const auto [offset, loudness] = Hearing(parts_->listener, position, volume);
    // Voice stealing: it takes a free voice, or else the quietest, unless that is louder than the new sound.
    const auto claim = [](const Parts::Voice& voice) { return voice.busy() ? voice.loudness : 0; };
    Parts::Voice& voice = *std::ranges::min_element(parts_->voices, {}, claim);
    if (claim(voice) > loudness) return;
    voice.loudness = loudness;
    voice.sound.setBuffer(buffer->second);
    voice.sound.setRelativeToListener(true);
    voice.sound.setAttenuation(0);
    voice.sound.setPosition({offset.x, offset.y, offset.z});
    voice.sound.setVolume(loudness * 100);
    voice.sound.play();
}

std::size_t Speaker::playing() const {
    return parts_ ? static_cast<std::size_t>(std::ranges::count_if(parts_->voices, &Parts::Voice::busy)) : 0;
}

}  // namespace lockstep::present
