#include <chrono>

#include <lockstep/serve/timing.hpp>
#include <lockstep/sim/base/witness.hpp>

namespace lockstep {
namespace {

class SystemTimer final : public detail::Witness {
public:
    SystemTimer(const ProfileClock& clock, std::vector<TimedSystem>& systems)
        : clock_(clock), systems_(systems) {
        name_next("step");
        since_ = clock_();
    }

    bool watches_draws() const override { return false; }

    void system_begins(std::string_view name, CallSite /*site*/) override {
        lap();
        name_next(name);
    }

    /// Ends the last system, and returns the time.
    Nanoseconds finish() {
        lap();
        systems_.resize(count_);
        return since_;
    }

private:
    void name_next(std::string_view name) {
        if (count_ == systems_.size()) systems_.emplace_back();
        systems_[count_++].name = name;
    }

    void lap() {
        const Nanoseconds now = clock_();
        systems_[count_ - 1].time = now - since_;
        since_ = now;
    }

    const ProfileClock& clock_;
    std::vector<TimedSystem>& systems_;
    std::size_t count_ = 0;
    Nanoseconds since_ = 0;
};

}  // namespace

Nanoseconds steady_nanoseconds() {
    const auto now = std::chrono::steady_clock::now().time_since_epoch();
    return static_cast<Nanoseconds>(std::chrono::duration_cast<std::chrono::nanoseconds>(now).count());
}

void time_step(Simulation& simulation, const TickInput& input, const ProfileClock& clock, TimedStep& out) {
    Nanoseconds stepped = 0;
    {
        SystemTimer timer(clock, out.systems);
        simulation.step(input);
        stepped = timer.finish();
    }
    out.hash = simulation.hash();
    out.hashing = clock() - stepped;
}

}  // namespace lockstep
