#pragma once

#include <lockstep/platform/cloning.hpp>
#include <lockstep/platform/process.hpp>
#include <lockstep/replay/remote.hpp>
#include <lockstep/serve/protocol.hpp>

namespace lockstep::detail {

/// The link is broken, and the child is gone. The message is a `ChildFailure`'s cause.
class LinkFailure : public Error {
public:
    LinkFailure(const std::string& cause, bool hung, std::string signal)
        : Error(ErrorCode::game_failed, cause), hung_(hung), signal_(std::move(signal)) {}

    bool hung() const { return hung_; }
    const std::string& signal() const { return signal_; }

private:
    bool hung_;
    std::string signal_;
};

/// Frames to and from one game's process.
class Link {
public:
    /// Starts the command and takes its description. Throws `Error` if it is no game.
    Link(const std::string& command, RemoteOptions options);
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;
    ~Link();

    const GameInfo& info() const { return info_; }
    /// Whether it works, and owes no reply.
    bool idle() const { return !failure_ && owed_ == 0; }
    std::size_t unsent_bytes() const { return outbox_.size() - sent_; }

    /// Queues a request, which leaves on `flush` or while `receive` waits.
    template <class... Parts>
    void send(protocol::Message kind, const Parts&... parts) {
        if (failure_) throw LinkFailure(*failure_);
        protocol::append_frame(outbox_, kind, parts...);
        ++owed_;
    }

    /// Writes what the pipe takes now.
    void flush();
    /// The next reply, which lasts until the next call. Throws `LinkFailure` if none comes in time.
    protocol::Frame receive(bool starting = false);

    /// While there are clones, the last of them answers. One that takes too long is ended, and not the child.
    struct Clone {
        platform::ProcessId process;
        std::chrono::seconds patience;
    };
    std::vector<Clone> clones;

    void check_interrupt() const {
        if (options_.check_interrupt) options_.check_interrupt();
    }

    /// Ends the child, and throws `LinkFailure`.
    [[noreturn]] void fail(const std::string& cause, bool hung = false, const std::string& signal = {});
    [[noreturn]] void fail_on_nonsense(const std::string& detail);
    /// Ends the child, and leaves the `LinkFailure` for the next request.
    void abandon(const std::string& cause);

private:
    using Clock = std::chrono::steady_clock;

    void skip_to_greeting();
    void read_description();
    void take_more(bool starting, Clock::time_point since);
    bool take_waiting_bytes();
    [[noreturn]] void fail_on_end();

    RemoteOptions options_;
    platform::Process child_;
    GameInfo info_;
    Bytes outbox_;
    std::size_t sent_ = 0;
    Bytes buffer_ = Bytes(65536);
    protocol::Inbox inbox_;
    std::uint32_t owed_ = 1;
    std::optional<LinkFailure> failure_;
};

}  // namespace lockstep::detail
