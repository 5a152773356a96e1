#include <fmt/format.h>

#include <lockstep/replay/recorder.hpp>
#include <lockstep/sim/fields.hpp>
#include <lockstep/sim/scene.hpp>
#include <lockstep/sim/scene_extras.hpp>

#include "compact.hpp"
#include "format/chunk_writer.hpp"
#include "format/input_block.hpp"
#include "format/payloads.hpp"
#include "format/states.hpp"
#include "io/journal_file.hpp"

namespace lockstep {

/// The state of a recording, and the writes that end it if they fail.
struct Recorder::Journal {
    Journal(const std::filesystem::path& path, ReplayHeader checked_header,
            const detail::HeaderChunks& header_chunks)
        : header(std::move(checked_header)),
          block(header.setup.players, header.controls),
          tick(header.first_tick),
          input_end(tick),
          output(path),
          writer([this](ByteView bytes) { output.file().write(bytes); }) {
        for (const auto& [kind, bytes] : header_chunks) write(kind, bytes);
    }

    /// Runs `action`. If it throws, the recording is abandoned.
    template <class Action>
    void or_abandon(Action action) {
        LOCKSTEP_ASSERT(!ended, "this recording has ended");
        try {
            action();
        } catch (const Error& error) {
            abandon();
            throw Error(error.what() + output.whereabouts());
        } catch (...) {
            abandon();
            throw;
        }
    }

    void abandon() {
        ended = true;
        output.withdraw();
    }

    void write(const detail::ChunkKind& kind, ByteView bytes) {
        detail::check_chunk_size(kind, bytes);
        or_abandon([&] {
            writer.write(kind, tick, bytes);
            output.file().flush();
        });
    }

    void write_hash() {
        payload.clear();
        detail::append_hash(payload, hash);
        write(detail::hash_kind, payload);
        hash_written = true;
    }

    void compact(const Progress& progress) {
        // The journal has the lock.
        AtomicFile compacted(*output.path(), OutputLock());
        {
            // Windows cannot replace a file that is open.
            const Replay journal(*output.path());
            if (journal.last_tick() != tick) throw Error("another program has changed the recording");
            detail::write_compact(journal, {header.first_tick, tick, input_end - tick}, compacted, progress);
        }
        compacted.commit();
    }

