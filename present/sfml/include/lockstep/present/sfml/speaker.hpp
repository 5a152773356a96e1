#pragma once

#include <cstddef>
#include <memory>

#include <lockstep/present/looks.hpp>

namespace lockstep::present {

/// Plays the sounds of some looks from their places. With no sound device it does nothing, quietly.
class Speaker {
public:
    /// Past this many sounds at once, the faintest gives way.
    static constexpr std::size_t most_voices = 24;

    /// Throws `Error` if there is a device and a sound's file cannot be decoded.
    explicit Speaker(const Looks& looks);
    Speaker(Speaker&&) noexcept;
    Speaker& operator=(Speaker&&) noexcept;
    ~Speaker();

    bool has_device() const { return parts_ != nullptr; }
    /// Puts the listener over `point`, with +x to the right, for the sounds that start from now on.
    void listen_from(glm::vec3 point);
    /// Fits `StageOptions::on_sound`. An unknown sound is silent.
    void play(Name sound, glm::vec3 position, float volume = 1);
    /// The sounds that have not yet ended.
    std::size_t playing() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace lockstep::present
