#pragma once

/// The things that a walk can do.

#include <functional>

#include <lockstep/sim/fields/walk.hpp>

namespace lockstep::detail {

using WalkFunction = std::function<void(Walk&)>;

/// Encodes a walk as a field list would be. It keeps its memory, so a steady tick allocates nothing.
class WalkWriter final : public Walk, Sink {
public:
    WalkWriter() : Walk(false) {}

    enum class Purpose : bool { save, hash };

    /// The bytes last until the next call.
    ByteView encode(const WalkFunction& function, Purpose purpose);
    using Sink::met_nan;

private:
    struct Link {
        const void* target;
        std::size_t offset;
        Stray stray;
    };

    void pointer(const char* name, void* slot, std::size_t size, Stray stray) override;
    void visit(const char* name, void* value, const FieldType& type) override;
    void open_list(const char* name) override;
    bool next_item(bool more) override;
    void consume(ByteView bytes) override;

    std::size_t used() const { return static_cast<std::size_t>(next - bytes_.data()); }
    void move_to(std::size_t offset);
    void run(const WalkFunction& function);
    void index_objects();
    std::size_t slot_of(const void* address) const;
    bool resolve_links();

    Bytes bytes_ = Bytes(4096);
    std::vector<std::size_t> count_offsets_;
    std::vector<Link> links_;
    /// A hash table of the objects: an address and its id, or null.
    std::vector<std::pair<const void*, std::int32_t>> ids_;
    bool seeks_stray_ = false;
};

Schema describe_walk(const WalkFunction& function);

/// Tells the thread's `Locator`, if it has one, where the bytes of `WalkWriter` come from.
void locate_walk(const WalkFunction& function);

/// Loads what `WalkWriter` wrote for the same function.
void read_walk(ByteView bytes, const WalkFunction& function);

/// Loads by name. Fields that `stored` lacks keep their values, and lists that it lacks become empty.
void migrate_walk(const Value& stored, const WalkFunction& function);

}  // namespace lockstep::detail
