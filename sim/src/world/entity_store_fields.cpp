// How an `EntityStore` is saved and loaded.

#include <algorithm>
#include <cstring>

#include <lockstep/sim/world/entity_store.hpp>

#include "world/table_order.hpp"

namespace lockstep::detail {
namespace {

void write_ids(Sink& sink, const Table& table) {
    sink.put(table.rows());
    if constexpr (little_endian) return sink.put_bytes(table.ids(), table.rows() * sizeof(Entity));
    for (const Entity& id : std::span(table.ids(), table.rows())) write_fields(sink, id);
}

[[noreturn]] void refuse_id(Entity id) {
    throw Error("entity #" + std::to_string(id.index) +
                " is out of range, has no generation or appears twice");
}

ByteView take_ids(Source& source) { return source.take(source.get_count(sizeof(Entity)) * sizeof(Entity)); }

std::uint32_t id_count(ByteView ids) { return static_cast<std::uint32_t>(ids.size() / sizeof(Entity)); }

Entity id_at(ByteView ids, std::uint32_t row) {
    const std::uint8_t* bytes = ids.data() + row * sizeof(Entity);
    return {load_little<std::uint32_t>(bytes), load_little<std::uint32_t>(bytes + 4)};
}

}  // namespace

void EntityStore::write(Sink& sink) const {
    sink.put_count(
        std::count_if(ordered_.begin(), ordered_.end(), [](const Table* t) { return t->rows() != 0; }));
    for (const Table* table : ordered_) {
        if (table->rows() == 0) continue;
        sink.put_count(table->elements().size());
        for (const std::uint32_t element : table->elements()) sink.put(catalog_[element].name.id());
        write_ids(sink, *table);
        for (const std::uint32_t element : table->elements()) {
            catalog_[element].info.write(sink, table->column(element), table->rows());
        }
    }
    write_ids(sink, *tables_[free_table]);
}

std::vector<Member> EntityStore::describe(SchemaBuilder& builder) const {
    Type entities{.kind = Kind::entities};
    for (const auto& element : catalog_)
        entities.members.push_back({element.text, element.info.describe(builder)});
    const TypeId entities_type = builder.add(std::move(entities));
    return {{"entities", entities_type}, {"free_ids", describe_fields(builder, std::vector<Entity>())}};
}

// A rollback changes few ids, so slots are mended only for the rows that differ. As every changed row must
// claim an unclaimed slot, and there are as many slots as rows, this also proves that the ids are unique and
// in range.
void EntityStore::read(Source& source) try {
    const std::uint32_t total = find_incoming(source);
    changed_.clear();
    for (std::uint32_t table = free_table; table < tables_.size(); ++table) release_changed_rows(table);
    resize_slots(total);
    for (const Row& place : changed_) claim(id_at(incoming_[place.table].ids, place.row), place);

    for (std::uint32_t index = free_table; index < tables_.size(); ++index) {
        const Table& table = *tables_[index];
        const Incoming& incoming = incoming_[index];
        for (std::uint32_t row = incoming.first_new_row; row < table.rows(); ++row) {
            claim(id_at(incoming.ids, row), {index, row});
        }
        Source columns(incoming.columns);
        for (const std::uint32_t element : table.elements()) {
            catalog_[element].info.read(columns, table.column(element), table.rows());
        }
    }
} catch (const Error&) {
    clear();
    throw;
}

std::uint32_t EntityStore::find_incoming(Source& source) {
    incoming_.assign(tables_.size(), {});
    std::uint64_t total = 0;
    const Table* previous = nullptr;
    for (std::uint32_t left = source.get_count(); left != 0; --left) {
        scratch_set_.clear();
        std::uint64_t row_bytes = 0;
        for (std::uint32_t count = source.get_count(4); count != 0; --count) {
            const std::optional<std::uint32_t> element =
                catalog_.find(Name::from_id(source.get<std::uint32_t>()));
            if (!element) source.fail("a table has an element that this game lacks");
            if (!scratch_set_.empty() && *element <= scratch_set_.back())
                source.fail("elements are out of order");
            scratch_set_.push_back(*element);
            row_bytes += catalog_[*element].info.packed_size;
        }
        if (previous != nullptr && !comes_before(previous->elements(), scratch_set_))
            source.fail("tables are out of order");
        const ByteView ids = take_ids(source);
        const ByteView columns = source.take(row_bytes * id_count(ids));
        const std::uint32_t table = table_for(scratch_set_);
        incoming_.resize(tables_.size());
        incoming_[table] = {ids, columns};
        previous = tables_[table].get();
        total += id_count(ids);
    }
    incoming_[free_table].ids = take_ids(source);
    return static_cast<std::uint32_t>(
        std::min<std::uint64_t>(total + id_count(incoming_[free_table].ids), UINT32_MAX));
}

void EntityStore::release_changed_rows(std::uint32_t table) {
    constexpr std::uint32_t block_rows = 128;
    const ByteView ids = incoming_[table].ids;
    const Entity* old = tables_[table]->ids();
    const std::uint32_t old_rows = tables_[table]->rows();
    const std::uint32_t shared = std::min(old_rows, id_count(ids));
    for (std::uint32_t first = 0; first < shared; first += block_rows) {
        const std::uint32_t rows = std::min(block_rows, shared - first);
        if (little_endian &&
            std::memcmp(old + first, &ids[first * sizeof(Entity)], rows * sizeof(Entity)) == 0)
            continue;
        for (std::uint32_t row = first; row < first + rows; ++row) {
            if (old[row] == id_at(ids, row)) continue;
            slots_[old[row].index].table = no_table;
            changed_.push_back({table, row});
        }
    }
    for (std::uint32_t row = shared; row < old_rows; ++row) slots_[old[row].index].table = no_table;
    incoming_[table].first_new_row = shared;
    tables_[table]->resize(id_count(ids));
}

void EntityStore::claim(Entity id, Row place) {
    if (!id || id.index >= slots_.size() || slots_[id.index].table != no_table) {
        refuse_id(id);
    }
    slots_[id.index] = {id.generation, place.table, place.row};
    tables_[place.table]->ids()[place.row] = id;
}

void EntityStore::migrate(const Value& stored_entities, const Value& stored_free_ids) try {
    expect_kind(stored_entities, Kind::entities, "entities");
    const std::vector<EntityFields> entities = stored_entities.entities();
    std::vector<Entity> free_ids;
    migrate_fields(stored_free_ids, free_ids, "free_ids");

    clear();
    resize_slots(std::uint64_t{entities.size()} + free_ids.size());
    const auto add = [this](std::uint32_t table, Entity id) {
        const std::uint32_t row = tables_[table]->rows();
        tables_[table]->resize(row + 1);
        claim(id, {table, row});
    };
    for (const Entity id : free_ids) add(free_table, id);
    for (const EntityFields& entity : entities) {
        scratch_set_.clear();
        for (std::uint32_t element = 0; element < catalog_.size(); ++element) {
            if (find_field(entity.elements, catalog_[element].text) != nullptr)
                scratch_set_.push_back(element);
        }
        add(table_for(scratch_set_), entity.id);
        for (const std::uint32_t element : scratch_set_) {
            const auto& [text, name, key, type] = catalog_[element];
            std::byte* cell = find(entity.id, element, type.size);
            type.construct(cell);
            type.migrate(*find_field(entity.elements, text), cell, text);
        }
    }
} catch (const Error&) {
    clear();
    throw;
}

}  // namespace lockstep::detail
