#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/replay/replay.hpp>

namespace lockstep {

/// The newest version of the bundle format that this library reads, and the one that it writes.
inline constexpr std::uint32_t bundle_format_version = 1;

/// One of the two whose hashes differ. The name is a peer's own choice, so escape it for a terminal.
struct BundlePeer {
    std::string name;
    /// None for a spectator.
    std::optional<std::uint32_t> slot;

    friend bool operator==(const BundlePeer&, const BundlePeer&) = default;
    LOCKSTEP_FIELDS(name, slot)
};

/// What a bundle says of its desync.
struct BundleSummary {
    /// The first tick whose hashes differ.
    Tick tick = 0;
    /// A tie: `right` and `wrong` are then just two who differ.
    bool undecided = false;
    BundlePeer right;
    BundlePeer wrong;

    friend bool operator==(const BundleSummary&, const BundleSummary&) = default;
    LOCKSTEP_FIELDS(tick, undecided, right, wrong)
};

/// What one side has to show.
struct BundleTestimony {
    /// Its own hashes, from the bad tick on. At least one.
    std::vector<Hash> hashes;
    /// Its real state on the bad tick. One of another tick is left out.
    std::optional<Snapshot> state;
};

/// All that `write_bundle` puts together.
struct BundleSource {
    BundleSummary summary;
    BundleTestimony right;
    BundleTestimony wrong;
    /// The match. The header of a recording that is of use takes its place.
    ReplayHeader header;
    /// The agreed recording, which may be an open journal and may end before or after the bad tick. If it is
    /// absent, unreadable or too short, the bundle starts at the bad tick, and has states and hashes but no
    /// past.
    std::filesystem::path recording;
    /// The input that led to the bad tick. It is needed only if the recording ends on the tick before, as it
    /// does after a tie.
    std::optional<TickInput> last_input;
};

/// Writes a desync as one file, whole or not at all. Each side's hashes go as far as the recording has
/// inputs. Throws `Error`. See docs/reference/bisect-and-audit.md.
void write_bundle(const std::filesystem::path& path, const BundleSource& source);

/// An open bundle: two replays of one match, which part on `summary.tick`.
struct Bundle {
    BundleSummary summary;
    /// With the agreed hashes.
    Replay right;
    /// With the wrong peer's own hashes.
    Replay wrong;
};

/// Whether the file starts as a bundle does, whatever its name. False if it cannot be read.
bool is_bundle(const std::filesystem::path& path);

/// Checks the whole file. Throws `Error` if it is damaged or cut short.
Bundle open_bundle(const std::filesystem::path& path);

/// The wrong side as a replay that starts from that peer's real state, so that any build that can load a
/// state plays what the peer saw. Nothing if the peer gave no state.
std::optional<Replay> from_wrong_state(const Bundle& bundle);

}  // namespace lockstep