    ReplayHeader header;
    detail::InputBlock block;
    Tick tick;
    Tick input_end;
    detail::JournalFile output;
    detail::ChunkWriter writer;
    detail::StateEncoder states;
    detail::StateEncoder scenes;
    Scene scene;
    RecorderOptions options;
    Bytes payload;
    Hash hash = 0;
    bool hash_written = false;
    std::optional<Tick> last_keyframe;
    bool ended = false;
};

namespace {

ReplayHeader header_at(ReplayHeader header, const Simulation& simulation) {
    const bool fields = simulation.abilities().fields;
    header.first_tick = simulation.tick();
    header.from_snapshot = fields && (header.from_snapshot || header.first_tick != 0);
    if (fields) header.schema = simulation.schema();
    return header;
}

}  // namespace

Recorder::Recorder(const std::filesystem::path& path, ReplayHeader header, Hash first_hash) {
    header.check();
    const detail::HeaderChunks chunks = detail::encode_header(header);
    for (const auto& [kind, payload] : chunks) detail::check_chunk_size(kind, payload);
    journal_ = std::make_unique<Journal>(path, std::move(header), chunks);
    journal_->hash = first_hash;
    journal_->write_hash();
}

Recorder::Recorder(const std::filesystem::path& path, ReplayHeader header, const Simulation& simulation,
                   const RecorderOptions& options)
    : Recorder(path, header_at(std::move(header), simulation), simulation.hash()) {
    if (simulation.abilities().fields) journal_->options = {options.keyframe_interval_ticks, options.states};
    journal_->options.scenes = options.scenes && simulation.abilities().scene;
    if (journal_->options.scenes) journal_->write(detail::looks_kind, to_bytes(options.looks));
    if (journal_->header.from_snapshot) add_keyframe(simulation.snapshot());
    add_what_every_tick_stores(simulation);
}

void Recorder::add_what_every_tick_stores(const Simulation& simulation) {
    if (journal_->options.states) add_state(simulation.snapshot());
    if (!journal_->options.scenes) return;
    simulation.scene(journal_->scene);
    add_scene(journal_->scene);
}

Recorder::Recorder(Recorder&&) noexcept = default;
Recorder& Recorder::operator=(Recorder&&) noexcept = default;
Recorder::~Recorder() = default;

const ReplayHeader& Recorder::header() const { return journal_->header; }
Tick Recorder::tick() const { return journal_->tick; }
bool Recorder::ended() const { return journal_->ended; }

Hash Recorder::step(Simulation& simulation, const TickInput& input) {
    LOCKSTEP_ASSERT(simulation.tick() == tick(),
                    "the simulation was stepped or restored without the recorder");
    simulation.step(add_input(input));
    return add_result(simulation);
}

Hash Recorder::add_result(const Simulation& simulation) {
    add_hash(simulation.hash());
    const std::uint32_t interval = journal_->options.keyframe_interval_ticks;
    if (interval != 0 && tick() % interval == 0) add_keyframe(simulation.snapshot());
    add_what_every_tick_stores(simulation);
    return journal_->hash;
}

const TickInput& Recorder::add_input(const TickInput& input) {
    Journal& journal = *journal_;
    LOCKSTEP_ASSERT(journal.input_end == tick(), "the last input has no hash yet");
    LOCKSTEP_ASSERT(!header().from_snapshot || journal.last_keyframe, "the starting snapshot comes first");
    try {
        if (tick() == limits::last_tick) throw Error("that tick is the limit of a replay");
        input.check(header().setup.players, header().controls);
    } catch (const Error& error) {
        throw Error(fmt::format("cannot record the input of tick {}: {}", tick(), error.what()));
    }
    journal.block.clear();
    journal.block.append(input);
    journal.block.encode(journal.payload);
    // One tick is too little to compress.
    detail::ChunkKind kind = detail::input_kind;
    kind.zstd_level = 0;
    journal.write(kind, journal.payload);
    ++journal.input_end;
    journal.block.decode(journal.payload);
    return journal.block.at(0);
}

void Recorder::add_hash(Hash hash) {
    Journal& journal = *journal_;
    LOCKSTEP_ASSERT(journal.input_end != tick(), "a hash follows an input");
    ++journal.tick;
    journal.hash = hash;
    journal.hash_written = false;
    if (tick() % header().hash_interval == 0) journal.write_hash();
}

void Recorder::add_keyframe(const Snapshot& snapshot) {
    LOCKSTEP_ASSERT(snapshot.tick == tick(), "the snapshot is not of the recorder's tick");
    if (journal_->last_keyframe == tick()) return;
    journal_->write(detail::keyframe_kind, detail::encode_keyframe(header(), snapshot));
    journal_->last_keyframe = tick();
}

void Recorder::add_state(const Snapshot& snapshot) {
    LOCKSTEP_ASSERT(snapshot.tick == tick(), "the snapshot is not of the recorder's tick");
    Journal& journal = *journal_;
    if (journal.states.tick() == tick()) return;
    journal.write(detail::state_kind,
                  journal.states.encode(tick(), detail::encode_keyframe(header(), snapshot)));
}

void Recorder::add_scene(const Scene& scene) {
    LOCKSTEP_ASSERT(scene.tick == tick(), "the scene is not of the recorder's tick");
    if (journal_->scenes.tick() == tick()) return;
    journal_->write(detail::scene_kind, journal_->scenes.encode(tick(), encode_scene(scene)));
}

void Recorder::mark(std::string_view name, std::string_view text) {
    journal_->write(detail::marker_kind,
                    detail::encode_marker({tick(), std::string(name), std::string(text)}));
}

void Recorder::close(const Progress& progress) {
    Journal& journal = *journal_;
    if (!journal.hash_written) journal.write_hash();
    journal.or_abandon([&] {
        // A device or a pipe cannot be read back, so there the journal itself becomes the closed file.
        if (!journal.output.path()) journal.writer.finish(tick(), journal.input_end);
        journal.output.file().close();
        if (journal.output.path()) journal.compact(progress);
    });
    journal.ended = true;
    journal.output.succeed();
}

std::filesystem::path Recorder::abandon() {
    if (journal_->ended) return {};
    journal_->abandon();
    return journal_->output.path().value_or(std::filesystem::path());
}

void Recorder::discard() {
    std::error_code ignored;
    std::filesystem::remove(abandon(), ignored);
}

}  // namespace lockstep
