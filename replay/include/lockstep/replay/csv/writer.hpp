#pragma once

#include <cstdint>
#include <iosfwd>
#include <span>
#include <string>

#include <lockstep/sim/input.hpp>
#include <lockstep/sim/input/command.hpp>

namespace lockstep {

struct InputCsvOptions {
    /// A row for every player on every tick, instead of only where input changes.
    bool every_tick = false;
    /// Adds the `present` column. Needed if a player is ever absent.
    bool present = false;
    /// Adds the `commands` column. Needed if any tick has a command.
    bool commands = false;
    /// The number of the first tick written.
    Tick first_tick = 0;
    /// Gives no row on the first tick to a player who is present and at rest.
    bool from_rest = false;
    /// With these, commands are written by their fields, and otherwise in hex.
    CommandTypes command_types;

    /// Adds the columns that `input` needs.
    void add_columns_for(const TickInput& input) {
        commands |= input.command_count() > 0;
        for (std::uint32_t player = 0; player < input.players(); ++player) present |= !input.present(player);
    }
};

/// Streams a match's input as CSV that `InputCsvReader` reads back. The caller checks the stream's state.
class InputCsvWriter {
public:
    /// Writes the header. `out` must outlive the writer.
    InputCsvWriter(std::ostream& out, std::span<const Control> controls, InputCsvOptions options = {});

    /// Adds the next tick. Throws `Error` if it needs a column that the options leave out.
    void write(const TickInput& input);
    /// Makes sure that the last tick has a row, so that the file covers the whole match.
    void finish();

private:
    void write_row(const TickInput& input, std::uint32_t player, Tick tick);

    std::ostream* out_;
    InputCsvOptions options_;
    Tick next_tick_;
    std::vector<Control> controls_;
    TickInput previous_;
    bool previous_has_row_ = true;
    std::string row_;
};

}  // namespace lockstep
