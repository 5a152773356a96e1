#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lockstep/replay/cases/expectation.hpp>
#include <lockstep/sim/setup.hpp>

namespace lockstep {

/// The newest version of the case format that this library reads.
inline constexpr std::uint32_t case_format_version = 1;

namespace limits {
inline constexpr std::uint32_t case_bytes = 16U << 20;
}

/// A match and what is expected of it; see docs/reference/cases.md. With no source of input, the controls are
/// at rest.
struct Case {
    /// Its own file. The paths below are as written, so relative to that file's folder.
    std::filesystem::path path;
    std::string description;
    std::string game;

    /// A replay case takes these three from its replay.
    std::string level;
    std::uint64_t seed = 0;
    /// By default those of the CSV, or the fewest that the game takes.
    std::optional<std::uint32_t> players;

    std::map<std::string, std::string> overrides;
    /// Laid over the present content, file by file: first the folder, then `content`.
    std::filesystem::path content_folder;
    ContentFiles content;

    /// At most one of these four: a CSV file, CSV text, a replay, or the seed of bots.
    std::filesystem::path inputs;
    std::string csv;
    std::filesystem::path replay;
    std::optional<std::uint64_t> bots;
    /// The line of the file on which `csv` starts, for messages.
    std::uint32_t csv_line = 1;

    /// The number of steps. By default all that the CSV or the replay covers.
    std::optional<Tick> ticks;
    bool allow_unfinished = false;
    /// Whether the hashes of `replay` are to be checked as well.
    bool hashes = true;

    std::vector<Expectation> expectations;

    /// Where a file that the case names is.
    std::filesystem::path locate(const std::filesystem::path& named) const {
        return path.parent_path() / named;
    }
};

/// Reads a case file of any name. Throws `Error` with the place, the cause and a suggestion.
Case read_case(const std::filesystem::path& path);

/// The same for text that is, or will be, at `path`.
Case parse_case(std::string_view text, const std::filesystem::path& path);

/// The TOML that `parse_case` reads back. Throws `Error` for text that is not UTF-8.
std::string case_text(const Case& test);

/// Whether a scan of a folder should take this file for a case: its name ends in `.case.toml`.
bool looks_like_case(const std::filesystem::path& path);

}  // namespace lockstep
