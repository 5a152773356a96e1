#include <array>
#include <cmath>
#include <cstring>

#include <gtest/gtest.h>

#include <lockstep/present/sfml/speaker.hpp>
#include <lockstep/present/sfml/versions.hpp>

#include "support/display.hpp"

namespace lockstep::present {
namespace {

Looks looks_with_beep(std::size_t samples) {
    Looks looks;
    for (std::size_t i = 0; i < samples; ++i)
        looks.sounds["beep"].samples.push_back(i % 100 < 50 ? 9000 : -9000);
    return looks;
}

/// Runs `use` on a device that writes stereo into the WAV file `capture`, or with no device if that is empty.
/// SFML 2 plays through OpenAL, and SFML 3 through ALSA. They read their settings once, so each use gets a
/// process. It passes if that says nothing.
template <class Use>
void expect_quiet_success(const std::string& capture, Use use) {
    const test::TempDir folder;
    test::write_file(folder / "openal",
                     "[general]\nchannels=stereo\nsample-type=int16\n[wave]\nfile=" + capture + "\n");
    test::write_file(
        folder / "alsa",
        capture.empty()
            ? ""
            : "pcm.default { type plug; hint.description file; slave { format S16_LE; channels 2; "
              "pcm { type file; format wav; file \"" +
                  capture + "\"; slave.pcm.type null } } }");
    const auto in_child = [&] {
        setenv("ALSOFT_DRIVERS", "wave", 1);
        setenv("ALSOFT_CONF", (folder / "openal").c_str(), 1);
        setenv("ALSA_CONFIG_PATH", (folder / "alsa").c_str(), 1);
        setenv("PULSE_SERVER", "none", 1);
        _exit(use() ? 0 : 1);
    };
    EXPECT_EXIT(in_child(), testing::ExitedWithCode(0), testing::Eq(std::string()));
}

/// The energy in the left and right channels of a beep `x` metres east of the listener.
std::array<double, 2> captured_energy(float x) {
    const test::TempDir folder;
    expect_quiet_success(folder / "out.wav", [&] {
        Speaker speaker(looks_with_beep(4410));
        speaker.listen_from({100, 50, 0});
        speaker.play("beep", {100 + x, 50, 0});
        return speaker.has_device() && test::eventually([&] { return speaker.playing() == 0; });
    });
    const std::string wav = test::read_file(folder / "out.wav");
    std::array<double, 2> energy{};
    for (std::size_t at = wav.find("data") + 8, channel = 0; at + 1 < wav.size(); at += 2, channel ^= 1) {
        std::int16_t sample = 0;
        std::memcpy(&sample, &wav[at], sizeof sample);
        energy[channel] += std::pow(sample, 2);
    }
    return energy;
}

TEST(Speaker, ASoundIsLouderOnItsSideAndFainterFarAway) {
    const auto west = captured_energy(-10);
    const auto east = captured_energy(10);
    EXPECT_GT(west[0], west[1] * 2);
    EXPECT_GT(east[1], east[0] * 2);
    EXPECT_GT(east[1], captured_energy(60)[1] * 4);
}

TEST(Speaker, VoicesAreBounded) {
    expect_quiet_success("/dev/null", [] {
        Speaker speaker(looks_with_beep(std::size_t{Sound::sample_rate} * 60));
        speaker.play("unknown", {});
        if (speaker.playing() != 0) return false;
        for (int i = 0; i < 500; ++i) speaker.play("beep", {});
        return speaker.playing() == Speaker::most_voices;
    });
}

TEST(Speaker, WithNoDeviceItIsSilentAndSaysNothing) {
    expect_quiet_success("", [] {
        Speaker speaker(looks_with_beep(100));
        speaker.listen_from({});
        speaker.play("beep", {});
        return !speaker.has_device() && speaker.playing() == 0;
    });
}

}  // namespace
}  // namespace lockstep::present
