#include "commands/render/page.hpp"

#include <algorithm>
#include <map>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include <lockstep/platform/signals.hpp>
#include <lockstep/replay/atomic_file.hpp>
#include <lockstep/replay/command_text.hpp>
#include <lockstep/replay/state/text.hpp>

#include "report/findings.hpp"
#include "report/markup.hpp"
#include "support/meter.hpp"
#include "support/text.hpp"

namespace lockstep::cli {
namespace {

constexpr char player_markup[] = {
#include "player.html.inc"
};
constexpr char player_script[] = {
#include "player.js.inc"
};

/// A browser holds all of a page in memory, and a phone has little.
constexpr std::uint64_t most_video_bytes = 300'000'000;
constexpr std::size_t most_page_fields = 64;
constexpr std::size_t most_events_of_a_name = 5000;

struct Moment {
    Tick tick;
    std::string text;
};

Json moments_json(std::vector<Moment> moments) {
    constexpr std::size_t longest_text = 2000;
    std::ranges::stable_sort(moments, {}, &Moment::tick);
    Json list = Json::array();
    for (const Moment& moment : moments)
        list.push(Json::object().set("tick", moment.tick).set("text", moment.text.substr(0, longest_text)));
    return list;
}

/// Gathers all that the page's script shows, as player.js describes it.
class PageData {
public:
    PageData(const Replay& replay, const FilmPlan& film, const PagePlan& page)
        : replay_(replay), film_(film), page_(page) {}

    void read_match(Console& console, const std::optional<Game>& game, const Abilities& can) {
        Meter meter(console, "searching");
        const query::Answer answer =
            query::ask(replay_, game,
                       {.fields = page_.fields,
                        .all_events = can.events || can.scene,
                        .from = film_.from,
                        .to = film_.to},
                       {.field = [this](const query::Finding& found) { add_change(found); },
                        .event =
                            [this](const query::Finding& found) {
                                add_event(found.tick, std::string(found.name), entity_text(found));
                            },
                        .progress = meter.callback()});
        if (answer.never_found && !page_.fields_are_optional)
            throw Error({replay_.path().string()}, *answer.never_found);
    }

    Json json() {
        const ReplayHeader& header = replay_.header();
        Json match = Json::object();
        match.set("from", film_.from).set("to", film_.to).set("start", page_.start.value_or(film_.from));
        match.set("tick_rate", header.tick_rate)
            .set("frames_per_tick", film_.format.frames_per_second / header.tick_rate);
        Json controls = Json::array();
        for (const Control& control : header.controls)
            controls.push(Json::object()
                              .set("name", control.name)
                              .set("rest", control.rest())
                              .set("button", control.kind == ControlKind::button));
        match.set("controls", controls)
            .set("players", read_input())
            .set("markers", markers_json(page_.markers));
        Json fields = Json::array();
        for (Series& field : fields_)
            fields.push(Json::object()
                            .set("name", field.name)
                            .set("numeric", field.numeric)
                            .set("changes", moments_json(std::move(field.changes))));
        std::vector<std::string> cut;
        for (const auto& [name, count] : event_counts_) {
            if (count > most_events_of_a_name) cut.push_back(name);
        }
        match.set("left_out", cut.empty() ? ""
                                          : "Only the first " + std::to_string(most_events_of_a_name) +
                                                " are listed of: " + list_text(cut));
        match.set("fields", fields).set("events", moments_json(std::move(events_)));
        return match;
    }

private:
    struct Series {
        std::string name;
        bool numeric = false;
        std::vector<Moment> changes;
    };

    static std::string entity_text(const query::Finding& found) {
        return found.entity
                   ? std::string(found.kind) + (found.kind.empty() ? "" : " ") + to_text(found.entity)
                   : "";
    }

    void add_change(const query::Finding& found) {
        const std::string name = std::string(found.name) + (found.entity ? " of " + entity_text(found) : "");
        auto series = std::ranges::find(fields_, name, &Series::name);
        const bool full = series == fields_.end() && fields_.size() == most_page_fields;
        if (full && page_.fields_are_optional) return;
        if (full)
            throw Error("a page has room for " + std::to_string(most_page_fields) +
                        " fields, and these are more; name one item or one entity");
        if (series == fields_.end()) series = fields_.insert(series, {name});
        const std::optional<Value>& value = found.value;
        series->numeric = series->numeric || (value && quantity_of(*value));
        series->changes.push_back({found.tick, value ? plain_text(*value) : "absent"});
    }

    void add_event(Tick tick, const std::string& name, const std::string& detail) {
        if (++event_counts_[name] <= most_events_of_a_name)
            events_.push_back({tick, name + (detail.empty() ? "" : ": " + detail)});
    }

