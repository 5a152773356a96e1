#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <memory>
#include <string>
#include <vector>

#include <lockstep/sim/input.hpp>
#include <lockstep/sim/input/command.hpp>

namespace lockstep {

class Simulation;

namespace limits {
/// The longest row of an input CSV, in UTF-8. It has room for a player's most and largest commands.
inline constexpr std::size_t csv_row_bytes = std::size_t{1} << 20;
inline constexpr std::size_t csv_columns = 16384;
/// The header must come within this many rows that are not blank.
inline constexpr std::size_t csv_header_rows = 1000;
/// For a pipe or a file out of tick order, whose rows are held in memory.
inline constexpr std::size_t csv_held_rows = std::size_t{1} << 24;
}  // namespace limits

/// Reads a match's input from CSV, as docs/reference/input-csv.md describes it.
/// Memory is constant for a file in tick order; a pipe, or rows in another order, are held in memory.
class InputCsvReader {
public:
    /// Checks the whole file. Throws `Error`, with `file:line:column` and the cause, for the first fault.
    InputCsvReader(const std::filesystem::path& path, std::vector<Control> controls,
                   CommandTypes commands = {});
    /// The same for a binary stream, which messages call `name`.
    InputCsvReader(std::unique_ptr<std::istream> stream, std::string name, std::vector<Control> controls,
                   CommandTypes commands = {});
    InputCsvReader(InputCsvReader&&) noexcept;
    InputCsvReader& operator=(InputCsvReader&&) noexcept;
    ~InputCsvReader();

    /// The highest player in the file, plus one.
    std::uint32_t players() const;
    /// The highest tick in the file, plus one.
    Tick ticks() const;
    /// Whole sentences for the user, about what was ignored or missing.
    const std::vector<std::string>& warnings() const;

    /// Goes to tick 0 of a match of `players`; at first the match has `players()`.
    /// Throws `Error` if the file has more players than that.
    void start(std::uint32_t players);
    /// The input of the next tick, valid until the next call. Past the file's end the last values hold.
    const TickInput& next();
    /// The same for a file whose commands may name entities by tag: `simulation` is about to take this input.
    /// Throws `Error`, with the place, for a tag that it lacks.
    const TickInput& next(const Simulation& simulation);
    /// Passes over a tick.
    void skip();

private:
    class Playback;
    std::unique_ptr<Playback> playback_;
};

}  // namespace lockstep
