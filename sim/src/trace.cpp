#include <utility>

#include <lockstep/sim/base/witness.hpp>
#include <lockstep/sim/simulation.hpp>

#include "base/debug_break.hpp"

namespace lockstep {
namespace {

SourcePlace place_of(CallSite site) { return {site.file, site.line, site.column}; }

class StepWitness final : public detail::Witness {
public:
    StepWitness(const Simulation& simulation, const TraceOptions& options, const TraceReport& report,
                bool draws)
        : simulation_(simulation), options_(options), report_(report), draws_(draws) {
        if (simulation.abilities().fields) names_ = simulation.schema().names;
        begin("step", {});
    }

    bool watches_draws() const override { return draws_; }

    void system_begins(std::string_view name, CallSite site) override {
        end(name);
        begin(name, site);
    }

    void drew(Name stream, Entity entity, std::int64_t result, CallSite site) override {
        if (!draws_ || system_.draws.size() == TracedSystem::most_draws) return;
        std::string text(names_.text(stream));
        if (text.empty()) text = std::to_string(stream.id()).insert(0, 1, '#');
        system_.draws.push_back({std::move(text), entity, result, place_of(site)});
    }

    void named(Label label) override { names_.add(label); }

    void end(std::string_view next) {
        system_.next = next;
        system_.hash = simulation_.hash();
        if (options_.states && simulation_.abilities().fields) system_.state = simulation_.snapshot();
        // Whatever the report does is no part of this step.
        const Witness deaf;
        report_(std::exchange(system_, {}));
    }

private:
    void begin(std::string_view name, CallSite site) {
        system_.name = name;
        system_.place = place_of(site);
        if (name == options_.break_before) detail::debug_break();
    }

    const Simulation& simulation_;
    const TraceOptions& options_;
    const TraceReport& report_;
    bool draws_;
    NameTable names_;
    TracedSystem system_;
};

}  // namespace

void Simulation::trace(const TickInput& input, const TraceOptions& options, const TraceReport& report) {
    // A host that wants the chunks on its threads even now says so with a witness of its own.
    const detail::Witness* host = detail::Witness::current();
    StepWitness witness(*this, options, report, host == nullptr || host->watches_draws());
    step(input);
    witness.end({});
}

}  // namespace lockstep
