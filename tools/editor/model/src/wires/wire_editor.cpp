#include <array>
#include <charconv>

#include <lockstep/editor/wires.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::editor {
namespace {

constexpr std::array<const char*, 6> wire_verb_keys{"send", "set", "state", "clear", "spawn", "destroy"};

std::string wire_text(const Datum& table, std::string_view key) {
    const Datum* value = table.find(key);
    return value != nullptr ? value->text : std::string();
}

std::optional<WireEffect> read_wire_effect(const Datum& table) {
    for (std::size_t index = 0; index < wire_verb_keys.size(); ++index) {
        const Datum* action = table.find(wire_verb_keys[index]);
        if (action == nullptr) continue;
        const auto verb = static_cast<WireVerb>(index);
        if (verb == WireVerb::destroy) return WireEffect{verb, {}};
        if (verb != WireVerb::set) return WireEffect{verb, action->text};
        return WireEffect{verb, action->items.empty() ? std::string() : action->items.front().key};
    }
    return std::nullopt;
}

Datum wire_effect_datum(const WireEffect& effect) {
    if (effect.verb == WireVerb::destroy) return Datum::boolean(true);
    if (effect.subject.empty()) throw Error("the wire needs a name for '" + key_of(effect.verb) + "'");
    if (effect.verb != WireVerb::set) return Datum::string(effect.subject);
    Datum elements;
    elements.set(effect.subject, {});
    return elements;
}

void check_wire_link(const WireLink& link) {
    if (link.from.empty() || link.to.empty()) throw Error("a wire needs a named entity at each end");
    if (link.on.empty()) throw Error("a wire needs an event");
    if (link.delay < 0 || link.delay > WireEditor::longest_delay)
        throw Error("a wire's delay must be from 0 to " + std::to_string(WireEditor::longest_delay) +
                    " ticks");
}

void replace_wire_effect(Document& document, const Path& wire, const WireEffect& old, const WireEffect& now) {
    if (old.verb != now.verb) {
        for (const std::string& key : {key_of(old.verb), std::string("count"), std::string("radius")})
            document.erase(wire / key);
    }
    document.erase(wire / "with");
    document.set(wire / key_of(now.verb), wire_effect_datum(now));
}

}  // namespace

std::string key_of(WireVerb verb) { return wire_verb_keys.at(static_cast<std::size_t>(verb)); }

Path WireEditor::path_of(std::size_t index) const { return level_->list_path("wires") / index; }

std::map<std::size_t, WireLink> WireEditor::wires() const {
    std::map<std::size_t, WireLink> found;
    const Datum* list = document_->find(level_->list_path("wires"));
    for (std::size_t index = 0; list != nullptr && index < list->items.size(); ++index) {
        if (auto link = wire(index)) found.emplace(index, std::move(*link));
    }
    return found;
}

std::optional<WireLink> WireEditor::wire(std::size_t index) const {
    const Datum* table = document_->find(path_of(index));
    const auto effect = table != nullptr ? read_wire_effect(*table) : std::nullopt;
    if (!effect) return std::nullopt;
    WireLink link{.from = wire_text(*table, "from"),
                  .on = wire_text(*table, "on"),
                  .to = wire_text(*table, table->find("to") != nullptr ? "to" : "from"),
                  .effect = *effect,
                  .once = wire_text(*table, "once") == "true"};
    const std::string delay = wire_text(*table, "delay");
    std::from_chars(delay.data(), delay.data() + delay.size(), link.delay);
    return link;
}

std::size_t WireEditor::connect(const WireLink& link) {
    check_wire_link(link);
    Datum table;
    table.set("from", Datum::string(link.from)).set("on", Datum::string(link.on));
    table.set("to", Datum::string(link.to)).set(key_of(link.effect.verb), wire_effect_datum(link.effect));
    if (link.delay != 0) table.set("delay", Datum::integer(link.delay));
    if (link.once) table.set("once", Datum::boolean(true));
    std::size_t index = 0;
    document_->edit("Add wire", [&] { index = document_->append(level_->own_list("wires"), table); });
    return index;
}

void WireEditor::update(std::size_t index, const WireLink& link, std::uint64_t gesture) {
    check_wire_link(link);
    const WireLink old = wire(index).value_or(WireLink{});
    if (old == link) return;
    const auto write = [&](const Path& path) {
        const auto optional_key = [&](const char* key, bool given, const Datum& value) {
            if (given) {
                document_->set(path / key, value);
            } else {
                document_->erase(path / key);
            }
        };
        if (link.from != old.from) document_->set(path / "from", Datum::string(link.from));
        if (link.on != old.on) document_->set(path / "on", Datum::string(link.on));
        // A wire with no `to` would follow its new `from`.
        if (link.to != old.to || link.from != old.from) document_->set(path / "to", Datum::string(link.to));
        if (link.effect != old.effect) replace_wire_effect(*document_, path, old.effect, link.effect);
        if (link.delay != old.delay) optional_key("delay", link.delay != 0, Datum::integer(link.delay));
        if (link.once != old.once) optional_key("once", link.once, Datum::boolean(true));
    };
    edit(index, write, gesture);
}

void WireEditor::edit(std::size_t index, const std::function<void(const Path&)>& change,
                      std::uint64_t gesture) {
    if (!wire(index)) throw Error("the level has no such wire");
    document_->edit("Change wire", [&] { change(level_->own_list("wires") / index); }, gesture);
}

void WireEditor::disconnect(std::size_t index) {
    document_->edit("Delete wire", [&] { edit(index, [&](const Path& path) { document_->erase(path); }); });
}

}  // namespace lockstep::editor
