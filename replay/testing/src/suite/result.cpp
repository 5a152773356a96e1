#include <algorithm>

#include <lockstep/replay/suite/run.hpp>

namespace lockstep {
namespace {

bool stopped_as_unfinished(const CaseResult& result) {
    return std::any_of(result.failures.begin(), result.failures.end(),
                       [](const ExpectationFailure& failure) { return failure.identity == "unfinished"; });
}

TestStatus status_of_verdict(RegressionVerdict verdict) {
    switch (verdict) {
        case RegressionVerdict::same:
        case RegressionVerdict::same_play:
            return TestStatus::passed;
        case RegressionVerdict::differs:
        case RegressionVerdict::failed:
            return TestStatus::failed;
        case RegressionVerdict::not_compared:
            return TestStatus::not_judged;
        case RegressionVerdict::unfinished:
        case RegressionVerdict::no_ticks:
            break;
    }
    return TestStatus::bad_file;
}

std::string fault_line(const Difference& difference, const FieldDifferences& fields = {}) {
    return "  " + subject_of(difference, fields) + " was " + difference.a + ", and is " + difference.b + '\n';
}

std::string regression_faults(const Regression& regression, std::uint32_t tick_rate) {
    if (regression.ok()) return "";
    std::string text = regression_headline(regression, tick_rate) + '\n';
    if (const std::optional<FieldDifferences>& fields = regression.step.fields) {
        for (const Difference& field : fields->differences) text += fault_line(field, *fields);
    }
    for (const Difference& key : regression.content) text += fault_line(key);
    for (const RevisionChange& change : regression.revisions) text += "  " + to_text(change) + '\n';
    if (regression.broken_invariant) text += to_text(regression.broken_invariant->violation) + '\n';
    return text;
}

}  // namespace

std::string to_text(TestStatus status) {
    switch (status) {
        case TestStatus::passed:
            return "passed";
        case TestStatus::failed:
            return "failed";
        case TestStatus::not_judged:
            return "not_judged";
        case TestStatus::bad_file:
            break;
    }
    return "bad_file";
}

TestStatus TestResult::status() const {
    if (unreadable || (expectations && stopped_as_unfinished(*expectations))) return TestStatus::bad_file;
    if (expectations && !expectations->ok()) return TestStatus::failed;
    if (error || (!expectations && !regression)) return TestStatus::not_judged;
    return regression ? status_of_verdict(regression->verdict) : TestStatus::passed;
}

Tick TestResult::ticks() const {
    return std::max(expectations ? expectations->ticks : 0, regression ? regression->ticks : 0);
}

std::optional<GameFailure> TestResult::game_failure() const {
    if (expectations && expectations->failure) return expectations->failure;
    return regression ? regression->failure : std::nullopt;
}

std::string TestResult::faults() const {
    std::string text;
    if (expectations) {
        for (const ExpectationFailure& failure : expectations->failures)
            text += failure.place + ": " + failure.message + '\n';
    }
    if (regression) text += regression_faults(*regression, tick_rate);
    if (const std::optional<GameFailure> failure = game_failure()) text += failure->message + '\n';
    if (error) text += *error + '\n';
    return text;
}

std::string TestResult::reason_not_to_update() const {
    if (error) return "it could not be run";
    if (status() == TestStatus::bad_file) return "the recording is unfinished or has no ticks";
    if (game_failure()) return "the game fails";
    if (regression && regression->broken_invariant) return "an invariant is broken";
    return expectations && !expectations->ok() ? "an expectation fails" : "";
}

}  // namespace lockstep
