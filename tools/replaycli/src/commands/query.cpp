#include <algorithm>

#include <lockstep/replay/state/exact_text.hpp>
#include <lockstep/replay/state/text.hpp>
#include <lockstep/replay/suite/items.hpp>

#include "commands/commands.hpp"
#include "commands/query/options.hpp"
#include "commands/query/statistics.hpp"
#include "report/notes.hpp"
#include "support/files.hpp"
#include "support/games.hpp"
#include "support/meter.hpp"
#include "support/text.hpp"

namespace lockstep::cli {
namespace {

RowPrinter::Format format_of(const Arguments& arguments) {
    if (arguments.has("csv") && arguments.has("json")) throw UsageError("give --csv or --json, not both");
    if (arguments.has("csv")) return RowPrinter::Format::csv;
    return arguments.has("json") ? RowPrinter::Format::json : RowPrinter::Format::table;
}

/// Turns findings into rows. The query decides the columns.
class FindingRows {
public:
    using Cell = RowPrinter::Cell;

    /// `file_width` is 0 if there is one file, which then needs no column.
    FindingRows(RowPrinter& printer, const query::Query& asked, std::size_t file_width)
        : printer_(printer),
          asked_(asked),
          file_width_(file_width),
          has_events_(asked.all_events || !asked.events.empty()),
          is_table_(printer.format() == RowPrinter::Format::table) {}

    query::Listener listener(const Replay& replay) {
        file_ = replay.path().string();
        tick_rate_ = replay.header().tick_rate;
        query::Listener listener{.start = [this](bool about_entities) { begin(about_entities); },
                                 .field = [this](const query::Finding& found) { print(found, false); },
                                 .event = [this](const query::Finding& found) { print(found, true); }};
        if (lists_spans()) listener.span = [this](const query::Span& span) { print(span); };
        return listener;
    }

    std::uint64_t count() const { return count_; }

private:
    bool lists_spans() const { return asked_.fields.empty() && !has_events_; }

    void begin(bool about_entities) {
        if (printer_.has_begun()) return;
        has_entities_ = about_entities;
        std::vector<RowPrinter::Column> columns;
        if (file_width_ != 0) columns.push_back({"file", file_width_});
        columns.push_back({lists_spans() ? "from" : "tick", 6});
        if (is_table_) columns.push_back({"time", 8});
        if (lists_spans()) columns.insert(columns.end(), {{"to", 6}, {"ticks", 6}, {"found", 0}});
        if (has_entities_) columns.push_back({"entity", 7});
        if (has_entities_ && !is_table_) columns.push_back({"generation", 0});
        if (has_entities_) columns.push_back({"kind", 13});
        if (has_events_) columns.push_back({"event", 14});
        std::size_t widest = 5;
        for (const query::FieldQuestion& field : asked_.fields) widest = std::max(widest, field.path.size());
        if (!asked_.fields.empty()) columns.insert(columns.end(), {{"field", widest}, {"value", 0}});
        printer_.begin(std::move(columns));
    }

    void start_row(Tick tick) {
        ++count_;
        cells_.clear();
        if (file_width_ != 0) cells_.push_back({file_});
        cells_.push_back(Cell::whole(tick));
        if (is_table_) cells_.push_back({time_text(tick, tick_rate_)});
    }

    void print(const query::Span& span) {
        start_row(span.from);
        cells_.insert(cells_.end(),
                      {Cell::whole(span.to), Cell::whole(span.to - span.from + 1), {span.found}});
        printer_.print(cells_);
    }

    void add_entity(const query::Finding& found) {
        if (is_table_) {
            cells_.push_back(found.entity ? Cell{to_text(found.entity)} : Cell::none());
        } else {
            for (const std::uint32_t number : {found.entity.index, found.entity.generation})
                cells_.push_back(found.entity ? Cell::whole(number) : Cell::none());
        }
        cells_.push_back(found.kind.empty() ? Cell::none() : Cell{std::string(found.kind)});
    }

    void print(const query::Finding& found, bool is_event) {
        start_row(found.tick);
        if (has_entities_) add_entity(found);
        if (has_events_) cells_.push_back(is_event ? Cell{std::string(found.name)} : Cell::none());
        if (!asked_.fields.empty()) {
            cells_.push_back(is_event ? Cell::none() : Cell{std::string(found.name)});
            cells_.push_back(found.value              ? printer_.cell_of(*found.value)
                             : is_table_ && !is_event ? Cell{"(gone)"}
                                                      : Cell::none());
        }
        printer_.print(cells_);
    }

    RowPrinter& printer_;
    const query::Query& asked_;
    std::size_t file_width_;
    bool has_events_;
    bool is_table_;
    bool has_entities_ = false;
    std::string file_;
    std::uint32_t tick_rate_ = default_tick_rate;
    std::vector<Cell> cells_;
    std::uint64_t count_ = 0;
};

/// One run of the command.
class QueryRun {
public:
    QueryRun(const Context& context, const std::vector<std::filesystem::path>& files, bool many)
        : context_(context),
          many_(many),
          asked_(query_of(context.arguments)),
          printer_(context.console, format_of(context.arguments)),
          rows_(printer_, asked_,
                many ? std::ranges::max(files, {}, [](const auto& file) { return file.string().size(); })
                           .string()
                           .size()
                     : 0) {}

