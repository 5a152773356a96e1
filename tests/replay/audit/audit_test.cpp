#include <lockstep/replay/audit/audit.hpp>
#include <lockstep/sim/base/witness.hpp>
#include <lockstep/sim/random/random.hpp>

#include "replay/walk_game.hpp"

namespace lockstep::test {
namespace {

enum class AuditFault {
    none,
    entropy,
    entropy_once,
    unlisted_member,
    passing_cache,
    latch_on_other_input,
    leftover,
    unwritten,
    address,
    locale,
    probe,
    save,
    think,
    throws,
    throws_on_restore,
    throws_in_last_probe,
    crashes_at_start,
};

/// What all stand-in processes of one test share.
struct AuditMachine {
    AuditFault fault = AuditFault::none;
    bool can_restore = true;
    std::uint32_t entropy = 0;
};

/// Stands in for a process: its options and its globals.
struct AuditProcess {
    RemoteOptions options;
    std::uint32_t longest_match = 0;
};

struct AuditState {
    Tick tick = 0;
    std::uint32_t score = 0;
    LOCKSTEP_FIELDS(tick, score)
};

/// Most faults reach `score` in the system `scoring`, on the step that leads to tick 23.
class AuditedSimulation final : public Simulation {
public:
    AuditedSimulation(AuditMachine& machine, std::shared_ptr<AuditProcess> process)
        : machine_(machine), process_(std::move(process)) {
        if (has(AuditFault::crashes_at_start)) throw ChildFailure(0, "it was killed");
    }
    ~AuditedSimulation() override {
        if (steps_ > 30) process_->longest_match = steps_;
    }

    Tick tick() const override { return state_.tick; }
    Hash hash() const override { return hash_of(state_); }
    Abilities abilities() const override {
        return {.fields = true, .restore = machine_.can_restore, .probe = true};
    }
    Schema schema() const override { return schema_of(state_, {}); }
    void think() override { touched_ |= has(AuditFault::think); }
    void probe(Random& /*random*/) const override {
        touched_ |= has(AuditFault::probe);
        if (has(AuditFault::throws_in_last_probe) && state_.tick == 40) throw Error("no winner");
    }

    void save(Bytes& out) const override {
        to_bytes(state_, out);
        if (has(AuditFault::save)) ++saves_;
    }

    void restore(ByteView bytes) override {
        Source source(bytes);
        read_fields(source, state_);
        if (has(AuditFault::throws_on_restore) && state_.tick == 9) throw Error("cannot load");
    }

    void step(const TickInput& input) override {
        if (process_->options.check_interrupt) process_->options.check_interrupt();
        begin_system("scoring");
        if (has(AuditFault::latch_on_other_input) && input != walk_input(state_.tick)) touched_ = true;
        if (state_.tick == 22) state_.score += bonus();
        if (state_.tick >= 23 && has(AuditFault::passing_cache) && steps_ < 23) state_.score += 1;
        if (state_.tick == 30) state_.score += saves_;
        ++steps_;
        ++state_.tick;
    }

private:
    bool has(AuditFault fault) const { return machine_.fault == fault; }

    std::uint32_t bonus() {
        const Disturbance& disturbance = process_->options.disturbance;
        switch (machine_.fault) {
            case AuditFault::entropy:
                return ++machine_.entropy;
            case AuditFault::entropy_once:
                return ++machine_.entropy == 3 ? 77 : 0;
            case AuditFault::unlisted_member:
                return steps_;
            case AuditFault::passing_cache:
                return steps_ == 0 ? 1 : 0;
            case AuditFault::leftover:
                return process_->longest_match;
            case AuditFault::unwritten:
                return disturbance.fill.value_or(9);
            case AuditFault::address:
                return disturbance.heap_seed == 2 ? 1 : 0;
            case AuditFault::locale:
                return disturbance.locale.empty() ? 0 : 1;
            case AuditFault::throws:
                throw Error("out of ammunition");
            default:
                return touched_ ? 1 : 0;
        }
    }

