#include <algorithm>
#include <map>
#include <optional>

#include <lockstep/sim/base/limits.hpp>
#include <lockstep/sim/fields/path.hpp>

#include "fields/walkers.hpp"

namespace lockstep {
namespace {

/// The id of a null pointer.
constexpr std::int32_t no_object = -1;

[[noreturn]] void refuse_walk(const char* name, const std::string& cause) {
    throw Error("in the game's walk, '" + std::string(name != nullptr ? name : "") + "' " + cause);
}

const void* pointer_in(const void* slot) {
    const void* target = nullptr;
    std::memcpy(static_cast<void*>(&target), slot, sizeof target);
    return target;
}

void set_pointer(void* slot, const void* target) {
    std::memcpy(slot, static_cast<const void*>(&target), sizeof target);
}

}  // namespace

void Walk::text(const char* name, char* buffer, std::size_t size) {
    std::string held(buffer, std::find(buffer, buffer + size, '\0'));
    field(name, held);
    if (held.size() >= size)
        refuse_walk(name, "is too long for its buffer of " + std::to_string(size) + " bytes");
    if (loading_) buffer[held.copy(buffer, held.size())] = '\0';
}

void Walk::push(bool is_list, const char* name, std::uint32_t most) {
    // A list and its item are a level each in a schema.
    if (2 * groups_.size() + 4 > limits::nesting) refuse_walk(name, "is nested too deep");
    groups_.push_back({is_list, most, items, name != nullptr ? name : ""});
}

void Walk::begin(const char* name) {
    push(false, name, 0);
    open_record(name);
}

void Walk::end() {
    if (groups_.empty()) throw Error("in the game's walk, there is an end with no begin");
    if (groups_.back().is_list) expect_end();
    close_record();
    groups_.pop_back();
}

void Walk::list(const char* name, std::uint32_t most) {
    push(true, name, most);
    items = 0;
    open_list(name);
}

bool Walk::turn_to_item(bool more) {
    if (groups_.empty() || !groups_.back().is_list)
        throw Error("in the game's walk, there is an item outside a list, or a begin with no end before it");
    more = next_item(more);
    const Group& list = groups_.back();
    if (more) ++items;
    if (items > list.most)
        refuse_walk(list.name.c_str(), "has more than " + std::to_string(list.most) + " items");
    if (more) return true;
    items = list.outer_items;
    groups_.pop_back();
    return false;
}

void Walk::object(void* address, std::size_t size) {
    if (address == nullptr) throw Error("in the game's walk, an object is null");
    objects_.push_back({address, size});
}

void Walk::index(const char* name, void* slot, const void* array, std::size_t count, std::size_t item_size) {
    std::int32_t position = no_object;
    if (const void* target = pointer_in(slot); target != nullptr && item_size != 0) {
        const std::size_t offset =
            reinterpret_cast<std::uintptr_t>(target) - reinterpret_cast<std::uintptr_t>(array);
        if (offset % item_size == 0 && offset / item_size < std::min<std::size_t>(count, INT32_MAX)) {
            position = static_cast<std::int32_t>(offset / item_size);
        } else if (!loading_) {
            refuse_walk(name, "points to no item of its array");
        }
    }
    stand_for(sizeof position, {slot, sizeof slot, detail::Residence::Form::index, array, item_size});
    field(name, position);
    if (!loading_) return;
    if (position != no_object && static_cast<std::size_t>(position) >= count)
        refuse_walk(name, "is stored as item " + std::to_string(position) + " of " + std::to_string(count));
    set_pointer(slot,
                position == no_object ? nullptr : static_cast<const char*>(array) + position * item_size);
}

void Walk::restart() {
    groups_.clear();
    objects_.clear();
}

void Walk::expect_end() const {
    if (groups_.empty()) return;
    refuse_walk(groups_.back().name.c_str(),
                groups_.back().is_list ? "is left before an item has returned false" : "has no end");
}

namespace detail {

// Inline copies are in the CPU's byte order, so on a big-endian one they never find room.
void WalkWriter::move_to(std::size_t offset) {
    next = bytes_.data() + offset;
    limit = little_endian ? bytes_.data() + bytes_.size() : next;
}

void WalkWriter::consume(ByteView bytes) {
    const std::size_t offset = used();
    if (bytes_.size() - offset < bytes.size()) bytes_.resize(2 * (offset + bytes.size()));
    std::memcpy(bytes_.data() + offset, bytes.data(), bytes.size());
    move_to(offset + bytes.size());
}

void WalkWriter::visit(const char* /*name*/, void* value, const FieldType& type) {
    type.write(*this, value);
    flush();
}

void WalkWriter::open_list(const char* /*name*/) {
    count_offsets_.push_back(used());
    value(nullptr, std::uint32_t{0});
}

bool WalkWriter::next_item(bool /*more*/) {
    store_little(bytes_.data() + count_offsets_.back(), items);
    count_offsets_.pop_back();
    return false;
}

void WalkWriter::pointer(const char* name, void* slot, std::size_t /*size*/, Stray stray) {
    if (const void* target = pointer_in(slot)) {
        if (seeks_stray_ && stray == Stray::error && ids_[slot_of(target)].first == nullptr)
            refuse_walk(
                name,
                "points to no object of the walk; name that object, or set the pointer to null when it goes");
        links_.push_back({target, used(), stray});
    }
    value(name, no_object);
}

/// Fibonacci hashing with linear probing. Returns the slot that has the address, or the empty one for it.
std::size_t WalkWriter::slot_of(const void* address) const {
    const std::size_t mask = ids_.size() - 1;
    const std::uint64_t mixed = reinterpret_cast<std::uintptr_t>(address) * 0x9E3779B97F4A7C15U;
    std::size_t slot = static_cast<std::size_t>(mixed >> 32) & mask;
    while (ids_[slot].first != nullptr && ids_[slot].first != address) slot = (slot + 1) & mask;
    return slot;
}

void WalkWriter::index_objects() {
    std::size_t slots = 16;
    while (slots < 2 * objects_.size()) slots *= 2;
    ids_.assign(slots, {nullptr, no_object});
    std::int32_t id = 0;
    for (const Object& object : objects_) ids_[slot_of(object.address)] = {object.address, id++};
}

/// A pointer may come before its object, so ids are filled in at the end. False if one is astray.
bool WalkWriter::resolve_links() {
    if (links_.empty()) return true;
    index_objects();
    return std::all_of(links_.begin(), links_.end(), [this](const Link& link) {
        const std::int32_t id = ids_[slot_of(link.target)].second;
        store_little(bytes_.data() + link.offset, static_cast<std::uint32_t>(id));
        return id != no_object || link.stray == Stray::null;
    });
}

void WalkWriter::run(const WalkFunction& function) {
    move_to(0);
    // A walk that threw may have left some bytes gathered.
    flush();
    move_to(0);
    restart();
    count_offsets_.clear();
    links_.clear();
    function(*this);
    expect_end();
}

ByteView WalkWriter::encode(const WalkFunction& function, Purpose purpose) {
    set_for_hash(purpose == Purpose::hash);
    seeks_stray_ = false;
    run(function);
    if (resolve_links()) return {bytes_.data(), used()};
    // Names are not kept, so a second walk finds that of the pointer.
    seeks_stray_ = true;
    run(function);
    throw Error("in the game's walk, a pointer leads to no object");
}

namespace {

class WalkDescriber final : public Walk {
public:
    WalkDescriber() : Walk(false) { numbers_.fill(unknown); }

