// How a `World` is hashed, described, saved and loaded. Each function follows the same order of fields.

#include <lockstep/sim/base/float_mode.hpp>
#include <lockstep/sim/world.hpp>

namespace lockstep {

void World::write(Sink& sink) const {
    const bool settled = changes_.empty() && sent_.empty();
    if (!settled && input_ != nullptr) throw Error("a step is unfinished, so there is no whole state");
    LOCKSTEP_ASSERT(settled, "changes or events are pending; call World::settle first");
    const DefaultFloatMode mode;
    sink.put(tick_);
    streams_.write(sink, input_ != nullptr);
    for (const auto& global : globals_) global->write(sink);
    timers_.write(sink);
    store_.write(sink);
}

Hash World::hash() const {
    Hasher hasher;
    write(hasher);
    return hasher.finish();
}

void World::save(Bytes& out) const {
    out.clear();
    BytesSink sink(out);
    write(sink);
    sink.finish();
}

Schema World::schema() const {
    SchemaBuilder builder;
    Type root{.kind = Kind::record};
    root.members.push_back({"tick", builder.add(Kind::u32)});
    root.members.push_back({"random", streams_.describe(builder)});
    Type globals{.kind = Kind::record};
    for (std::uint32_t i = 0; i < globals_.size(); ++i) {
        globals.members.push_back({rules_.globals_[i].text, globals_[i]->describe(builder)});
    }
    root.members.push_back({"globals", builder.add(std::move(globals))});
    root.members.push_back({"timers", timers_.describe(builder)});
    for (Member& member : store_.describe(builder)) root.members.push_back(std::move(member));
    const TypeId type = builder.add(std::move(root));
    return std::move(builder).finish(type, names_);
}

// Elements and events are plain, so only a global can change its type. Names are only ever added.
std::uint64_t World::schema_revision() const {
    if (!types_are_fixed_) {
        SchemaBuilder builder;
        for (const auto& global : globals_) global->describe(builder);
        types_are_fixed_ = !builder.depends_on_value();
    }
    return *types_are_fixed_ ? names_.entries().size() + 1 : 0;
}

void World::restore(ByteView state) {
    const DefaultFloatMode mode;
    forget_step();
    Source source(state);
    tick_ = source.get<Tick>();
    streams_.read(source);
    for (const auto& global : globals_) global->read(source);
    timers_.read(source);
    store_.read(source);
    source.expect_end();
}

void World::migrate(const Value& state) {
    const std::vector<Field> stored = state.fields();
    const auto part = [&](const char* name) -> const Value& {
        const Value* value = find_field(stored, name);
        if (value == nullptr) throw Error("the stored state is not that of a World");
        return *value;
    };
    const DefaultFloatMode mode;
    forget_step();
    migrate_fields(part("tick"), tick_, "tick");
    streams_.migrate(part("random"));
    const std::vector<Field> globals = part("globals").fields();
    for (std::uint32_t i = 0; i < globals_.size(); ++i) {
        const std::string& name = rules_.globals_[i].text;
        globals_[i]->migrate(find_field(globals, name), "globals." + name);
    }
    timers_.migrate(part("timers"));
    store_.migrate(part("entities"), part("free_ids"));
}

void World::forget_step() {
    // Ids that were reserved and never placed leave the store unfit to be mended row by row.
    if (!changes_.empty()) store_.clear();
    plan_.discard();
    changes_.clear();
    sent_.clear();
    delivering_.clear();
    shown_.reset(0);
    delivered_.clear();
    input_ = nullptr;
    ++revision_;
}

}  // namespace lockstep
