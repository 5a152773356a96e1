#pragma once

#include <memory>
#include <optional>

#include <lockstep/platform/cloning.hpp>
#include <lockstep/platform/served_streams.hpp>
#include <lockstep/serve/protocol.hpp>
#include <lockstep/serve/threading.hpp>
#include <lockstep/serve/timing.hpp>
#include <lockstep/sim/game.hpp>
#include <lockstep/sim/scene.hpp>

#include "disturber.hpp"

namespace lockstep::detail {

/// Answers a tool's requests. Each reply is written at once, so that a crash loses none.
class ServedSession {
public:
    /// Greets the tool.
    ServedSession(const Game& game, const platform::ServedStreams& channel);

    /// Returns when the tool hangs up. Throws `Error` if that is within a request.
    void serve();

private:
    /// Waits for the next request and answers it. False if the tool has hung up.
    bool answer_next();
    /// A bad request, or an exception from the game, becomes an error reply.
    void answer(const protocol::Frame& request);
    void dispatch(const protocol::Frame& request);
    void answer_plain(protocol::Message kind);
    void create(ByteView payload);
    void lend_threads(const Threading& threading);
    void step(ByteView payload);
    void trace(ByteView payload);
    void profile(ByteView payload);
    void load(const protocol::Frame& request);
    void picture(ByteView payload);
    void start_neighbour(ByteView payload);
    void admit(platform::ProcessId tool);
    void clone();
    void advance(ByteView payload);
    const TickInput& prepare_step();
    void bot(ByteView payload);
    Simulation& match() const;
    TickInput& checked_input();

    template <class... Parts>
    void send(protocol::Message kind, const Parts&... parts) {
        reply_.clear();
        protocol::append_frame(reply_, kind, parts...);
        channel_.write(reply_);
    }

    template <class... Parts>
    void done(const Parts&... parts) {
        send(protocol::Message::done, parts...);
    }

    const Game& game_;
    const platform::ServedStreams& channel_;
    protocol::Inbox inbox_;
    Bytes buffer_ = Bytes(65536);
    /// The tool, once it is admitted.
    platform::ProcessId tool_ = 0;
    bool is_clone_ = false;
    /// While a step is paused, `advance` leaves its number of systems here.
    bool paused_ = false;
    std::optional<std::uint32_t> go_on_to_;
    Disturber disturber_;
    std::unique_ptr<PlainThreads> threads_;
    bool traces_draws_ = true;
    std::unique_ptr<Simulation> simulation_;
    /// A second match, which takes each step just before the first. Only an audit asks for one.
    std::unique_ptr<Simulation> neighbour_;
    bool step_failed_ = false;
    /// The last restore failed, so only another is allowed.
    bool half_loaded_ = false;
    protocol::WireInput wire_;
    TickInput input_;
    Scene scene_;
    Image image_;
    TimedStep timed_;
    Bytes state_;
    Bytes reply_;
};

}  // namespace lockstep::detail
