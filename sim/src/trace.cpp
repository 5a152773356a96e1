#include <utility>

#include <lockstep/sim/base/witness.hpp>
#include <lockstep/sim/simulation.hpp>

#include "base/debug_break.hpp"

namespace lockstep {
namespace {

SourcePlace place_of(CallSite site) { return {site.file, site.line, site.column}; }

class StepWitness final : public detail::Witness {
public:
    StepWitness(const Simulation& simulation, const TraceOptions& options, const TraceReport& report)
        : simulation_(simulation), options_(options), report_(report) {
        if (simulation.abilities().fields) names_ = simulation.schema().names;
        begin("step", {});
    }

    void system_begins(std::string_view name, CallSite site) override {
        end(name);
        begin(name, site);
    }

    void drew(Name stream, Entity entity, std::int64_t result, CallSite site) override {
        if (system_.draws.size() == TracedSystem::most_draws) return;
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
    NameTable names_;
    TracedSystem system_;
};

}  // namespace

void Simulation::trace(const TickInput& input, const TraceOptions& options, const TraceReport& report) {
    StepWitness witness(*this, options, report);
    step(input);
    witness.end({});
}

}  // namespace lockstep
