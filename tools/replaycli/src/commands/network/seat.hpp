#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "commands/network/pilot.hpp"
#include "commands/network/screen.hpp"

namespace lockstep::cli {

/// The longest that a loop with no window waits for a packet.
inline constexpr net::Time packet_wait = std::chrono::milliseconds(2);

net::Time network_time(const Context& context);

/// This machine's side of a network match: where its input comes from, and where scenes and news go.
class Seat {
public:
    /// `lobby` is what a window says until the match starts. Throws `Error` if one is wanted and impossible.
    Seat(const Context& context, std::string lobby);
    Seat(const Seat&) = delete;
    Seat& operator=(const Seat&) = delete;

    /// Reads the input file and opens the window, if that is not done yet. Without it, `welcome` does.
    void prepare(const Game& game);
    /// Sets the callbacks for input, scenes and desyncs. The seat must outlive the match.
    void attach(net::MatchOptions& options);
    void welcome(const net::Client& client);
    /// Draws a frame, or else calls `wait`. Returns false if the user wants to go.
    bool frame(net::Match& match, const net::ClientStatus& status,
               const std::function<void(net::Time)>& wait);

    const std::vector<std::uint32_t>& slots() const { return slots_; }
    std::optional<std::uint32_t> slot() const {
        return slots_.empty() ? std::nullopt : std::optional(slots_[0]);
    }
    /// Anyone's.
    std::uint32_t desyncs() const { return desyncs_; }
    /// Known after `welcome`.
    const std::optional<ReplayHeader>& header() const { return header_; }

private:
    void open(const Game& game);
    void announce(const net::Desync& desync);

    const Context& context_;
    bool headless_;
    std::optional<Pilot> pilot_;
    std::unique_ptr<Screen> screen_;
    Notices notices_;
    net::Time desync_shown_until_{};
    std::optional<ReplayHeader> header_;
    std::vector<std::uint32_t> slots_;
    std::uint32_t desyncs_ = 0;
};

}  // namespace lockstep::cli