    void read(const std::filesystem::path& file) {
        Console& console = context_.console;
        statistics_.drop_match();
        const Replay replay = open_replay(console, file.string());
        const query::Answer answer = ask(replay);
        if (const std::optional<Tick> tick = answer.leaves_recording_at) {
            const std::string when = tick_text(*tick, replay.header().tick_rate);
            console.error(file.string() + ": " +
                          (answer.obstacle.empty()
                               ? "this build does not play the recorded match: the hash differs at " + when
                               : when + " could not be compared with the recording: " + answer.obstacle) +
                          (context_.arguments.has("stats") ? "; it is left out" : "; its rows end there"));
            status = std::max(status, Status::differs);
            return;
        }
        statistics_.keep_match();
        if (tick_within("to", replay) > replay.last_tick()) ++shorter_;
        // One match among many may well lack an entity or an event. A name that all of them lack is a
        // mistake.
        if (++answered_ == 1 || !answer.never_found) never_found_ = answer.never_found;
    }

    void finish() {
        if (never_found_) throw Error(*never_found_);
        if (shorter_ != 0)
            context_.console.note("--to is past the end of " + count_text(shorter_, "replay") +
                                  "; each was read to its end");
        if (!context_.arguments.has("stats")) {
            if (rows_.count() == 0 && answered_ != 0) context_.console.note("nothing was found");
            return;
        }
        for (const std::string& event : asked_.events) statistics_.expect(event);
        if (!asked_.conditions.empty()) statistics_.expect_spans();
        statistics_.print(printer_);
        context_.console.note("these are of " + count_text(answered_, "replay"));
    }

    Status status = Status::passed;

private:
    /// Among many replays, one may be shorter than the ticks that are asked for.
    std::optional<Tick> tick_within(const std::string& option, const Replay& replay) const {
        if (!many_) return tick_option(context_.arguments, option, replay);
        return context_.arguments.number<Tick>(option);
    }

    query::Answer ask(const Replay& replay) {
        asked_.from = std::max(tick_within("from", replay).value_or(0), replay.first_tick());
        asked_.to = std::min(tick_within("to", replay).value_or(replay.last_tick()), replay.last_tick());
        if (asked_.from > asked_.to)
            throw Error({replay.path().string()}, "it has no tick from --from to --to");
        query::Listener listener = rows_.listener(replay);
        if (context_.arguments.has("stats")) {
            listener = {.field = [this](const query::Finding& found) { statistics_.add_field(found); },
                        .event = [this](const query::Finding& found) { statistics_.add_event(found); },
                        .span = [this](const query::Span& span) { statistics_.add_span(span); }};
        }
        Meter meter(context_.console, "searching");
        listener.progress = meter.callback();
        // Only the game can give the events of its rules.
        const bool stores_all = replay.has_states() && !asked_.all_events && asked_.events.empty() &&
                                std::ranges::all_of(asked_.conditions, [](const Expectation& each) {
                                    return each.event.empty();
                                });
        const std::optional<Game> game =
            stores_all ? find_game(context_, replay) : require_game(context_, replay);
        try {
            return query::ask(replay, game, asked_, listener);
        } catch (const Error& error) {
            if (!error.place().file.empty()) throw;
            throw Error({replay.path().string()}, error_text(error));
        }
    }

    const Context& context_;
    bool many_;
    query::Query asked_;
    RowPrinter printer_;
    FindingRows rows_;
    Statistics statistics_;
    std::size_t answered_ = 0;
    std::size_t shorter_ = 0;
    std::optional<std::string> never_found_;
};

Status run_query(const Context& context) {
    const std::vector<std::string> paths = context.arguments.list("PATH");
    const std::vector<std::filesystem::path> files = find_replays({paths.begin(), paths.end()});
    if (files.empty()) throw Error("there is no *.replay in " + list_text(paths));
    const bool many = paths.size() > 1 || std::filesystem::is_directory(paths[0]);
    QueryRun run(context, files, many);
    for (const std::filesystem::path& file : files) {
        try {
            run.read(file);
        } catch (const UsageError&) {
            throw;
        } catch (const Error& error) {
            if (!many) throw;
            context.console.error(error_text(error));
            run.status = Status::trouble;
        }
    }
    run.finish();
    return run.status;
}

}  // namespace

Command query_command() {
    std::vector<Option> options{
        {"field", "PATH", "A field to follow, as dump and bisect name it. [*] stands for every item.",
         Occurs::any_number},
        {"event", "NAME", "An event to list.", Occurs::any_number},
        {"events", "", "List every event."},
        {"when", "KEYS", "A condition, in the keys of a case, such as 'tag = \"boss\", state = \"dead\"'.",
         Occurs::any_number}};
    for (Option& picker : picker_options()) options.push_back(std::move(picker));
    options.insert(
        options.end(),
        {{"is", "VALUE", "Only the rows in which the field has this value."},
         {"is-not", "VALUE", "Only those in which it has another."},
         {"min", "NUMBER", "Only those in which it is at least this."},
         {"max", "NUMBER", "Only those in which it is at most this."},
         {"from", "TICK", "Default: the first tick."},
         {"to", "TICK", "Default: the last tick."},
         {"last", "", "Give each field once, at the last tick."},
         {"stats", "", "Sum up all the replays: last values, counts of events, and when conditions hold."},
         {"csv", "", "Print CSV."},
         json_option(),
         exec_option(),
         threads_option(),
         timeout_option()});
    return {
        .name = "query",
        .summary = "Print fields over time, list events, or find when something holds",
        .description =
            "Plays each PATH, a replay or a folder of them, and prints a row for each change of a field and "
            "for each event. "
            "With --when alone it prints the stretches of ticks on which that holds. The exit status is 1 if "
            "the game does "
            "not reproduce a replay, whose rows then end there.",
        .syntax = {{{"PATH", Occurs::at_least_once}}, std::move(options)},
        .examples = {"match.replay --field Health.damage --player 0",
                     "match.replay --field Health.damage --min 100 --csv",
                     "match.replay --events --from 300 --to 450", "matches --event Died --stats"},
        .run = run_query,
    };
}

}  // namespace lockstep::cli