    AuditMachine& machine_;
    std::shared_ptr<AuditProcess> process_;
    AuditState state_;
    std::uint32_t steps_ = 0;
    mutable std::uint32_t saves_ = 0;
    mutable bool touched_ = false;
};

class Auditing : public testing::Test {
protected:
    Game fresh_game(const RemoteOptions& options) {
        const auto process = std::make_shared<AuditProcess>(AuditProcess{options});
        return {walk_game().info, [this, process](const lockstep::Setup&) {
                    return std::make_unique<AuditedSimulation>(machine_, process);
                }};
    }

    /// Records 40 ticks with the fault `recorded`, and audits them with `fault`.
    Audit run(AuditFault fault, const AuditOptions& options = {}, std::optional<AuditFault> recorded = {}) {
        machine_.fault = recorded.value_or(fault);
        const auto simulation = fresh_game({}).start(walk_setup());
        Recorder recorder(folder_ / "match.replay", header_, *simulation);
        for (Tick tick = 0; tick < 40; ++tick) recorder.step(*simulation, walk_input(tick));
        recorder.close();
        machine_.fault = fault;
        return audit(
            Replay(folder_ / "match.replay"), [this](const RemoteOptions& it) { return fresh_game(it); },
            options);
    }

    /// Each finding as "check tick system path".
    static std::vector<std::string> summary(const Audit& result) {
        std::vector<std::string> lines;
        for (const Finding& finding : result.findings) {
            std::string& line =
                lines.emplace_back(check_name(finding.check) + " " + std::to_string(finding.tick) + " " +
                                   (finding.step.system.empty() ? "-" : finding.step.system));
            if (!finding.step.fields) continue;
            for (const Difference& difference : finding.step.fields->differences)
                line += " " + difference.path;
        }
        return lines;
    }

