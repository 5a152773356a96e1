#pragma once

#include <algorithm>
#include <functional>
#include <utility>

#include <lockstep/serve/inspection.hpp>
#include <lockstep/sim/base/witness.hpp>

namespace lockstep::detail {

/// Holds a step between two of its systems, and keeps track of what scripts do on the way.
class Pauser final : public Witness {
public:
    /// Within `pause`, the state is fit to save. Its result is the next `systems`.
    Pauser(std::uint32_t systems, std::function<std::uint32_t(Pauser&)> pause)
        : systems_(systems), pause_(std::move(pause)) {}

    /// What has happened since the last call.
    protocol::Pause take_news() { return std::exchange(news_, {}); }

    void system_begins(std::string_view /*name*/, CallSite /*site*/) override {
        ++ended_;
        while (ended_ >= systems_) {
            const Witness deaf;
            systems_ = pause_(*this);
        }
    }

    bool follows_scripts() const override { return true; }

    void script_at(std::string_view file, std::uint32_t line) override {
        place_ = {line, place_.clock + 1};
        file.copy(place_.file.data(), place_.file.size() - 1);
        news_.script_place = reinterpret_cast<std::uintptr_t>(&place_);
    }

    void script_stored(std::string_view key, std::string_view text) override {
        constexpr std::size_t most_writes = 100'000;
        if (news_.script_writes.size() < most_writes)
            news_.script_writes.push_back(
                {std::string(key), std::string(text), place_.file.data(), place_.line, place_.clock});
    }

private:
    /// It pauses once this many have ended.
    std::uint32_t systems_;
    std::uint32_t ended_ = 0;
    std::function<std::uint32_t(Pauser&)> pause_;
    protocol::ScriptPlace place_;
    protocol::Pause news_;
};

}  // namespace lockstep::detail
