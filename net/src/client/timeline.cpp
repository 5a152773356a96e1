#include "client/timeline.hpp"

#include <algorithm>
#include <utility>

#include <lockstep/replay/limits.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::net::detail {

Timeline::Timeline(const Welcome& welcome, const ClientOptions& options)
    : codec_(welcome.header.setup.players, welcome.header.controls),
      simulates_(options.simulates),
      first_(welcome.streams_from),
      start_(welcome.start_from),
      played_(start_),
      reported_(start_),
      unsettled_(start_),
      opens_(!options.resume_after) {
    if (first_ > start_ || first_ > options.resume_after.value_or(first_) ||
        start_ > lockstep::limits::last_tick)
        throw Error("its ticks start too late");
    if (options.predicts) previews_.emplace(welcome.header, first_);
    if (options.resume_after) next_confirmed_ = *options.resume_after + 1;
}

void Timeline::add_frame(ByteView changes) {
    if (received() % key_frame_ticks == 0) codec_.reset();
    if (previews_) codec_.accept(previews_->expected_frame());
    frames_.push_back(codec_.decode(changes));
    if (previews_) previews_->add_frame(frames_.back());
}

PreviewReceiver& Timeline::previews() {
    if (!previews_) throw Error("it sent a preview that nobody asked for");
    return *previews_;
}

Tick Timeline::first_unknown(const std::vector<std::uint32_t>& own) const {
    Tick first = lockstep::limits::last_tick;
    for (std::uint32_t slot = 0; slot < codec_.last().players(); ++slot) {
        if (std::ranges::count(own, slot) == 0 && (received() == 0 || codec_.last().present(slot)))
            first = std::min(first, std::max(received(), previews_ ? previews_->end(slot) : 0));
    }
    return first;
}

void Timeline::add_hashes(const std::vector<Hash>& hashes) {
    agreed_.insert(agreed_.end(), hashes.begin(), hashes.end());
}

void Timeline::start(Tick tick) {
    if (tick < first_ || tick > lockstep::limits::last_tick)
        throw Error("its state is of a tick that is out of reach");
    if (started_ && reported_ == start_)
        throw Error("it sent a second state before it had a hash of the first");
    started_ = true;
    start_ = played_ = reported_ = unsettled_ = tick;
    own_.clear();
    diverged_ = false;
    if (!next_confirmed_) next_confirmed_ = tick;
}

const TickInput* Timeline::play() {
    return started_ && played_ < received() ? &frames_[played_++ - first_] : nullptr;
}

void Timeline::report(Hash hash) {
    LOCKSTEP_ASSERT(simulates_ && started_ && reported_ <= played_,
                    "there is no state whose hash is yet to be reported");
    ++reported_;
    if (!diverged_) own_.push_back(hash);
}

void Timeline::settle() {
    while (!own_.empty() && unsettled_ < agreed_end()) {
        diverged_ = own_.front() != agreed_[unsettled_ - first_];
        if (diverged_) return own_.clear();
        own_.pop_front();
        ++unsettled_;
    }
}

void Timeline::confirm(std::vector<ClientEvent>& events, bool all) {
    settle();
    const Tick reached = simulates_ && !all ? reported_ : agreed_end();
    const Tick end = std::min({reached, agreed_end(), received() + 1});
    for (; next_confirmed_ && *next_confirmed_ < end; ++*next_confirmed_) {
        const Tick tick = *next_confirmed_;
        Confirmed confirmed{tick, agreed_[tick - first_], {}, tick >= start_ && tick < unsettled_};
        if (!std::exchange(opens_, false)) confirmed.input = frames_[tick - 1 - first_];
        events.emplace_back(std::move(confirmed));
    }
    forget();
}

void Timeline::forget() {
    // A restore may go back as far as the first tick that is not known to be right.
    const Tick needed = std::min({played_, unsettled(), next_confirmed_.value_or(start_)});
    for (; first_ + 1 < needed && !frames_.empty() && !agreed_.empty(); ++first_) {
        frames_.pop_front();
        agreed_.pop_front();
    }
}

}  // namespace lockstep::net::detail
