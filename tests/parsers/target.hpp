#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include <lockstep/sim/base/assert.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/types.hpp>

namespace lockstep::parsers {

/// One way for bytes from outside to reach the library.
struct Target {
    /// Valid inputs to start from. `run` must accept each.
    std::vector<Bytes> seeds;
    /// Throws `Error` if the input is refused. Anything else that it throws is a finding.
    std::function<void(ByteView)> run;
};

Target replay_target();
Target framing_target();
Target snapshot_target();
Target state_target();
/// As `state_target`, on a game that forgets to validate an index.
Target planted_target();
Target csv_target();
Target command_target();
Target art_target();
Target content_target();
Target case_target();
Target path_target();
Target query_target();
Target requests_target();
Target replies_target();
Target handshake_target();
Target server_target();
Target client_target();
Target looks_target();
Target editor_target();

/// A path in a folder that lasts as long as the process.
std::filesystem::path scratch_path(const std::string& name);
/// Writes the file at `scratch_path(name)`.
std::filesystem::path scratch_file(const std::string& name, ByteView bytes);
Bytes file_bytes(const std::filesystem::path& path);

inline const std::filesystem::path fixtures = std::filesystem::path(LOCKSTEP_TESTS_DIR) / "formats/v1";

/// Goes on to the next use of an input, even if this one refuses it.
inline bool accepts(const std::function<void()>& use) {
    try {
        use();
        return true;
    } catch (const Error&) {
        return false;
    }
}

/// For what no input may make fail.
inline void expect_accepted(const std::string& what, const std::function<void()>& use) {
    try {
        use();
    } catch (const Error& error) {
        LOCKSTEP_ASSERT(false, what + " is refused: " + error.what());
    }
}

}  // namespace lockstep::parsers