    Schema describe(const WalkFunction& function) && {
        function(*this);
        expect_end();
        const TypeId root = record_type(levels_.front().members);
        return std::move(builder_).finish(root);
    }

private:
    static constexpr TypeId unknown = UINT32_MAX;

    /// A record, or a list with its present item.
    struct Level {
        /// For each member its type, whether it has a name, and that name with its null. Thousands of items
        /// have the same, which then costs one lookup and no allocation.
        std::string members;
        /// Where the member that this level is has its type, in the level outside.
        std::size_t type_offset = 0;
        bool awaits_item = false;
        std::vector<Member> items;
    };

    void add_member(const char* name, TypeId type) {
        Level& level = levels_.back();
        if (level.awaits_item) refuse_walk(name, "comes between a list and its first item");
        level.members.append(reinterpret_cast<const char*>(&type), sizeof type)
            .push_back(name != nullptr ? 1 : 0);
        level.members.append(name != nullptr ? name : "").push_back('\0');
    }

    TypeId record_type(const std::string& members) {
        if (const auto known = records_.find(members); known != records_.end()) return known->second;
        Type record;
        FieldNamer namer;
        for (std::size_t at = 0; at < members.size();) {
            TypeId type = 0;
            std::memcpy(&type, &members[at], sizeof type);
            const char* name = &members[at + sizeof type + 1];
            record.members.push_back({namer.next(members[at + sizeof type] != 0 ? name : nullptr), type});
            at += sizeof type + std::strlen(name) + 2;
        }
        return records_[members] = builder_.add(std::move(record));
    }

