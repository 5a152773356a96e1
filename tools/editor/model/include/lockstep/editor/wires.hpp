#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/editor/level.hpp>

namespace lockstep::editor {

enum class WireVerb : std::uint8_t { send, set, state, clear, spawn, destroy };

/// The key that a wire has for it.
std::string key_of(WireVerb verb);

/// What a wire does to its target.
struct WireEffect {
    WireVerb verb = WireVerb::destroy;
    /// The event to send, the first element to set, the state, or the resource to spawn.
    std::string subject;

    friend bool operator==(const WireEffect&, const WireEffect&) = default;
};

struct WireLink {
    std::string from;
    std::string on;
    std::string to;
    WireEffect effect;
    /// In ticks.
    std::int32_t delay = 0;
    bool once = false;

    friend bool operator==(const WireLink&, const WireLink&) = default;
};

/// Commands on one level's wires, which are known by their indices; those last through edits and undo. Each
/// is one step of undo, and throws `Error` with a message for the designer. Names are checked when the level
/// is started, not here.
class WireEditor {
public:
    static constexpr std::int32_t longest_delay = 32767;

    /// The two must outlive it.
    WireEditor(Document& document, LevelEditor& level) : document_(&document), level_(&level) {}

    std::map<std::size_t, WireLink> wires() const;
    /// Nothing if it is gone, or has no action. Other values that cannot be read are left empty.
    std::optional<WireLink> wire(std::size_t index) const;
    Path path_of(std::size_t index) const;

    std::size_t connect(const WireLink& link);
    /// Writes only what differs. Values that went with the old effect, such as `with`, go with it.
    void update(std::size_t index, const WireLink& link, std::uint64_t gesture = 0);
    /// For an effect's own values: gives `change` the wire's path, after copying an inherited list.
    void edit(std::size_t index, const std::function<void(const Path&)>& change, std::uint64_t gesture = 0);
    void disconnect(std::size_t index);

private:
    Document* document_;
    LevelEditor* level_;
};

/// The wired entities in groups that share no wire, each as columns, so that wires run from left to right
/// except where they close a loop.
using WireColumns = std::vector<std::vector<std::string>>;
std::vector<WireColumns> arrange_wires(const std::map<std::size_t, WireLink>& wires);

}  // namespace lockstep::editor