    Json read_input() {
        const ReplayHeader& header = replay_.header();
        std::vector<Json> inputs(header.setup.players);
        std::ranges::generate(inputs, Json::array);
        InputCursor cursor(replay_);
        TickInput before;
        for (Tick tick = film_.from; tick <= film_.to && tick < replay_.input_end(); ++tick) {
            const TickInput& input = cursor.at(tick);
            for (std::uint32_t player = 0; player < input.players(); ++player) {
                const std::string commands = detail::commands_text(input, player, header.commands);
                if (!commands.empty()) add_event(tick, "command of P" + std::to_string(player), commands);
                const std::span<const std::int32_t> values = input.values(player);
                if (tick != film_.from && input.present(player) == before.present(player) &&
                    std::ranges::equal(values, before.values(player)))
                    continue;
                inputs[player].push(Json::object()
                                        .set("tick", tick)
                                        .set("present", input.present(player))
                                        .set("values", std::vector(values.begin(), values.end())));
            }
            before = input;
        }
        Json players = Json::array();
        for (std::uint32_t player = 0; player < inputs.size(); ++player) {
            const std::string name =
                player < header.player_names.size() ? ' ' + header.player_names[player] : "";
            players.push(Json::object()
                             .set("name", 'P' + std::to_string(player) + name)
                             .set("inputs", inputs[player]));
        }
        return players;
    }

    Json markers_json(std::vector<Marker> markers) const {
        std::ranges::copy(replay_.markers(), std::back_inserter(markers));
        std::vector<Moment> moments;
        for (const Marker& marker : markers) {
            if (marker.tick >= film_.from && marker.tick <= film_.to)
                moments.push_back(
                    {marker.tick, marker.name + (marker.text.empty() ? "" : ": " + marker.text)});
        }
        return moments_json(std::move(moments));
    }

    const Replay& replay_;
    const FilmPlan& film_;
    const PagePlan& page_;
    std::vector<Series> fields_;
    std::vector<Moment> events_;
    std::map<std::string, std::size_t> event_counts_;
};

/// Inside a script, `</script` would end it and `<!--` would hide its end.
std::string script_json(const Json& json) {
    std::string safe;
    for (const char letter : json.text())
        safe += letter == '<' ? std::string("\\u003c") : std::string(1, letter);
    return safe;
}

/// In parts, so that neither this process nor a string of the browser has to hold all of it.
void write_video(AtomicFile& out, const std::filesystem::path& path) {
    namespace iterators = boost::archive::iterators;
    using Base64 = iterators::base64_from_binary<iterators::transform_width<const std::uint8_t*, 6, 8>>;
    constexpr std::uint64_t part_bytes = 3U << 20;
    const std::uint64_t size = std::filesystem::file_size(path);
    if (size > most_video_bytes)
        throw Error("the video has " + std::to_string(size / 1'000'000) + " MB, and a page has room for " +
                    std::to_string(most_video_bytes / 1'000'000) +
                    "; give --from and --to, or a smaller --size");
    const platform::File video(path, platform::File::Mode::read, path);
    for (std::uint64_t offset = 0; offset < size; offset += part_bytes) {
        Bytes part(static_cast<std::size_t>(std::min(part_bytes, size - offset)));
        video.read_at(offset, part);
        out.write("<script class=\"video\" type=\"text/plain\">" +
                  std::string(Base64(part.data()), Base64(part.data() + part.size())) + "</script>\n");
    }
}

std::string page_heading(const Replay& replay, const std::string& title, const std::string& doubt) {
    const ReplayHeader& header = replay.header();
    const std::string about = header.game + (header.setup.level.empty() ? "" : ", " + header.setup.level) +
                              ", seed " + std::to_string(header.setup.seed) + ", " +
                              std::to_string(header.tick_rate) + " ticks a second";
    return "<h1>" + markup_text(title) + "</h1>\n<p class=\"faint\">" + markup_text(about) + "</p>\n" +
           (doubt.empty()
                ? ""
                : "<p class=\"bad\">Careful: " + markup_text(doubt) + ". Fields and events end there.</p>\n");
}

}  // namespace

unsigned page_frame_rate(std::uint32_t tick_rate) {
    constexpr unsigned smooth = 30;
    return (smooth + tick_rate - 1) / tick_rate * tick_rate;
}

Film make_page(Console& console, const Replay& replay, const std::optional<Game>& game, Footage& footage,
               FilmPlan film, const PagePlan& page) {
    AtomicFile out(film.output);
    PageData data(replay, film, page);
    data.read_match(console, game, footage.abilities());
    platform::ScratchFolder scratch;
    film.output = scratch.next_path(".mp4");
    film.format.for_page = true;
    const Film made = make_film(console, replay, footage, film);

    out.write(page_head(page.title) + page_heading(replay, page.title, footage.doubt()));
    out.write(std::string_view(player_markup, sizeof player_markup));
    out.write("<script id=\"match\" type=\"application/json\">" + script_json(data.json()) + "</script>\n");
    write_video(out, film.output);
    out.write("<script>\n" + std::string(player_script, sizeof player_script) + "</script>\n");
    const platform::Finishing finishing;
    out.commit();
    return made;
}

}  // namespace lockstep::cli
