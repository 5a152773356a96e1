#include "link.hpp"

#include <algorithm>
#include <cstdio>
#include <thread>

#include <fmt/format.h>

namespace lockstep::detail {
namespace {

constexpr std::size_t most_banner_bytes = 1U << 20;

/// Passes on what came before the greeting, without control characters, since it may not be text at all.
void show_banner(ByteView banner) {
    std::string text(banner.begin(), banner.end());
    std::erase_if(text, [](unsigned char c) { return (c < ' ' && c != '\n' && c != '\t') || c == 127; });
    if (!text.empty() && text.back() != '\n') text += '\n';
    std::fputs(text.c_str(), stderr);
}

std::string early_changes(const Surroundings& surroundings) {
    return std::string(surroundings.other_date ? "date " : "") +
           (surroundings.reversed_directories ? "directories" : "");
}

}  // namespace

Link::Link(const std::string& command, RemoteOptions options)
    : options_(std::move(options)),
      child_(command,
             options_.debugger ? platform::Process::Wiring::debugger : platform::Process::Wiring::piped,
             early_changes(options_.disturbance.surroundings)) {
    std::string_view hint = "; it should run a program whose main calls lockstep::serve";
    try {
        skip_to_greeting();
        hint = "";
        read_description();
    } catch (const Error& error) {
        throw Error(fmt::format("the command '{}' serves no game: {}{}", command, error.what(), hint));
    }
}

Link::~Link() {
    if (!idle()) child_.stop({});
}

void Link::skip_to_greeting() {
    const Clock::time_point start = Clock::now();
    const std::string_view greeting = protocol::greeting;
    for (;;) {
        const ByteView bytes = inbox_.unread();
        const auto banner = static_cast<std::size_t>(
            std::search(bytes.begin(), bytes.end(), greeting.begin(), greeting.end()) - bytes.begin());
        if (banner > most_banner_bytes) fail("it printed more than 1 MiB and no greeting");
        if (bytes.size() - banner >= greeting.size() + sizeof protocol::version) {
            show_banner(bytes.first(banner));
            inbox_.skip(banner + greeting.size());
            return;
        }
        try {
            take_more(true, start);
        } catch (const LinkFailure&) {
            show_banner(inbox_.unread().first(std::min<std::size_t>(banner, 4096)));
            throw;
        }
    }
}

void Link::read_description() {
    const auto version = load_little<std::uint32_t>(inbox_.unread().data());
    inbox_.skip(sizeof version);
    if (version != protocol::version)
        fail(fmt::format("it speaks protocol version {}, and this tool version {}", version,
                         protocol::version));
    const protocol::Frame reply = receive(true);
    if (reply.kind != protocol::Message::done) fail_on_nonsense("no description follows the greeting");
    protocol::read_payload(reply.payload, info_);
    // Refuses the controls, tick rate and player counts that no game may have.
    complete_setup(info_, {.players = info_.min_players});
    send(protocol::Message::details);
    // A server that has nothing to add need not know the request.
    if (const protocol::Frame details = receive(true); details.kind == protocol::Message::done) {
        std::apply([&](auto&... parts) { protocol::read_payload(details.payload, parts...); },
                   protocol::details_of(info_));
    }
    send(protocol::Message::commands);
    if (const protocol::Frame commands = receive(true); commands.kind == protocol::Message::done) {
        protocol::read_payload(commands.payload, info_.commands);
        check_commands(info_.commands);
    }
}

void Link::flush() {
    sent_ += child_.write(ByteView(outbox_).subspan(sent_));
    if (sent_ < unsent_bytes()) return;
    outbox_.erase(outbox_.begin(), outbox_.begin() + static_cast<std::ptrdiff_t>(sent_));
    sent_ = 0;
}

protocol::Frame Link::receive(bool starting) {
    using protocol::Message;
    if (failure_) throw LinkFailure(*failure_);
    for (std::optional<Clock::time_point> since;; take_more(starting, *since)) {
        if (const ByteView bytes = inbox_.unread(); !bytes.empty()) {
            const auto kind = static_cast<Message>(bytes[0]);
            if (kind < Message::done || kind > (clones.empty() ? Message::system : Message::clone_ended))
                fail_on_nonsense(fmt::format("there is no reply of kind {}", bytes[0]));
        }
        try {
            if (const std::optional<protocol::Frame> reply = inbox_.next()) {
                if (reply->kind != Message::system) --owed_;
                if (reply->kind == Message::clone_ended) clones.pop_back();
                return *reply;
            }
        } catch (const Error& error) {
            fail_on_nonsense(error.what());
        }
        if (!since) since = Clock::now();
    }
}

/// Writes while it waits to read, so that neither side can be stuck on a full pipe.
void Link::take_more(bool starting, Clock::time_point since) {
    constexpr std::uint32_t long_queue = 48;
    const auto timeout = starting ? options_.start_timeout.value_or(options_.timeout) : options_.timeout;
    flush();
    // Waking a reader, or vying with one for the pipe, costs the child more than a quick tick does, so a
    // batch of replies is left to gather.
    if (owed_ >= long_queue)
        std::this_thread::sleep_for(std::chrono::microseconds(std::min(owed_ * 2, 1000U)));
    for (;; flush()) {
        child_.wait(unsent_bytes() > 0, std::chrono::milliseconds(50));
        check_interrupt();
        if (take_waiting_bytes()) return;
        // A process that it left behind may be holding the pipe open.
        if (child_.has_exited()) {
            if (take_waiting_bytes()) return;
            fail_on_end();
        }
        if (!clones.empty() && Clock::now() - since < 2 * clones.back().patience) {
            if (Clock::now() - since >= clones.back().patience) platform::kill_clone(clones.back().process);
        } else if (!options_.debugger && timeout.count() > 0 && Clock::now() - since >= timeout) {
            fail(fmt::format("it hung: no answer came within the timeout of {} s",
                             std::chrono::duration<double>(timeout).count()),
                 /*hung=*/true);
        }
    }
}

bool Link::take_waiting_bytes() {
    const std::optional<std::size_t> count = child_.read(buffer_);
    if (!count) fail_on_end();
    if (*count > 0) inbox_.add(ByteView(buffer_).first(*count));
    return *count > 0;
}

void Link::fail_on_end() {
    const std::optional<platform::Process::Ending> ending = child_.stop(std::chrono::seconds(2));
    if (!ending) fail("it closed its output");
    fail(ending->text, /*hung=*/false, ending->signal);
}

void Link::fail_on_nonsense(const std::string& detail) { fail("it broke the protocol: " + detail); }

void Link::abandon(const std::string& cause) {
    child_.stop({});
    clones.clear();
    if (!failure_) failure_.emplace(cause, false, std::string());
}

void Link::fail(const std::string& cause, bool hung, const std::string& signal) {
    child_.stop({});
    throw LinkFailure(failure_.emplace(cause, hung, signal));
}

}  // namespace lockstep::detail