    AuditMachine machine_;
    ReplayHeader header_ = walk_header();
    TempDir folder_;
};

using testing::ElementsAre;

TEST_F(Auditing, PassesASoundGameUnderEveryCheck) {
    const Audit result = run(AuditFault::none);
    EXPECT_TRUE(result.ok());
    EXPECT_EQ(result.ticks, 40U);
    std::vector<Check> in_process = all_checks();
    std::erase_if(in_process, [](Check check) { return check >= Check::threads; });
    EXPECT_EQ(result.ran, in_process);
}

TEST_F(Auditing, BlamesEachFaultOnItsCheckAlone) {
    const std::vector<std::pair<AuditFault, std::string>> cases{
        {AuditFault::entropy, "twin"},      {AuditFault::latch_on_other_input, "rollback"},
        {AuditFault::leftover, "reuse"},    {AuditFault::unwritten, "memory"},
        {AuditFault::address, "addresses"}, {AuditFault::locale, "locale"},
        {AuditFault::probe, "queries"},     {AuditFault::think, "think"}};
    for (const auto& [fault, check] : cases)
        EXPECT_THAT(summary(run(fault)), ElementsAre(check + " 23 scoring score"));
}

TEST_F(Auditing, FindsAMemberOutsideTheFieldListByRestoreAndRollback) {
    const Audit result = run(AuditFault::unlisted_member);
    ASSERT_THAT(summary(result), ElementsAre("restore 23 scoring score"));
    EXPECT_THAT(result.findings[0].also, ElementsAre(Check::rollback));
}

TEST_F(Auditing, FindsTheFirstTickThatAColdCacheAffects) {
    EXPECT_THAT(summary(run(AuditFault::passing_cache, {.checks = {Check::restore}})),
                ElementsAre("restore 23 scoring score"));
}

TEST_F(Auditing, KeepsTheFieldsOfAFaultThatNeverRepeats) {
    const Audit result = run(AuditFault::entropy_once, {.checks = {Check::twin}});
    ASSERT_THAT(summary(result), ElementsAre("twin 23 - score"));
    EXPECT_EQ(result.findings[0].step.fields.value().differences[0].b, "77");
    EXPECT_FALSE(result.findings[0].repeats);
}

TEST_F(Auditing, DoesNotBlameOtherChecksForASaveThatChangesTheGame) {
    EXPECT_THAT(summary(run(AuditFault::save, {.checks = {Check::twin, Check::queries, Check::think}})),
                ElementsAre("queries 31 scoring score"));
}

TEST_F(Auditing, ComparesTheRecordingOnlyIfTheSameBuildMadeIt) {
    const Audit same = run(AuditFault::none, {}, AuditFault::unwritten);
    ASSERT_THAT(summary(same), ElementsAre("twin 23 -"));
    EXPECT_TRUE(same.findings[0].against_recording);

    header_.build = "another compiler";
    const Audit other = run(AuditFault::none, {}, AuditFault::unwritten);
    EXPECT_TRUE(other.ok());
    EXPECT_THAT(other.skipped, testing::Contains(testing::Field(&SkippedCheck::name, "twin.recording")));
}

TEST_F(Auditing, ReportsAFailureOnceWithItsTick) {
    const Audit result = run(AuditFault::throws, {}, AuditFault::none);
    ASSERT_THAT(summary(result), ElementsAre("twin 22 scoring"));
    EXPECT_EQ(result.findings[0].failure, "out of ammunition");
    EXPECT_THAT(summary(run(AuditFault::throws_on_restore)), ElementsAre("restore 9 -"));
    EXPECT_THAT(summary(run(AuditFault::crashes_at_start, {}, AuditFault::none)), ElementsAre("twin 0 -"));
}

TEST_F(Auditing, AsksItsQuestionsOfTheLastStateToo) {
    const Audit result = run(AuditFault::throws_in_last_probe);
    ASSERT_THAT(summary(result), ElementsAre("queries 40 -"));
    EXPECT_EQ(result.findings[0].failure, "the game failed at tick 40, in its probe: no winner");
    EXPECT_THAT(result.findings[0].meaning(), testing::HasSubstr(") fails"));
}

TEST_F(Auditing, SkipsByNameWhatTheGameCannotDo) {
    machine_.can_restore = false;
    std::vector<std::string> names;
    for (const SkippedCheck& check : run(AuditFault::none).skipped) names.push_back(check.name);
    // That depends on the machine.
    std::erase(names, "locale.c");
    EXPECT_THAT(names,
                ElementsAre("restore", "rollback", "threads", "neighbours", "freed", "rounding", "date",
                            "time-zone", "directories", "unlisted", "queries.scene", "queries.bot"));
    EXPECT_FALSE(run(AuditFault::none, {.checks = {Check::restore}}).ok());
}

TEST_F(Auditing, StopsAfterTheTicksAskedFor) {
    const Audit result = run(AuditFault::entropy, {.ticks = 22});
    EXPECT_TRUE(result.ok());
    EXPECT_EQ(result.ticks, 22U);
}

TEST_F(Auditing, LetsProgressCancelWithoutAFinding) {
    const Progress cancel = [](std::uint64_t, std::uint64_t) { throw Error("cancelled"); };
    EXPECT_EQ(error_of([&] { run(AuditFault::none, {.progress = cancel}); }), "cancelled");
}

TEST_F(Auditing, DoesNotTakeAnInterruptedWaitForAFinding) {
    AuditOptions options;
    options.remote.check_interrupt = [] { throw std::logic_error("interrupted"); };
    EXPECT_THROW(run(AuditFault::none, options), std::logic_error);
}

TEST_F(Auditing, RefusesAReplayOfAnotherGame) {
    header_.game = "chess";
    EXPECT_THAT(error_of([&] { run(AuditFault::none); }), testing::HasSubstr("a replay of 'chess'"));
}

}  // namespace
}  // namespace lockstep::test
