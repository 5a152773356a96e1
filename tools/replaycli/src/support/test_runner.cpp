#include "support/test_runner.hpp"

#include <algorithm>
#include <set>

#include <lockstep/platform/worker_pool.hpp>
#include <lockstep/replay/content_folder.hpp>

#include "support/games.hpp"
#include "support/meter.hpp"
#include "support/outputs.hpp"

namespace lockstep::cli {
namespace {

std::vector<std::uint64_t> ticks_of_items(const std::vector<TestItem>& items) {
    std::vector<std::uint64_t> ticks;
    ticks.reserve(items.size());
    for (const TestItem& item : items) ticks.push_back(item.ticks);
    return ticks;
}

/// The replay whose hashes `item` checks, the same under any name; or empty.
std::filesystem::path hashed_file(const TestItem& item) {
    return item.checks_hashes && item.replay ? file_identity(*item.replay) : std::filesystem::path();
}

}  // namespace

TestRunner::TestRunner(const Context& context) : context_(context), jobs_(job_count(context.arguments)) {
    const Arguments& arguments = context.arguments;
    games_ = [&context, remote = remote_options(context)](const std::string& name) {
        return only_game(remote_game(game_command(context, name), remote))(name);
    };
    options_.content_folder = arguments.text("content");
    if (std::error_code error;
        arguments.has("content") && !std::filesystem::is_directory(options_.content_folder, error))
        throw Error({arguments.text("content")}, "there is no such content folder");
    if (arguments.has("against")) options_.against = exec_game(context, arguments.text("against"));
    if (arguments.has("failures")) {
        options_.failures = arguments.text("failures");
    } else if (!arguments.has("bisect")) {
        options_.failures = "test-failures";
    }
    options_.record_differences = !arguments.has("update");
}

std::vector<TestEntry> TestRunner::check(const std::vector<TestItem>& items,
                                         const std::function<void(const TestEntry&)>& finished) const {
    std::vector<TestEntry> entries(items.size());
    std::vector<std::string> left_out(items.size());
    const auto run = [&](std::size_t task, const Progress& progress) {
        TestOptions options = options_;
        options.left_out = [&](const std::string& sentence) { left_out[task] = sentence; };
        options.progress = progress;
        const auto start = std::chrono::steady_clock::now();
        entries[task] = {.item = items[task], .result = run_test(items[task], games_, options)};
        entries[task].time =
            std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start);
    };
    const auto report = [&](std::size_t task) {
        if (!left_out[task].empty()) context_.console.warn_once(left_out[task]);
        if (finished) finished(entries[task]);
    };
    Meter meter(context_.console, "testing");
    platform::run_tasks(ticks_of_items(items), jobs_, {run, report, meter.callback()});
    return entries;
}

void TestRunner::update(std::vector<TestEntry>& entries) const {
    // Cases may share a replay, which only the first of them writes.
    std::set<std::filesystem::path> claimed;
    std::vector<TestEntry*> writers;
    std::vector<std::uint64_t> ticks;
    for (TestEntry& entry : entries) {
        if (!entry.item.checks_hashes) continue;
        if (!claimed.insert(hashed_file(entry.item)).second) {
            if (entry.status() != TestStatus::passed)
                entry.result.warnings.emplace_back(
                    "Another test has the same replay, and its play is the one that is stored. Give each its "
                    "own, or set hashes = false.");
            continue;
        }
        writers.push_back(&entry);
        ticks.push_back(entry.item.ticks);
    }
    const auto write = [&](std::size_t task, const Progress& progress) {
        TestEntry& entry = *writers[task];
        try {
            // An unchanged replay stays as it is, so it may as well be read-only.
            const std::optional<Regression>& found = entry.result.regression;
            const bool unchanged = found && found->verdict == RegressionVerdict::same;
            if (is_read_only(hashed_file(entry.item)) && !context_.arguments.has("force")) {
                if (unchanged) return;
                throw Error(entry.item.replay.value_or("").string() +
                            " is read-only; make it writable, or give --force");
            }
            entry.updated = update_test(entry.item, games_,
                                        {.content_folder = options_.content_folder, .progress = progress});
        } catch (const Error& error) {
            entry.result.error = std::string("it was not updated: ") + error.what();
        }
    };
    std::set<std::filesystem::path> rewritten;
    const auto note = [&](std::size_t task) {
        if (writers[task]->updated) rewritten.insert(hashed_file(writers[task]->item));
    };
    Meter meter(context_.console, "updating");
    platform::run_tasks(ticks, jobs_, {write, note, meter.callback()});

    recheck(entries, rewritten);
}

// A game that disagrees with itself, or cases that share a replay and not their content, still fail.
void TestRunner::recheck(std::vector<TestEntry>& entries,
                         const std::set<std::filesystem::path>& rewritten) const {
    std::vector<TestEntry*> touched;
    std::vector<TestItem> items;
    for (TestEntry& entry : entries) {
        if (!rewritten.contains(hashed_file(entry.item))) {
            const std::optional<Regression>& found = entry.result.regression;
            if (found && found->verdict == RegressionVerdict::differs &&
                found->old_side == OldSide::against && !entry.result.error)
                entry.result.warnings.push_back(
                    entry.item.path.string() +
                    ": its stored hashes still hold, so there is nothing to update; "
                    "to accept the difference between them, give a newer build to --against");
            continue;
        }
        touched.push_back(&entry);
        items.push_back(entry.item);
    }
    // The old build has no say on what has just been accepted.
    TestRunner without_old_build = *this;
    without_old_build.options_.against = {};
    const std::vector<TestEntry> again = without_old_build.check(items);
    for (std::size_t i = 0; i < again.size(); ++i) {
        TestEntry& entry = *touched[i];
        entry.updated = again[i].status() == TestStatus::passed;
        const std::vector<std::string> warnings = entry.result.warnings;
        (entry.updated ? entry.recheck : entry.result) = again[i].result;
        entry.result.warnings = entry.updated ? again[i].result.warnings : warnings;
        if (!entry.updated)
            entry.result.warnings.push_back(entry.item.path.string() +
                                            ": its replay was rewritten, and still does not pass");
    }
}

}  // namespace lockstep::cli
