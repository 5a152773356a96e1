#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <lockstep/sim/world/table.hpp>

namespace lockstep::detail {

/// Every entity's elements, and the ids that are free. Changes here are immediate; `World` buffers them.
class EntityStore {
public:
    explicit EntityStore(const Catalog<PlainType>& catalog);

    /// In iteration order, which is that of their elements' names and so owes nothing to history.
    const std::vector<Table*>& tables() const { return ordered_; }
    /// One more than the highest index in use.
    std::uint32_t index_count() const { return static_cast<std::uint32_t>(slots_.size()); }

    bool alive(Entity id) const { return table_of(id) != nullptr; }

    /// Null if the entity is gone or lacks the element.
    std::byte* find(Entity id, std::uint32_t element, std::size_t size) const {
        if (id.index >= slots_.size()) return nullptr;
        const Slot& slot = slots_[id.index];
        // The two tables that stand for no living entity have no columns.
        std::byte* column = tables_[slot.table]->column(element);
        return slot.generation == id.generation && column != nullptr ? column + slot.row * size : nullptr;
    }

    /// Null if the entity is gone.
    const Table* table_of(Entity id) const {
        if (id.index >= slots_.size()) return nullptr;
        const Slot& slot = slots_[id.index];
        return slot.generation == id.generation && slot.table > free_table ? tables_[slot.table].get()
                                                                           : nullptr;
    }

    /// Of a living entity, in its table.
    std::uint32_t row_of(Entity id) const { return slots_[id.index].row; }

    /// These ask the cache for what `find` will read: first the entity's slot, and once that has come, its
    /// elements.
    void prefetch_slot(Entity id) const {
        if (id.index < slots_.size()) LOCKSTEP_PREFETCH(&slots_[id.index]);
    }
    void prefetch_elements(Entity id) const;

    /// Takes an id for an entity that `place` will bring to life. Throws `Error` past `limits::entities`.
    Entity reserve();
    /// Gives a reserved or living entity exactly `elements`. It keeps their values; new ones must then be
    /// written.
    void place(Entity id, const ElementSet& elements);
    /// Frees a living entity's id.
    void destroy(Entity id);
    /// Sorts each table that has the element `Pose`, which is number `pose`, along a curve that fills the
    /// plane.
    void sort_by_position(std::uint32_t pose);
    void clear();
    /// Gives back the room that growing has left in large tables.
    void trim();

    /// Encodes the tables, then the free ids.
    void write(Sink& sink) const;
    /// The fields that `write` encodes.
    std::vector<Member> describe(SchemaBuilder& builder) const;
    /// Throws `Error` on bad data, which leaves the store empty.
    void read(Source& source);
    /// Loads by name from the fields that `describe` gave under another schema.
    void migrate(const Value& stored_entities, const Value& stored_free_ids);

private:
    /// Where an index lives. Slots are derived from the id columns, and are not saved.
    struct Slot {
        std::uint32_t generation = 0;
        std::uint32_t table = no_table;
        std::uint32_t row = 0;
    };

    /// One table's part of a snapshot that is being read.
    struct Incoming {
        ByteView ids;
        ByteView columns;
        std::uint32_t first_new_row = 0;
    };

    struct Row {
        std::uint32_t table;
        std::uint32_t row;
    };

    static constexpr std::uint32_t no_table = 0;
    /// Its ids are those to hand out next, the last first.
    static constexpr std::uint32_t free_table = 1;

    std::uint32_t table_for(const ElementSet& elements);
    void append(std::uint32_t table, Entity id);
    void remove_row(Slot slot);

    std::uint32_t find_incoming(Source& source);
    void release_changed_rows(std::uint32_t table);
    void resize_slots(std::uint64_t count);
    void claim(Entity id, Row place);

    const Catalog<PlainType>& catalog_;
    std::vector<Slot> slots_;
    std::vector<std::unique_ptr<Table>> tables_;
    std::vector<Table*> ordered_;
    std::vector<std::uint32_t> ordered_indexes_;

    // Scratch space, kept so that a rollback does not allocate.
    ElementSet scratch_set_;
    std::vector<Incoming> incoming_;
    std::vector<Row> changed_;
};

}  // namespace lockstep::detail
