#pragma once

#include <deque>
#include <optional>
#include <set>
#include <vector>

#include <lockstep/net/client.hpp>

#include "client/pacer.hpp"
#include "client/timeline.hpp"
#include "link/link.hpp"
#include "wire/input_codec.hpp"
#include "wire/messages.hpp"

namespace lockstep::net {

/// `core.cpp` has what the server says; `client.cpp` has what the caller does.
class Client::Core {
public:
    /// All that exists only once the server has said welcome.
    struct Session {
        Session(detail::Welcome greeting, const ClientOptions& options, const detail::Link& link);

        detail::Welcome welcome;
        detail::Timeline timeline;
        detail::Pacer pacer;
        detail::InputCodec codec;
        std::vector<Member> members;
        std::uint8_t starts = 0;
        /// The `StateWanted` events that have had no answer.
        std::set<std::uint32_t> owed_states;
        Tick evidence_from = 0;
        bool catching_up = false;
        /// The tick of the next input to send, once that is settled.
        std::optional<Tick> next_input;
        /// Those just before `next_input`.
        std::deque<TickInput> own_inputs;
        /// During a stall: when it next counts as one more tick.
        std::optional<Time> stall_counted_until;
        std::uint64_t stalled_ticks = 0;
    };

    Core(ClientOptions chosen, Time now);

    void receive(Time now, ByteView datagram);
    std::vector<ClientEvent> poll(Time now);
    /// Ends the connection from this side.
    void give_up(Ending why);
    /// Whether the caller may still play and send.
    bool live() const { return session && !ending && session->timeline.started(); }

    ClientOptions options;
    detail::Link link;
    std::optional<Session> session;
    std::optional<Ending> ending;
    /// The transport is gone, so nothing more is worth sending.
    bool deaf = false;
    bool closed = false;
    std::uint32_t wishes = 0;
    bool wished_pause = false;

private:
    void read_messages(std::vector<ClientEvent>& events);
    void handle(detail::Downward message, std::vector<ClientEvent>& events);
    void answer(const detail::Challenge& challenge);
    void take_roster(detail::Roster roster);
    void take_request(const StateWanted& wanted, std::vector<ClientEvent>& events);
    void take_schedule(const detail::Schedule& schedule);
    void take_start(detail::Start start, std::vector<ClientEvent>& events);
    void watch_for_stalls(Time now);
    void end_if_due(Time now);

    bool challenged_ = false;
    /// A message that has overtaken the welcome. Its lane is not read until that has come.
    std::vector<detail::Downward> held_;
    /// The server's last word, while the ticks before it are still to come.
    std::optional<detail::End> end_;
    std::optional<Time> ended_;
};

}  // namespace lockstep::net
