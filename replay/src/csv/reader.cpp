#include <algorithm>
#include <cerrno>
#include <fstream>
#include <optional>
#include <system_error>
#include <utility>

#include <lockstep/replay/csv/reader.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/limits.hpp>
#include <lockstep/sim/simulation.hpp>
#include <lockstep/sim/world/state_roles.hpp>

#include "csv/rows.hpp"
#include "csv/values.hpp"

namespace lockstep {
namespace {

std::unique_ptr<std::istream> open_input_csv(const std::filesystem::path& path) {
    std::error_code unknown;
    if (std::filesystem::is_directory(path, unknown)) {
        throw Error({path.string()}, "this is a folder; name a CSV file", ErrorCode::io);
    }
    auto file = std::make_unique<std::ifstream>(path, std::ios::binary);
    if (!*file)
        throw Error({path.string()}, "cannot be opened: " + std::generic_category().message(errno),
                    ErrorCode::io);
    return file;
}

/// It takes a snapshot, and only once a tag is asked for.
detail::TagFinder tag_finder(const Simulation& simulation) {
    return [&simulation](std::string_view tag) {
        std::vector<Entity> found;
        if (!simulation.abilities().fields) return found;
        const Snapshot state = simulation.snapshot();
        for (const EntityFields& entity : StateRoles(state.schema).entities_in(state.fields())) {
            if (!tag.empty() && role_text(entity, roles::name) == tag) found.push_back(entity.id);
        }
        std::ranges::sort(found);
        return found;
    };
}

}  // namespace

class InputCsvReader::Playback {
public:
    Playback(std::unique_ptr<std::istream> stream, std::string name, std::vector<Control> controls,
             CommandTypes commands)
        : stream_(std::move(stream)),
          name_(std::move(name)),
          controls_(std::move(controls)),
          commands_(std::move(commands)),
          columns_(controls_),
          origin_(stream_->tellg()) {
        check_controls(controls_);
        check_commands(commands_);
        if (!can_rewind() || !check_in_tick_order()) hold_rows();
        if (ticks_ == 0) throw Error({name_}, "there are no rows below the header; add at least one");
        warnings_ = rows_->warnings();
        start(players_);
    }

    std::uint32_t players() const { return players_; }
    Tick ticks() const { return ticks_; }
    const std::vector<std::string>& warnings() const { return warnings_; }

    void start(std::uint32_t players) {
        if (players < players_) {
            throw Error({name_}, "the file has input for " + std::to_string(players_) +
                                     " players, but the match has " + std::to_string(players) +
                                     "; raise the number of players, or remove their rows");
        }
        if (players > limits::players) {
            throw Error("a match has at most " + std::to_string(limits::players) + " players");
        }
        input_ = TickInput(players, controls_);
        tick_ = 0;
        rows_taken_ = 0;
        if (held_.empty()) begin_pass();
        advance();
    }

    const TickInput& next(const detail::TagFinder& tagged) {
        input_.clear_commands();
        for (; upcoming_ != nullptr && upcoming_->tick == tick_; advance()) apply(*upcoming_, tagged);
        ++tick_;
        return input_;
    }

private:
    bool can_rewind() const { return origin_ != std::streampos(-1); }

    void begin_pass() {
        stream_->clear();
        if (can_rewind()) stream_->seekg(origin_);
        rows_.emplace(*stream_, name_, columns_, commands_);
    }

    void count(const detail::CsvRow& row) {
        players_ = std::max(players_, row.player + 1);
        ticks_ = std::max(ticks_, row.tick + 1);
    }

    /// Checks the file in constant memory, or gives up with false at the first row out of order.
    bool check_in_tick_order() {
        begin_pass();
        std::vector<std::optional<detail::CsvRow>> latest(limits::players);
        for (; rows_->next(row_); ++row_count_) {
            if (row_.tick + 1 < ticks_) return false;
            std::optional<detail::CsvRow>& earlier = latest[row_.player];
            if (earlier && earlier->tick == row_.tick) rows_->check_repeat(*earlier, row_);
            earlier = row_;
            count(row_);
        }
        return true;
    }

