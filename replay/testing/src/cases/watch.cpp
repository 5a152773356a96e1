#include "cases/watch.hpp"

#include <algorithm>

#include <lockstep/sim/base/error.hpp>

#include "cases/condition.hpp"
#include "cases/wording.hpp"

namespace lockstep::cases {

Watch::Watch(const Expectation& expectation, const std::vector<std::string>& game_events)
    : expectation_(expectation), claim_(expectation, game_events) {
    if (!expectation.event.empty() && expectation.when == When::at && !expectation.to)
        expectation_.when = When::by;
}

void Watch::start(Moment& moment) {
    started_ = true;
    claim_.check(moment);
    const Tick now = moment.tick();
    for (const std::optional<Tick>& tick : {expectation_.from, expectation_.to}) {
        if (tick && *tick < now)
            throw Error("the match has no tick " + std::to_string(*tick) + "; it starts at tick " +
                        std::to_string(now));
    }
    // No step leads to the first tick, so `always` cannot ask for an event on it.
    const Tick earliest = now + (!expectation_.event.empty() && expectation_.when == When::always ? 1 : 0);
    first_ =
        expectation_.when == When::at ? expectation_.to : std::max(expectation_.from.value_or(now), earliest);
}

std::optional<std::string> Watch::observe(Moment& moment) {
    if (!started_) start(moment);
    claim_.search(moment);
    if (settled_ || !first_) return std::nullopt;
    if (moment.tick() + 1 == *first_) claim_.prepare(moment);
    if (moment.tick() < *first_) return std::nullopt;
    Reading reading = claim_.read(moment);
    if (expectation_.when == When::always && !reading.fit && !reading.misfit &&
        claim_.subject_is_gone(moment))
        reading.misfit = selector_text(expectation_.entities) + " is gone";
    std::optional<std::string> failure = weigh(reading);
    return !settled_ && moment.tick() == expectation_.to ? close_span() : failure;
}

std::optional<std::string> Watch::finish(Moment& moment) {
    for (const std::optional<Tick>& tick : {expectation_.from, expectation_.to}) {
        if (tick && *tick > moment.tick())
            throw Error("the match has no tick " + std::to_string(*tick) + "; it ends at tick " +
                        std::to_string(moment.tick()));
    }
    claim_.expect_found(moment);
    std::optional<std::string> failure;
    if (!settled_ && !first_) failure = weigh(claim_.read(moment));
    if (!settled_) failure = close_span();
    const bool needs_subject =
        expectation_.when == When::always ||
        (expectation_.when == When::never && !(expectation_.field.empty() && expectation_.state.empty()));
    if (needs_subject && !had_subject_)
        throw Error("this checks nothing: what it names is not there on any tick of its span");
    return failure;
}

std::optional<std::string> Watch::weigh(const Reading& reading) {
    if (expectation_.when == When::never) {
        had_subject_ |= reading.has_value;
        return reading.fit ? settle(reading.fit) : std::nullopt;
    }
    if (expectation_.when == When::always) {
        had_subject_ |= reading.fit || reading.misfit;
        return reading.misfit ? settle(reading.misfit) : std::nullopt;
    }
    if (!expectation_.event.empty() && !expectation_.count.empty()) {
        events_ += reading.events;
        last_misfit_ = "the count is " + std::to_string(events_);
        return count_exceeds(events_, expectation_.count) ? settle(last_misfit_) : std::nullopt;
    }
    if (reading.fit && !reading.misfit) return settle(std::nullopt);
    last_misfit_ = reading.misfit.value_or("there is nothing that it picks");
    return std::nullopt;
}

std::optional<std::string> Watch::close_span() {
    const bool counted =
        !expectation_.event.empty() && !expectation_.count.empty() && count_fits(events_, expectation_.count);
    if (counted || expectation_.when == When::always || expectation_.when == When::never)
        return settle(std::nullopt);
    return settle(last_misfit_);
}

std::optional<std::string> Watch::settle(std::optional<std::string> failure) {
    settled_ = true;
    return failure;
}

}  // namespace lockstep::cases
