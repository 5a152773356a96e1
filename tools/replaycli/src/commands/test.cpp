#include <algorithm>

#include <lockstep/platform/command_line.hpp>
#include <lockstep/platform/process.hpp>
#include <lockstep/replay/atomic_file.hpp>

#include "commands/commands.hpp"
#include "commands/test/html_report.hpp"
#include "report/junit.hpp"
#include "report/tests.hpp"
#include "support/files.hpp"
#include "support/games.hpp"
#include "support/looks.hpp"
#include "support/outputs.hpp"
#include "support/test_runner.hpp"
#include "support/text.hpp"

namespace lockstep::cli {
namespace {

void check_test_options(const Arguments& arguments) {
    if (arguments.has("build") && !arguments.has("bisect")) throw UsageError("--build needs --bisect");
    if (arguments.has("bisect") && arguments.has("update"))
        throw UsageError("--update would accept every commit, so it cannot go with --bisect");
    if (arguments.has("looks") && !arguments.has("html")) throw UsageError("--looks needs --html");
    for (const std::string other : {"update", "bisect", "junit", "html"}) {
        if (arguments.has("list") && arguments.has(other))
            throw UsageError("--list runs nothing, so it cannot go with --" + other);
    }
}

/// At least one.
std::vector<TestItem> chosen_tests(const Context& context) {
    const Arguments& arguments = context.arguments;
    const std::vector<std::string> paths = arguments.list("PATH");
    std::vector<TestItem> items = find_tests({paths.begin(), paths.end()}).items;
    if (items.empty())
        throw Error("nothing was checked: there is no *.case.toml or *.replay in " + list_text(paths));
    if (!arguments.has("shard")) return items;

    const std::string text = arguments.text("shard");
    const std::size_t slash = text.find('/');
    if (slash == std::string::npos) throw UsageError("--shard needs I/N, such as 1/4, not '" + text + "'");
    const auto count =
        static_cast<std::uint32_t>(parse_number("the N of --shard", text.substr(slash + 1), 1, 10'000));
    const auto number =
        static_cast<std::uint32_t>(parse_number("the I of --shard", text.substr(0, slash), 1, count));
    std::vector<TestItem> shard = take_shard(items, number, count);
    if (shard.empty()) {
        throw Error("nothing was checked: shard " + text + " of " + count_text(items.size(), "file") +
                    " is empty; use fewer shards");
    }
    return shard;
}

void list_tests(const Context& context, const std::vector<TestItem>& items) {
    for (const TestItem& item : items) {
        if (context.arguments.has("json")) {
            context.console.print_json(
                Json::object().set("file", item.path.string()).set("ticks", item.ticks));
        } else {
            context.console.print(item.path.string());
        }
    }
}

/// Writes nothing unless every item allows it, since one broken expectation casts doubt on all new play.
std::vector<TestEntry> check_and_update(const Context& context, const TestRunner& runner,
                                        const std::vector<TestItem>& items) {
    std::vector<TestEntry> entries = runner.check(items);
    const auto obstacle = std::find_if(entries.begin(), entries.end(), [](const TestEntry& entry) {
        return !entry.result.reason_not_to_update().empty();
    });
    if (obstacle == entries.end()) runner.update(entries);
    for (const TestEntry& entry : entries) print_entry(context, entry);
    if (obstacle != entries.end()) {
        context.console.error("nothing was updated, because of " + obstacle->item.path.string() + ": " +
                              obstacle->result.reason_not_to_update());
    }
    return entries;
}

std::vector<TestEntry> run_and_report(const Context& context, const std::filesystem::path& junit_path) {
    const Arguments& arguments = context.arguments;
    if (arguments.has("html")) clear_html_report(arguments, arguments.text("html"));
    const std::vector<TestItem> items = chosen_tests(context);
    const TestRunner runner(context);
    std::vector<TestEntry> entries =
        arguments.has("update")
            ? check_and_update(context, runner, items)
            : runner.check(items, [&](const TestEntry& entry) { print_entry(context, entry); });
    print_totals(context, add_up(entries));
    if (arguments.has("junit")) {
        AtomicFile junit(junit_path);
        junit.write(junit_text(context, entries));
        junit.commit();
    }
    if (arguments.has("html")) write_html_report(context, entries, arguments.text("html"));
    return entries;
}

/// A run that cannot be done leaves no earlier report, which a build server would publish as this run's.
std::vector<TestEntry> run_and_report(const Context& context) {
    const Arguments& arguments = context.arguments;
    const std::filesystem::path junit =
        arguments.has("junit") ? output_path(arguments, OutputKind::junit, "junit") : "";
    try {
        return run_and_report(context, junit);
    } catch (const Error&) {
        if (std::error_code ignored; std::filesystem::is_regular_file(junit, ignored))
            std::filesystem::remove(junit, ignored);
        throw;
    }
}

Status status_of_entry(const TestEntry& entry) {
    if (entry.status() == TestStatus::passed) return Status::passed;
    const std::optional<Regression>& regression = entry.result.regression;
    const bool empty = regression && regression->verdict == RegressionVerdict::no_ticks;
    return entry.result.error || empty ? Status::trouble : Status::differs;
}

bool run_build(const Console& console, const std::string& command) {
    platform::Process build(platform::shell_command(command), platform::Process::Wiring::bystander);
    const bool built = build.succeeds([&] { return !console.environment().interrupted(); });
    console.check_interrupt();
    return built;
}

/// Git takes status 2 for a bad commit, so no trouble may end that way.
Status judge_commit(const Context& context) {
    try {
        check_test_options(context.arguments);
        if (context.arguments.has("build") && !run_build(context.console, context.arguments.text("build")))
            throw Error("the build failed, so this commit cannot be judged");
        const TestTotals totals = add_up(run_and_report(context));
        context.console.flush();
        if (totals.failed > 0) return Status::differs;
        return totals.not_judged > 0 ? Status::skip_commit : Status::passed;
    } catch (const UsageError& error) {
        context.console.error(error.what());
    } catch (const Error& error) {
        context.console.error(error.what());
        return Status::skip_commit;
    } catch (const std::exception& error) {
        context.console.error(error.what());
    }
    return Status::stop_bisecting;
}

Status run_test_command(const Context& context) {
    if (context.arguments.has("bisect")) return judge_commit(context);
    check_test_options(context.arguments);
    if (context.arguments.has("list")) {
        list_tests(context, chosen_tests(context));
        return Status::passed;
    }
    Status worst = Status::passed;
    for (const TestEntry& entry : run_and_report(context)) worst = std::max(worst, status_of_entry(entry));
    return worst;
}

}  // namespace

Command test_command() {
    return {
        .name = "test",
        .summary = "Run replays and cases against the present code and content",
        .description =
            "Runs each PATH: a replay, a case, or a folder with *.replay and *.case.toml files at any depth. "
            "Each gets a fresh process, so a crash or a hang fails only that one. The exit status is the "
            "worst "
            "of all: 1 if one fails, and 2 if one cannot be run or nothing was checked.",
        .syntax = {{{"PATH", Occurs::at_least_once}},
                   {{"jobs", "N", "How many run at a time. Default: the number of processors.",
                     Occurs::optional, 'j'},
                    {"update", "",
                     "Accept the present play: rewrite hashes, keyframes and content, never input. "
                     "Nothing is written while an expectation fails."},
                    {"content", "DIR", "The present content, in place of all the built-in content."},
                    exec_option(),
                    threads_option(),
                    {"against", "COMMAND", "An old build, to explain differences."},
                    timeout_option(),
                    {"shard", "I/N", "Run only part I, from 1, of N parts with about equal ticks."},
                    {"list", "", "Print the files, and run nothing."},
                    {"failures", "DIR",
                     "Where failing runs are recorded for the viewer. Default: test-failures."},
                    {"junit", "FILE", "Also write the results as JUnit XML."},
                    {"html", "DIR",
                     "Also write them as web pages, with a video of the seconds around each failure."},
                    looks_option(),
                    {"bisect", "",
                     "Exit as 'git bisect run' needs: 0 for good, 1 for bad, 125 for cannot be judged."},
                    {"build", "COMMAND",
                     "With --bisect: a shell command to run first. If it fails, exit with 125."},
                    force_option(),
                    json_option()}},
        .examples = {"tests/replays", "tests/replays --update", "tests --shard 2/4 --junit results.xml",
                     "../good.replay --bisect --build make --exec ./my-game-sim"},
        .run = run_test_command,
    };
}

}  // namespace lockstep::cli