    TypeId item_type(const std::string& members) {
        if (members.empty()) throw Error("in the game's walk, an item of a list has no fields");
        const bool is_bare = members.size() == sizeof(TypeId) + 2 && members[sizeof(TypeId)] == 0;
        if (!is_bare) return record_type(members);
        TypeId type = 0;
        std::memcpy(&type, members.data(), sizeof type);
        return type;
    }

    void visit(const char* name, void* value, const FieldType& type) override {
        TypeId& known = numbers_.at(static_cast<std::size_t>(type.number));
        if (known == unknown || type.number == Kind::record) known = type.describe(builder_, value);
        add_member(name, known);
    }

    void pointer(const char* name, void* /*slot*/, std::size_t /*size*/, Stray /*stray*/) override {
        value(name, no_object);
    }

    void open_record(const char* name) override {
        const std::size_t offset = levels_.back().members.size();
        add_member(name, unknown);
        levels_.push_back({.type_offset = offset});
    }

    void close_level(TypeId type) {
        const std::size_t offset = levels_.back().type_offset;
        levels_.pop_back();
        std::memcpy(&levels_.back().members[offset], &type, sizeof type);
    }

    void close_record() override { close_level(record_type(levels_.back().members)); }

    void open_list(const char* name) override {
        open_record(name);
        levels_.back().awaits_item = true;
    }

    bool next_item(bool more) override {
        Level& list = levels_.back();
        if (!std::exchange(list.awaits_item, false)) list.items.push_back({"", item_type(list.members)});
        list.members.clear();
        if (more) return true;
        std::vector<Member>& types = list.items;
        if (!types.empty() && std::equal(types.begin() + 1, types.end(), types.begin())) types.resize(1);
        close_level(builder_.add({.kind = Kind::list, .members = std::move(types)}));
        return false;
    }

    SchemaBuilder builder_;
    std::vector<Level> levels_{1};
    std::array<TypeId, static_cast<std::size_t>(Kind::record) + 1> numbers_{};
    std::map<std::string, TypeId> records_;
};

/// Puts as many bytes as `WalkWriter` does, in the same order, and keeps none.
class WalkLocator final : public Walk, Sink {
public:
    WalkLocator() : Walk(false) { Walk::locator_ = offer_to_locator(); }

    void run(const WalkFunction& function) {
        if (Walk::locator_ != nullptr) function(*this);
    }

private:
    void visit(const char* /*name*/, void* value, const FieldType& type) override {
        type.write(*this, value);
    }
    void open_list(const char* /*name*/) override { put_count(0); }
    bool next_item(bool more) override { return more; }
    void consume(ByteView /*bytes*/) override {}

