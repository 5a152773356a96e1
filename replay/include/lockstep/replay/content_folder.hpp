#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>

#include <lockstep/sim/game.hpp>

namespace lockstep {

/// Endings in lower case, such as ".toml"; for a file with no ending, its whole name.
using ContentKinds = std::set<std::string>;

/// Those of the game's built-in content, and those that it declares.
ContentKinds content_kinds(const GameInfo& game);
/// Those of `own`, which are a game's looks, and all that looks can use.
ContentKinds looks_kinds(const ContentFiles& own);

/// Throws `Error`, with a suggestion, if the name nearly has one of these endings.
void refuse_misnamed_content(const std::filesystem::path& path, const ContentKinds& kinds);

/// Gets one sentence that names the files of other kinds.
using LeftOut = std::function<void(const std::string& sentence)>;

/// The regular files of `kinds` below `folder`, less hidden files and editors' backups. Content goes into
/// every replay and to every client, so nothing else is even read. Symbolic links are followed. Throws
/// `Error` if there are none, if one cannot be read, if a name nearly has such an ending, as `tune.toml.txt`
/// does, or past a limit of docs/reference/limits.md.
ContentFiles read_content(const std::filesystem::path& folder, const ContentKinds& kinds = {".lua", ".toml"},
                          const LeftOut& left_out = {});

}  // namespace lockstep
