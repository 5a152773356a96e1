#include <algorithm>

#include <lockstep/replay/atomic_file.hpp>
#include <lockstep/replay/states.hpp>
#include <lockstep/sim/fields.hpp>

#include "bundle/layout.hpp"
#include "format/chunk_writer.hpp"
#include "format/input_block.hpp"
#include "format/payloads.hpp"

namespace lockstep {
namespace {

/// A bundle starts at the last keyframe that is this long before the desync, if there is one.
constexpr std::uint64_t bundle_lead_seconds = 10;
constexpr std::size_t bundle_block_hashes = 4096;
/// A host writes a bundle between two ticks.
constexpr int bundle_zstd_level = 1;

/// What both sides have in common.
struct SharedPast {
    ReplayHeader header;
    /// The state of the first tick, if that is before the desync and play starts from it.
    std::optional<Snapshot> start;
    /// Of the ticks before the desync.
    std::vector<Hash> hashes;
    /// The payloads of the input chunks, by their first ticks.
    std::vector<std::pair<Tick, Bytes>> inputs;
    Tick last_tick = 0;
    /// What the right side has to show, with anything that the recording adds.
    BundleTestimony right;
};

SharedPast no_shared_past(const BundleSource& source) {
    SharedPast past{.header = source.header, .last_tick = source.summary.tick, .right = source.right};
    past.header.first_tick = source.summary.tick;
    past.header.from_snapshot = false;
    past.header.hash_interval = 1;
    return past;
}

BundleTestimony with_recording(BundleTestimony right, const Replay& replay, Tick tick,
                               std::size_t most_hashes) {
    HashCursor hashes(replay);
    if (hashes.at(tick) != right.hashes.front()) return right;
    if (!right.state || right.state->tick != tick) right.state = StateCursor(replay).at(tick);
    while (right.hashes.size() < most_hashes) {
        const std::optional<Hash> next = hashes.at(tick + static_cast<Tick>(right.hashes.size()));
        if (!next) break;
        right.hashes.push_back(*next);
    }
    return right;
}

void gather_shared_inputs(SharedPast& past, const Replay& replay,
                          const std::optional<TickInput>& last_input) {
    InputCursor inputs(replay);
    detail::InputBlock block(past.header.setup.players, past.header.controls);
    for (Tick tick = past.header.first_tick; tick < past.last_tick;) {
        Bytes& payload = past.inputs.emplace_back(tick, Bytes()).second;
        for (block.clear(); tick < past.last_tick && !block.full(); ++tick)
            block.append(tick == replay.last_tick() && last_input ? *last_input : inputs.at(tick));
        block.encode(payload);
    }
}

SharedPast recorded_past(const BundleSource& source) {
    const Replay replay(source.recording, {.salvage = true});
    const Tick tick = source.summary.tick;
    const bool extended = source.last_input && replay.last_tick() + 1 == tick;
    const Tick input_end = replay.last_tick() + (extended ? 1 : 0);
    if (tick < replay.first_tick() || tick > input_end || replay.header().hash_interval != 1)
        return no_shared_past(source);
    if (extended) source.last_input->check(replay.header().setup.players, replay.header().controls);

    SharedPast past{.header = replay.header(),
                    .right = with_recording(source.right, replay, tick, source.wrong.hashes.size())};
    const std::size_t hashed = std::min(past.right.hashes.size(), source.wrong.hashes.size());
    past.last_tick = tick + static_cast<Tick>(std::min<std::size_t>(hashed - 1, input_end - tick));
    ReplayHeader& header = past.header;
    for (const Tick keyframe : replay.keyframe_ticks()) {
        if (keyframe <= header.first_tick || keyframe + bundle_lead_seconds * header.tick_rate > tick)
            continue;
        header.first_tick = keyframe;
        header.from_snapshot = true;
    }
    if (header.from_snapshot && header.first_tick < tick) past.start = replay.keyframe(header.first_tick);

    HashCursor hashes(replay);
    past.hashes.reserve(tick - header.first_tick);
    for (Tick each = header.first_tick; each < tick; ++each)
        past.hashes.push_back(hashes.at(each).value_or(0));
    gather_shared_inputs(past, replay, source.last_input);
    return past;
}

SharedPast shared_past(const BundleSource& source) {
    try {
        return recorded_past(source);
    } catch (const Error&) {
        // The states are worth keeping even if the recording is not to be had.
        return no_shared_past(source);
    }
}

Bytes bundle_side(const SharedPast& past, Tick tick, const BundleTestimony& side) {
    const Snapshot* state = side.state && side.state->tick == tick ? &*side.state : nullptr;
    ReplayHeader header = past.header;
    if (header.first_tick == tick)
        header.from_snapshot = state != nullptr && (header.from_snapshot || tick != 0);
    header.check();

    Bytes out;
    detail::ChunkWriter writer([&out](ByteView bytes) { out.insert(out.end(), bytes.begin(), bytes.end()); });
    for (const auto& [kind, payload] : detail::encode_header(header))
        writer.write(kind, header.first_tick, payload);
    detail::ChunkKind input_kind = detail::input_kind;
    input_kind.zstd_level = bundle_zstd_level;
    for (const auto& [first, payload] : past.inputs) writer.write(input_kind, first, payload);

    std::vector<Hash> hashes = past.hashes;
    hashes.insert(hashes.end(), side.hashes.begin(), side.hashes.end());
    hashes.resize(std::size_t{past.last_tick - header.first_tick} + 1);
    for (std::size_t first = 0; first < hashes.size(); first += bundle_block_hashes) {
        Bytes payload;
        for (std::size_t i = first; i < std::min(hashes.size(), first + bundle_block_hashes); ++i)
            detail::append_hash(payload, hashes[i]);
        writer.write(detail::hash_kind, header.first_tick + static_cast<Tick>(first), payload);
    }
    for (const Snapshot* keyframe : {past.start ? &*past.start : nullptr, state}) {
        if (keyframe != nullptr)
            writer.write(detail::keyframe_kind, keyframe->tick, detail::encode_keyframe(header, *keyframe));
    }
    writer.finish(past.last_tick, past.last_tick);
    return out;
}

}  // namespace

void write_bundle(const std::filesystem::path& path, const BundleSource& source) {
    if (source.right.hashes.empty() || source.wrong.hashes.empty())
        throw Error("a desync bundle needs each side's hash of the first bad tick");
    const Tick tick = source.summary.tick;
    const SharedPast past = shared_past(source);
    const Bytes right = bundle_side(past, tick, past.right);
    const Bytes wrong = bundle_side(past, tick, source.wrong);
    const Bytes contents = to_bytes(detail::BundleContents{source.summary, right.size(), wrong.size()});
    const auto size = static_cast<std::uint32_t>(contents.size());

    AtomicFile file(path);
    file.write(detail::bundle_magic);
    file.write(to_bytes(bundle_format_version));
    file.write(detail::encode_chunk_header({.type = detail::bundle_chunk_type,
                                            .flags = detail::required_flag,
                                            .tick = tick,
                                            .stored_bytes = size,
                                            .raw_bytes = size,
                                            .checksum = detail::chunk_checksum(contents)}));
    for (const Bytes* part : {&contents, &right, &wrong}) file.write(*part);
    file.commit();
}

}  // namespace lockstep