    void pointer(const char* /*name*/, void* slot, std::size_t /*size*/, Stray /*stray*/) override {
        put_count(0, slot);
    }
};

/// What both ways of loading share: pointers, which are null until the walk has met every object.
class WalkLoader : public Walk {
public:
    WalkLoader() : Walk(true) {}

    void load(const WalkFunction& function) {
        function(*this);
        expect_end();
        for (const Link& link : links_) {
            const auto id = static_cast<std::size_t>(link.id);
            if (id >= objects_.size() || objects_[id].size < link.size)
                refuse_walk(link.name.c_str(), "is stored as object " + std::to_string(link.id) +
                                                   ", and there is none such of its type");
            set_pointer(link.slot, objects_[id].address);
        }
    }

private:
    struct Link {
        void* slot;
        std::size_t size;
        std::int32_t id;
        std::string name;
    };

    void pointer(const char* name, void* slot, std::size_t size, Stray /*stray*/) override {
        set_pointer(slot, nullptr);
        const std::int32_t id = value(name, no_object);
        if (id != no_object) links_.push_back({slot, size, id, name != nullptr ? name : ""});
    }

    std::vector<Link> links_;
};

class WalkReader final : public WalkLoader {
public:
    explicit WalkReader(Source& source) : source_(source) {}

private:
    void visit(const char* /*name*/, void* value, const FieldType& type) override {
        type.read(source_, value);
    }
    void open_list(const char* /*name*/) override { counts_.push_back(source_.get_count()); }

    bool next_item(bool /*more*/) override {
        if (items < counts_.back()) return true;
        counts_.pop_back();
        return false;
    }

    Source& source_;
    std::vector<std::uint32_t> counts_;
};

class WalkMigrator final : public WalkLoader {
public:
    explicit WalkMigrator(const Value& stored) { levels_.push_back({.fields = stored.fields()}); }

private:
    /// A record, or a list with its present item.
    struct Level {
        std::string path;
        std::vector<Field> fields;
        FieldNamer namer;
        std::string list_path;
        std::vector<Value> items;
        std::optional<Value> item;
    };

    /// The stored value of the next field, if there is one, and its path.
    std::pair<std::optional<Value>, std::string> take(const char* name) {
        Level& level = levels_.back();
        const std::string unique = level.namer.next(name);
        if (const Value* stored = find_field(level.fields, unique))
            return {*stored, member_path(level.path, unique)};
        return {name == nullptr ? std::exchange(level.item, std::nullopt) : std::nullopt, level.path};
    }

    void visit(const char* name, void* value, const FieldType& type) override {
        if (auto [stored, path] = take(name); stored) type.migrate(*stored, value, std::move(path));
    }

    void open_record(const char* name) override {
        const auto [stored, path] = take(name);
        if (stored) expect_kind(*stored, Kind::record, path);
        levels_.push_back({path, stored ? stored->fields() : std::vector<Field>()});
    }

    void close_record() override { levels_.pop_back(); }

    void open_list(const char* name) override {
        const auto [stored, path] = take(name);
        if (stored && stored->kind() != Kind::array) expect_kind(*stored, Kind::list, path);
        levels_.push_back({.list_path = path, .items = stored ? stored->items() : std::vector<Value>()});
    }

    bool next_item(bool /*more*/) override {
        Level& list = levels_.back();
        if (items == list.items.size()) {
            levels_.pop_back();
            return false;
        }
        list.item = list.items[items];
        list.path = item_path(list.list_path, items);
        list.fields = list.item->fields();
        list.namer = {};
        return true;
    }

    std::vector<Level> levels_;
};

}  // namespace

Schema describe_walk(const WalkFunction& function) { return WalkDescriber().describe(function); }

void locate_walk(const WalkFunction& function) { WalkLocator().run(function); }

void read_walk(ByteView bytes, const WalkFunction& function) {
    Source source(bytes);
    WalkReader(source).load(function);
    source.expect_end();
}

void migrate_walk(const Value& stored, const WalkFunction& function) { WalkMigrator(stored).load(function); }

}  // namespace detail
}  // namespace lockstep
