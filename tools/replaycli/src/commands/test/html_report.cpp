#include "commands/test/html_report.hpp"

#include <algorithm>

#include <lockstep/replay/atomic_file.hpp>
#include <lockstep/replay/file_name.hpp>

#include "commands/render/page.hpp"
#include "report/markup.hpp"
#include "report/notes.hpp"
#include "report/tests.hpp"
#include "support/games.hpp"
#include "support/outputs.hpp"
#include "support/text.hpp"

namespace lockstep::cli {
namespace {

namespace fs = std::filesystem;

constexpr Tick seconds_before_failure = 4;
constexpr Tick seconds_after_failure = 2;
/// One change can fail hundreds of tests, and each page takes seconds to draw.
constexpr std::size_t most_failure_pages = 20;

/// The field of the first expectation that failed, if it has one.
std::vector<query::FieldQuestion> failed_fields(const TestEntry& entry) {
    const std::optional<CaseResult>& judged = entry.result.expectations;
    if (!judged || judged->failures.empty() || !judged->failures.front().expectation) return {};
    const Case test = read_case(entry.item.path);
    const std::size_t index = *judged->failures.front().expectation;
    if (index >= test.expectations.size() || test.expectations[index].field.empty()) return {};
    return {{test.expectations[index].field, test.expectations[index].entities}};
}

void draw_failure(const Context& context, const TestEntry& entry, Tick tick, const EntryText& text,
                  const fs::path& output) {
    const TestResult& result = entry.result;
    const fs::path& recording =
        result.failed_recording.empty() ? result.new_recording : result.failed_recording;
    if (recording.empty()) throw Error("the run was not recorded");
    check_output(context.arguments, output, OutputKind::page);
    const Replay replay(recording);
    const std::uint32_t rate = replay.header().tick_rate;
    tick = std::clamp(tick, replay.first_tick(), replay.last_tick());
    const Game game = require_game_apart(context, replay);
    Footage footage(context, replay, game);
    const FilmPlan film{.output = output,
                        .still = false,
                        .from = tick - std::min(tick - replay.first_tick(), seconds_before_failure * rate),
                        .to = tick + std::min(replay.last_tick() - tick, seconds_after_failure * rate),
                        .format = {960, 540, page_frame_rate(rate)},
                        .all_seeing = true,
                        .own_picture = footage.abilities().picture};
    const PagePlan page{
        .title = entry.item.path.string(),
        .fields = failed_fields(entry),
        .markers = {{tick, "failure", text.details.empty() ? text.headline : text.details.front()}},
        .start = tick,
        .fields_are_optional = true};
    make_page(context.console, replay, game, footage, film, page);
}

/// A link to the failure's page, or why it has none.
std::string page_of_failure(const Context& context, const TestEntry& entry, const EntryText& text,
                            const fs::path& folder, std::size_t& pages) {
    const std::optional<Tick> tick = first_failing_tick(entry.result);
    if (!tick) return "";
    const std::string name = "failure-" + std::to_string(pages + 1) + ".html";
    try {
        if (pages == most_failure_pages)
            throw Error("only the first " + std::to_string(pages) + " failures are drawn");
        draw_failure(context, entry, *tick, text, folder / name);
    } catch (const Error& error) {
        return "<p class=\"faint\">There is no video: " + markup_text(error_text(error)) + "</p>\n";
    }
    ++pages;
    return "<p><a href=\"" + name + "\">Watch the seconds around " +
           tick_text(*tick, entry.result.tick_rate) + "</a></p>\n";
}

}  // namespace

void clear_html_report(const Arguments& arguments, const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) throw Error({folder.string()}, "cannot make this folder: " + error.message());
    check_output(arguments, folder / "index.html", OutputKind::page);
    for (std::size_t number = 0; number <= most_failure_pages; ++number) {
        const fs::path path =
            folder / (number == 0 ? "index.html" : "failure-" + std::to_string(number) + ".html");
        if (is_own_page(file_start(path, 4096)) && !is_read_only(path)) fs::remove(path, error);
    }
}

void write_html_report(const Context& context, const std::vector<TestEntry>& entries,
                       const fs::path& folder) {
    const TestTotals totals = add_up(entries);
    const bool passed = totals.passed == entries.size();
    const std::string title =
        passed ? "All tests passed" : count_text(entries.size() - totals.passed, "test") + " did not pass";
    std::string failures;
    std::string passes;
    std::size_t pages = 0;
    for (const TestEntry& entry : entries) {
        const EntryText text = entry_text(context, entry);
        const std::string file = markup_text(entry.item.path.string());
        if (entry.status() == TestStatus::passed) {
            passes += "<p>" + file + " <span class=\"faint\">" + markup_text(text.headline) + "</span></p>\n";
            continue;
        }
        failures += "<section class=\"failure\">\n<h2>" + file + "</h2>\n<p class=\"bad\">" +
                    markup_text(text.headline) + "</p>\n<pre>";
        for (const std::string& line : text.details) failures += markup_text(line) + '\n';
        failures += "</pre>\n" + page_of_failure(context, entry, text, folder, pages) + "</section>\n";
    }
    AtomicFile index(folder / "index.html");
    index.write(page_head(title) + "<h1 class=\"" + (passed ? "good" : "bad") + "\">" + title +
                "</h1>\n<p class=\"faint\">" + totals_text(context, totals) + "</p>\n" + failures);
    if (!passes.empty()) index.write("<section>\n<h2>Passed</h2>\n" + passes + "</section>\n");
    index.commit();
}

}  // namespace lockstep::cli
