#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "support/command.hpp"

/// The one rule for every file that a command writes: it replaces only a file of its own kind, and never an
/// input or a read-only file, unless `--force` is given. No two processes write one file at once.
namespace lockstep::cli {

enum class OutputKind {
    replay,
    junit,
    trace,
    picture,
    page,
    /// One that `shrink` wrote and nobody has edited.
    shrunk_case,
    /// It is there to be edited, so it replaces nothing.
    drafted_case,
};

/// `-o FILE`, for a replay.
Option output_option();
Option force_option();

/// Throws `Error` unless the rule lets `path` be written. The command's own file arguments count as inputs,
/// and so do `inputs`. Call it before any long work.
void check_output(const Arguments& arguments, const std::filesystem::path& path, OutputKind kind,
                  std::vector<std::filesystem::path> inputs = {});

/// The file that `option` names, after `check_output`.
std::filesystem::path output_path(const Arguments& arguments, OutputKind kind,
                                  const std::string& option = "output");

/// Throws `Error` unless a file could be made at `path`.
void require_writable(const std::filesystem::path& path);

}  // namespace lockstep::cli
