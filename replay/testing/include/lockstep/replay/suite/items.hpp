#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/replay/file_name.hpp>

namespace lockstep {

/// One case or one replay of a suite.
struct TestItem {
    /// As it was named, or below the folder that was named.
    std::filesystem::path path;
    /// What it will simulate, as far as can be told without the game. 0 for a file that cannot be read.
    std::uint64_t ticks = 0;
    /// The replay that it plays: `path` itself, or the one that a case names.
    std::optional<std::filesystem::path> replay;
    /// Whether it compares the hashes of `replay`.
    bool checks_hashes = false;
    /// For a test that a folder holds under a name which is nearly right: the right name. It cannot pass.
    std::string meant_name;

    /// A case is a `.toml` file, and anything else is a replay.
    bool is_case() const { return has_suffix(path, ".toml"); }
};

/// The same path for every name of one file.
std::filesystem::path file_identity(const std::filesystem::path& path);

struct FoundTests {
    /// Sorted, and each comes once.
    std::vector<TestItem> items;
};

/// The files that `paths` name, and each `*.case.toml` and `*.replay` at any depth in the folders that they
/// name, less hidden ones. A replay in such a folder that one of the cases names is left to that case. A
/// test there with a mistaken name, such as `gate.case.tml`, is an item with a `meant_name`. Throws `Error`
/// if a path is missing or a folder cannot be read.
FoundTests find_tests(const std::vector<std::filesystem::path>& paths);

/// The files that `paths` name, and each `*.replay` in their folders, which are scanned in the same way.
std::vector<std::filesystem::path> find_replays(const std::vector<std::filesystem::path>& paths);

/// Part `number`, from 1, of `count` parts with about equal ticks, in the order of `items`. Which files share
/// a part depends neither on that order nor on where their folder is. No part is empty unless there are more
/// parts than items.
std::vector<TestItem> take_shard(const std::vector<TestItem>& items, std::uint32_t number,
                                 std::uint32_t count);

}  // namespace lockstep
