#include "support/crash_note.hpp"

#include <array>
#include <charconv>
#include <utility>

#include <lockstep/platform/signals.hpp>
#include <lockstep/replay/wording.hpp>

namespace lockstep::cli {
namespace {

/// While it lives, this thread is inside a game.
class CrashNote {
public:
    CrashNote(const std::string& subject, Tick tick)
        : subject_(subject), tick_(tick), outer_(std::exchange(current, this)) {}
    CrashNote(const CrashNote&) = delete;
    CrashNote& operator=(const CrashNote&) = delete;
    ~CrashNote() { current = outer_; }

    /// Safe in a signal handler.
    static void print(std::string_view program, bool breakpoint) {
        if (current == nullptr) return;
        const auto put = platform::print_last_words;
        std::array<char, 16> digits{};
        std::to_chars(digits.data(), digits.data() + digits.size(), current->tick_);
        put(program);
        put(": ");
        put(current->subject_);
        put(breakpoint ? ": the game reached a breakpoint at tick " : ": the game crashed at tick ");
        put(digits.data());
        put(breakpoint ? ", with no debugger; run this under 'gdb -ex run --args'\n" : "\n");
    }

private:
    static inline thread_local const CrashNote* current = nullptr;

    const std::string& subject_;
    Tick tick_;
    const CrashNote* outer_;
};

class NotedSimulation final : public Simulation {
public:
    NotedSimulation(std::unique_ptr<Simulation> inner, std::string subject,
                    std::shared_ptr<Executor> executor)
        : executor_(std::move(executor)), inner_(std::move(inner)), subject_(std::move(subject)) {
        if (executor_) inner_->set_executor(executor_.get());
    }

    Tick tick() const override { return inner_->tick(); }
    Abilities abilities() const override { return inner_->abilities(); }
    void step(const TickInput& input) override { noted(&Simulation::step, input); }
    Hash hash() const override { return noted(&Simulation::hash); }
    void think() override { noted(&Simulation::think); }
    void set_executor(Executor* executor) override { inner_->set_executor(executor); }
    Schema schema() const override { return noted(&Simulation::schema); }
    std::uint64_t schema_revision() const override { return noted(&Simulation::schema_revision); }
    Snapshot constants() const override { return noted(&Simulation::constants); }
    void save(Bytes& out) const override { noted(&Simulation::save, out); }
    void restore(ByteView state) override { noted(&Simulation::restore, state); }
    void migrate(const Value& state) override { noted(&Simulation::migrate, state); }
    void validate() const override { noted(&Simulation::validate); }
    void scene(Scene& out) const override { noted(&Simulation::scene, out); }
    void picture(std::uint32_t player, Image& out) const override {
        noted(&Simulation::picture, player, out);
    }
    void probe(Random& random) const override { noted(&Simulation::probe, random); }
    Violations violations() const override { return noted(&Simulation::violations); }
    std::vector<RuleEvent> events() const override { return noted(&Simulation::events); }
    void trace(const TickInput& input, const TraceOptions& options, const TraceReport& report) override {
        noted(&Simulation::trace, input, options, report);
    }
    void bot(std::uint32_t player, Random& random, TickInput& input) const override {
        noted(&Simulation::bot, player, random, input);
    }

private:
    template <class Function, class... Values>
    std::invoke_result_t<Function, Simulation&, Values&...> noted(Function function,
                                                                  Values&... values) const {
        const CrashNote note(subject_, inner_->tick());
        return (*inner_.*function)(values...);
    }

    std::shared_ptr<Executor> executor_;
    std::unique_ptr<Simulation> inner_;
    std::string subject_;
};

std::string crashing_program;

}  // namespace

Game with_crash_note(Game game, const std::string& subject, std::shared_ptr<Executor> executor) {
    game.create = [create = std::move(game.create), text = printable(subject),
                   lent = std::move(executor)](const Setup& setup) {
        const CrashNote note(text, 0);
        return std::make_unique<NotedSimulation>(create(setup), text, lent);
    };
    return game;
}

void print_crash_notes(const std::string& program) {
    crashing_program = printable(program);
    platform::on_crash([](bool breakpoint) { CrashNote::print(crashing_program, breakpoint); });
}

}  // namespace lockstep::cli
