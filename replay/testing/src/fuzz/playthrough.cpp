#include <fmt/format.h>

#include <lockstep/replay/fuzz/playthrough.hpp>
#include <lockstep/replay/start.hpp>

#include "compact.hpp"
#include "format/chunk_writer.hpp"
#include "format/input_block.hpp"
#include "format/payloads.hpp"

namespace lockstep {
namespace {

/// Writes the chunks of a replay to memory, a tick at a time, as a journal has them.
class MemoryRecorder {
public:
    MemoryRecorder(const ReplayHeader& header, Hash first_hash)
        : header_(header),
          writer_([this](ByteView more) { bytes_.insert(bytes_.end(), more.begin(), more.end()); }),
          block_(header.setup.players, header.controls),
          input_end_(header.first_tick) {
        header.check();
        for (const auto& [kind, payload] : detail::encode_header(header))
            writer_.write(kind, input_end_, payload);
        add_hash(first_hash);
    }

    void add_keyframe(const Snapshot& snapshot) {
        writer_.write(detail::keyframe_kind, last_tick_, detail::encode_keyframe(header_, snapshot));
    }

    /// Step on the result, which is what a reader of the replay will get.
    const TickInput& add_input(const TickInput& input) {
        input.check(header_.setup.players, header_.controls);
        block_.clear();
        block_.append(input);
        block_.encode(payload_);
        // One tick is too little to compress.
        detail::ChunkKind kind = detail::input_kind;
        kind.zstd_level = 0;
        writer_.write(kind, input_end_++, payload_);
        block_.decode(payload_);
        return block_.at(0);
    }

    void add_hash(Hash hash) {
        last_tick_ = input_end_;
        payload_.clear();
        detail::append_hash(payload_, hash);
        writer_.write(detail::hash_kind, last_tick_, payload_);
    }

    Replay close() {
        writer_.finish(last_tick_, input_end_);
        return {std::move(bytes_), "the match"};
    }

private:
    const ReplayHeader& header_;
    Bytes bytes_;
    detail::ChunkWriter writer_;
    detail::InputBlock block_;
    Bytes payload_;
    Tick last_tick_ = 0;
    Tick input_end_;
};

}  // namespace

std::unique_ptr<Simulation> Playthrough::start(const Game& game) const {
    return snapshot ? detail::load_keyframe(game, setup, *snapshot, snapshot_hash) : game.start(setup);
}

Playthrough read_playthrough(const Replay& replay, const GameInfo& game) {
    const ReplayHeader& header = replay.header();
    const std::uint32_t steps = replay.ticks() + replay.pending_inputs();
    detail::check_playable(replay, game);
    if (steps > limits::playthrough_ticks)
        detail::refuse_to_play(replay,
                               fmt::format("it has over {} ticks; trim it first", limits::playthrough_ticks));
    Playthrough play{.setup = header.setup};
    if (header.from_snapshot) {
        play.snapshot = replay.keyframe(header.first_tick);
        play.snapshot_hash = replay.hash(header.first_tick).value_or(0);
    }
    InputCursor cursor(replay, game);
    play.inputs.reserve(steps);
    for (std::uint32_t step = 0; step < steps; ++step)
        play.inputs.push_back(cursor.at(header.first_tick + step));
    return play;
}

Replay record_playthrough(const Playthrough& play, const Game& game) {
    ReplayHeader header = make_header(game.info, play.setup);
    std::unique_ptr<Simulation> simulation;
    try {
        simulation = play.start(game);
    } catch (const ChildFailure&) {
        // There is no state to hash, and the setup alone shows the fault.
        return MemoryRecorder(header, 0).close();
    }
    header.first_tick = play.first_tick();
    if (simulation->abilities().fields) {
        header.from_snapshot = play.snapshot.has_value();
        header.schema = simulation->schema();
    }
    MemoryRecorder recorder(header, simulation->hash());
    if (header.from_snapshot) recorder.add_keyframe(simulation->snapshot());
    const TickInput* input = nullptr;
    detail::Run run(std::move(simulation), play.first_tick(),
                    [&input](Tick, const Simulation&) -> const TickInput& { return *input; });
    for (const TickInput& next : play.inputs) {
        input = &recorder.add_input(next);
        Hash hash = 0;
        try {
            run.step();
            hash = run.simulation().hash();
        } catch (const Error&) {
            break;
        }
        recorder.add_hash(hash);
    }
    return recorder.close();
}

void record_playthrough(const Playthrough& play, const Game& game, const std::filesystem::path& path) {
    // The output is taken first, so that a path that cannot be written costs no match.
    AtomicFile file(path);
    const Replay replay = record_playthrough(play, game);
    detail::write_compact(replay, {replay.first_tick(), replay.last_tick(), replay.pending_inputs()}, file,
                          {});
    file.commit();
}

}  // namespace lockstep
