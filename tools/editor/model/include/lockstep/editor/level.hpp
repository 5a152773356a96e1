#pragma once

#include <compare>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <lockstep/editor/document.hpp>
#include <lockstep/editor/vocabulary.hpp>
#include <lockstep/sim/math/angle.hpp>
#include <lockstep/sim/math/wall.hpp>

namespace lockstep::editor {

enum class ItemKind { entity, wall, spawn_point };

/// It stays the same through edits, undo and redo.
struct ItemId {
    ItemKind kind = ItemKind::entity;
    std::size_t index = 0;

    friend auto operator<=>(const ItemId&, const ItemId&) = default;
};

struct Item {
    ItemId id;
    std::string resource;
    std::string name;
    /// For a wall, its middle and its direction.
    Vec3 position;
    Angle heading;
    Wall wall;
};

/// Commands on the things in one level. Each is one step of undo, and throws `Error` with a message for the
/// designer. Its cost hardly grows with the number of items; one that changes or removes a name reads every
/// wire. A list that the level inherits is copied on its first change.
class LevelEditor {
public:
    /// `document` and `vocabulary` must outlive it. With a vocabulary, the level's `TagRef` fields follow
    /// names as wires do.
    LevelEditor(Document& document, std::string level, const Vocabulary* vocabulary = nullptr)
        : document_(&document), level_(std::move(level)), vocabulary_(vocabulary) {}

    const std::string& level() const { return level_; }
    /// Where one of the level's lists, such as `place` or `wires`, is read from: here, or in a base.
    Path list_path(const std::string& list) const;
    /// The same, after copying an inherited list. Only within `Document::edit`.
    Path own_list(const std::string& list);
    Path path_of(ItemId id) const;
    /// The file of its script, its own or a base's. Empty if it has none.
    std::string script() const;
    /// The item that a path lies in.
    std::optional<ItemId> item_at(const Path& path) const;

    std::vector<ItemId> items() const;
    /// Nothing if it is gone. Values that cannot be read count as 0.
    std::optional<Item> item(ItemId id) const;
    /// The mean of their positions.
    Vec2 middle(std::span<const ItemId> ids) const;

    ItemId place(const std::string& resource, Vec2 at, Angle heading = {});
    ItemId add_wall(Vec2 from, Vec2 to);
    ItemId add_spawn_point(const std::string& name, Vec2 at);
    /// A named box between two corners, of the resource `trigger`, which is made if the content has none.
    ItemId add_trigger(Vec2 corner, Vec2 opposite);

    void move(std::span<const ItemId> ids, Vec2 by, std::uint64_t gesture = 0);
    /// About their `middle`.
    void rotate(std::span<const ItemId> ids, Angle by, std::uint64_t gesture = 0);
    void set_wall(ItemId id, const Wall& wall, std::uint64_t gesture = 0);
    /// Copies of named entities get names of their own.
    std::vector<ItemId> duplicate(std::span<const ItemId> ids, Vec2 offset);
    /// The items and the wires among them, as the TOML of a level's lists.
    std::string copy(std::span<const ItemId> ids) const;
    /// Adds what such a text holds, in any level, with its middle on `at`. Names that are taken get a number,
    /// and the wires follow.
    std::vector<ItemId> paste(const std::string& text, Vec2 at);
    /// Their wires go with them.
    void erase(std::span<const ItemId> ids);
    /// Wires follow the new name. Empty removes it, which is refused while it is wired.
    void rename(ItemId id, const std::string& name);
    /// The entity's name, after giving it one such as `door_12` if it has none.
    std::string ensure_name(ItemId id);

private:
    Item existing(ItemId id) const;
    Path own_path(ItemId id);
    ItemId add(ItemKind kind, Datum table);
    /// Fills `renames` with the names that had to change.
    std::vector<ItemId> add_copies(std::vector<std::pair<ItemKind, Datum>> tables,
                                   std::map<std::string, std::string>& renames);
    void shift(const Item& before, Vec2 by);

    Document* document_;
    std::string level_;
    const Vocabulary* vocabulary_;
};

}  // namespace lockstep::editor