    void hold_rows() {
        begin_pass();
        while (rows_->next(row_)) {
            if (held_.size() == limits::csv_held_rows) {
                throw Error({name_}, "a pipe or a file out of tick order may have at most " +
                                         std::to_string(limits::csv_held_rows) +
                                         " rows; give a file sorted by tick");
            }
            held_.push_back(row_);
            count(row_);
        }
        row_count_ = held_.size();
        const auto slot = [](const detail::CsvRow& row) { return std::pair(row.tick, row.player); };
        std::stable_sort(held_.begin(), held_.end(),
                         [&](const auto& a, const auto& b) { return slot(a) < slot(b); });
        for (std::size_t i = 1; i < held_.size(); ++i) {
            if (slot(held_[i - 1]) == slot(held_[i])) rows_->check_repeat(held_[i - 1], held_[i]);
        }
    }

    void advance() {
        if (rows_taken_ == row_count_) {
            upcoming_ = nullptr;
        } else if (!held_.empty()) {
            upcoming_ = &held_[rows_taken_++];
        } else if (rows_->next(row_) && row_.tick >= tick_ && row_.player < players_) {
            upcoming_ = &row_;
            ++rows_taken_;
        } else {
            throw Error({name_}, "the file changed while it was being read; try again");
        }
    }

    void apply(const detail::CsvRow& row, const detail::TagFinder& tagged) {
        input_.set_present(row.player, row.present);
        std::ranges::copy(row.values, input_.values(row.player).begin());
        // A row may be repeated, and its commands still count once.
        for (std::uint32_t i = 0; i < input_.command_count(); ++i) {
            if (input_.command(i).player == row.player) return;
        }
        try {
            for (const detail::Term& command : row.commands)
                input_.add_command(row.player, detail::encode_command(command, commands_, tagged));
        } catch (const Error& error) {
            throw Error(rows_->commands_place(row),
                        "on tick " + std::to_string(row.tick) + ", " + error.what());
        }
    }

    std::unique_ptr<std::istream> stream_;
    std::string name_;
    std::vector<Control> controls_;
    CommandTypes commands_;
    detail::CsvColumns columns_;
    std::streampos origin_;

    std::uint32_t players_ = 0;
    Tick ticks_ = 0;
    std::uint64_t row_count_ = 0;
    std::vector<std::string> warnings_;
    /// Every row in tick order, or none if they are read from the stream as they are needed.
    std::vector<detail::CsvRow> held_;

    std::optional<detail::CsvRows> rows_;
    detail::CsvRow row_;
    const detail::CsvRow* upcoming_ = nullptr;
    std::uint64_t rows_taken_ = 0;
    Tick tick_ = 0;
    TickInput input_;
};

InputCsvReader::InputCsvReader(const std::filesystem::path& path, std::vector<Control> controls,
                               CommandTypes commands)
    : InputCsvReader(open_input_csv(path), path.string(), std::move(controls), std::move(commands)) {}

InputCsvReader::InputCsvReader(std::unique_ptr<std::istream> stream, std::string name,
                               std::vector<Control> controls, CommandTypes commands)
    : playback_(std::make_unique<Playback>(std::move(stream), std::move(name), std::move(controls),
                                           std::move(commands))) {}

InputCsvReader::InputCsvReader(InputCsvReader&&) noexcept = default;
InputCsvReader& InputCsvReader::operator=(InputCsvReader&&) noexcept = default;
InputCsvReader::~InputCsvReader() = default;

std::uint32_t InputCsvReader::players() const { return playback_->players(); }
Tick InputCsvReader::ticks() const { return playback_->ticks(); }
const std::vector<std::string>& InputCsvReader::warnings() const { return playback_->warnings(); }
void InputCsvReader::start(std::uint32_t players) { playback_->start(players); }
void InputCsvReader::skip() { playback_->next(detail::any_tag); }

const TickInput& InputCsvReader::next() { return playback_->next({}); }
const TickInput& InputCsvReader::next(const Simulation& simulation) {
    return playback_->next(tag_finder(simulation));
}

}  // namespace lockstep
