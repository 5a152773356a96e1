#include <algorithm>
#include <iomanip>
#include <ostream>
#include <sstream>
#include <string_view>

#include <lockstep/replay/command_text.hpp>
#include <lockstep/replay/csv/writer.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep {
namespace {

bool gives_commands(const TickInput& input, std::uint32_t player) {
    for (std::uint32_t i = 0; i < input.command_count(); ++i) {
        if (input.command(i).player == player) return true;
    }
    return false;
}

/// Each command starts with a letter or a digit, so the cell is never a formula.
std::string commands_cell(const TickInput& input, std::uint32_t player, const CommandTypes& types) {
    std::string text = detail::commands_text(input, player, types);
    if (text.find_first_of("\",;") == std::string::npos) return text;
    std::ostringstream cell;
    cell << std::quoted(text, '"', '"');
    return cell.str();
}

}  // namespace

InputCsvWriter::InputCsvWriter(std::ostream& out, std::span<const Control> controls, InputCsvOptions options)
    : out_(&out),
      options_(std::move(options)),
      next_tick_(options_.first_tick),
      controls_(controls.begin(), controls.end()) {
    // The names may come from a file. Only identifiers pass, and they need no quotes and start no formula.
    check_controls(controls);
    out << "tick,player";
    for (const Control& control : controls) out << ',' << control.name;
    check_commands(options_.command_types);
    out << (options_.present ? ",present" : "") << (options_.commands ? ",commands" : "") << '\n';
}

void InputCsvWriter::write(const TickInput& input) {
    const bool first = next_tick_ == options_.first_tick;
    LOCKSTEP_ASSERT(first || input.players() == previous_.players(), "the number of players changed");
    if (first) previous_ = TickInput(input.players(), controls_);
    previous_has_row_ = false;
    for (std::uint32_t player = 0; player < input.players(); ++player) {
        if ((first && !options_.from_rest) || options_.every_tick ||
            input.present(player) != previous_.present(player) ||
            !std::ranges::equal(input.values(player), previous_.values(player)) ||
            gives_commands(input, player)) {
            write_row(input, player, next_tick_);
        }
    }
    previous_ = input;
    ++next_tick_;
}

void InputCsvWriter::finish() {
    if (!previous_has_row_ && previous_.players() != 0) write_row(previous_, 0, next_tick_ - 1);
    out_->flush();
}

void InputCsvWriter::write_row(const TickInput& input, std::uint32_t player, Tick tick) {
    const auto refuse = [&](const std::string& column) {
        throw Error("player " + std::to_string(player) + "'s input on tick " + std::to_string(tick) +
                    " needs the '" + column + "' column; turn that option on");
    };
    if (!options_.present && !input.present(player)) refuse("present");
    if (!options_.commands && gives_commands(input, player)) refuse("commands");

    row_.assign(std::to_string(tick)).append(",").append(std::to_string(player));
    for (const std::int32_t value : input.values(player)) row_.append(",").append(std::to_string(value));
    if (options_.present) row_ += input.present(player) ? ",1" : ",0";
    if (options_.commands) row_.append(",").append(commands_cell(input, player, options_.command_types));
    *out_ << row_ << '\n';
    previous_has_row_ = true;
}

}  // namespace lockstep
