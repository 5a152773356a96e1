#include <algorithm>
#include <optional>

#include <lockstep/editor/fields.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/suggest.hpp>
#include <lockstep/sim/content/node.hpp>

#include "field_checks.hpp"
#include "layers.hpp"
#include "lookup.hpp"

namespace lockstep::editor {
namespace commands {
namespace {

/// What leaves an item of an array as C++ gives it.
Datum blank_item(const FieldType& type) {
    return type.kind == FieldKind::array ? Datum::array() : type.initial;
}

/// Follows a field's path through the owner's own tables, in whatever forms they are written.
class FieldWriter {
public:
    FieldWriter(Document& document, const Path& owner, const FieldValue& field)
        : document_(&document), owner_(owner), steps_(field.path), types_{field.root} {
        LOCKSTEP_ASSERT(field.root != nullptr, "the field must come from FieldEditor::values");
        const bool in_element =
            !steps_.empty() && steps_.front() == Step(field.root->name) &&
            (kind_of_owner(owner) != OwnerKind::plain || !member_of(*field.root, steps_.front()));
        if (kind_of_owner(owner) != OwnerKind::plain && !has_form(document.find(owner), Datum::Form::table))
            throw Error(to_text(owner) + " is not there");
        top_ = in_element ? owner / steps_.front() : owner;
        if (in_element) steps_.erase(steps_.begin());
        for (const Step& step : steps_) {
            const std::optional<std::size_t> member = member_of(*types_.back(), step);
            LOCKSTEP_ASSERT(member.has_value(), "the field must come from FieldEditor::values");
            members_.push_back(member.value_or(0));
            types_.push_back(&types_.back()->members[members_.back()]);
        }
    }

    void set(const Datum& value) {
        Path path = top_;
        for (std::size_t depth = 0; depth < steps_.size(); ++depth) {
            const Datum* own = document_->find(path);
            if (types_[depth]->kind == FieldKind::array) {
                own_array(path, depth);
            } else if (own != nullptr && own->form != Datum::Form::table &&
                       !is_short_form(own, *types_[depth])) {
                document_->set(path, {});
            }
            path = inside(path, depth);
        }
        document_->set(path, value);
    }

    void reset() {
        if (steps_.empty()) {
            if (document_->find(top_) != nullptr) document_->set(top_, {});
        } else {
            reset_within(top_, 0);
        }
        // An empty table is what gives the owner an element that it does not inherit.
        const bool needed =
            top_ == owner_ || (kind_of_owner(owner_) != OwnerKind::level && inherited(0).empty());
        if (!needed) erase_if_empty(top_);
    }

private:
    static std::optional<std::size_t> member_of(const FieldType& type, const Step& step) {
        for (std::size_t member = 0; member < type.members.size(); ++member) {
            if (member_step(type, member) == step) return member;
        }
        return std::nullopt;
    }

    Path inside(const Path& path, std::size_t depth) const {
        return path /
               (is_short_form(document_->find(path), *types_[depth]) ? Step(members_[depth]) : steps_[depth]);
    }

    LayerStack inherited(std::size_t depth) const {
        const std::string& element = types_.front()->name;
        LayerStack layers = element_layers(inherited_layers(owner_layers(*document_, owner_)), element);
        if (const Datum* shared = document_->find({element});
            shared != nullptr && kind_of_owner(owner_) == OwnerKind::level)
            layers.push_back({shared});
        for (std::size_t i = 0; i < depth; ++i) layers = member_layers(layers, *types_[i], members_[i]);
        return layers;
    }

    /// Makes the array at `path` the owner's, and long enough.
    void own_array(const Path& path, std::size_t depth) {
        if (!has_form(document_->find(path), Datum::Form::array)) {
            const bool hidden =
                std::any_of(types_.begin(), types_.begin() + static_cast<std::ptrdiff_t>(depth),
                            [](const FieldType* type) { return type->kind == FieldKind::array; });
            const LayerStack layers = hidden ? LayerStack() : inherited(depth);
            const bool copy = !layers.empty() && has_form(layers.front().datum, Datum::Form::array);
            document_->set(path, copy ? *layers.front().datum : Datum::array());
        }
        for (std::size_t size = document_->find(path)->items.size(); size <= members_[depth]; ++size)
            document_->append(path, blank_item(types_[depth]->members[size]));
    }

    void reset_within(const Path& path, std::size_t depth) {
        const FieldType& type = *types_[depth];
        const Path inner = inside(path, depth);
        if (document_->find(inner) == nullptr) return;
        if (depth + 1 < steps_.size()) {
            reset_within(inner, depth + 1);
            if (type.kind == FieldKind::record) erase_if_empty(inner);
        } else if (type.kind == FieldKind::array) {
            const LayerStack items = inherited(depth + 1);
            document_->set(inner, items.empty() ? blank_item(*types_.back()) : *items.front().datum);
            const LayerStack arrays = inherited(depth);
            if (!arrays.empty() && std::holds_alternative<std::string>(path.back()) &&
                arrays.front().datum->items == document_->find(path)->items)
                document_->erase(path);
        } else if (const Datum* own = document_->find(path); is_short_form(own, type)) {
            Datum others;
            for (std::size_t i = 0; i < type.members.size(); ++i) {
                if (i != members_[depth]) others.set(type.members[i].name, own->items[i]);
            }
            document_->set(path, others);
        } else {
            document_->erase(inner);
        }
    }

    void erase_if_empty(const Path& path) {
        const Datum* own = document_->find(path);
        if (has_form(own, Datum::Form::table) && own->items.empty()) document_->erase(path);
    }

    Document* document_;
    Path owner_;
    /// The table of the element or record, and the way from there: `types_` has one more than the others.
    Path top_;
    Path steps_;
    std::vector<const FieldType*> types_;
    std::vector<std::size_t> members_;
};

/// The part of a placement's `at` or `heading` that hides a field of its `Pose`, if any does.
std::optional<Path> pose_shorthand(const Document& document, const Path& owner, const Path& field) {
    if (kind_of_owner(owner) != OwnerKind::placement) return std::nullopt;
    std::optional<Path> found;
    if (field == Path{"Pose", "rotation"}) found = owner / "heading";
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (field == Path{"Pose", "position", std::string(1, "xyz"[axis])}) found = owner / "at" / axis;
    }
    return found && document.find(*found) != nullptr ? found : std::nullopt;
}

/// A placement keeps its place on the ground, and loses its height and heading.
void reset_pose_shorthands(Document& document, const Path& owner, const Path& field) {
    const auto covers = [&](const Path& part) {
        return starts_with(part, field) && pose_shorthand(document, owner, part);
    };
    if (covers({"Pose", "rotation"})) document.erase(owner / "heading");
    if (covers({"Pose", "position", "z"})) {
        Datum at = *document.find(owner / "at");
        at.items.resize(2);
        document.set(owner / "at", at);
    }
}

}  // namespace
}  // namespace commands

void FieldEditor::set(const Path& owner, const FieldValue& field, const Datum& value, std::uint64_t gesture) {
    commands::check_field_value(*document_, field, value);
    const auto change = [&] {
        if (const auto shorthand = commands::pose_shorthand(*document_, owner, field.path)) {
            document_->set(*shorthand, value);
        } else {
            commands::FieldWriter(*document_, owner, field).set(value);
        }
    };
    document_->edit("Set " + to_text(field.path), change, gesture);
}

void FieldEditor::reset(const Path& owner, const FieldValue& field) {
    document_->edit("Reset " + to_text(field.path), [&] {
        commands::FieldWriter(*document_, owner, field).reset();
        commands::reset_pose_shorthands(*document_, owner, field.path);
    });
}

void FieldEditor::add_element(const Path& owner, const std::string& element) {
    using namespace commands;
    const std::vector<std::string> known = vocabulary_->element_names();
    if (std::ranges::count(known, element) == 0)
        throw Error("the game has no element " + loading::quote(element) + "; " + suggest(element, known));
    const LayerStack tables = owner_layers(*document_, owner);
    if (tables.empty() && kind_of_owner(owner) != OwnerKind::plain)
        throw Error(to_text(owner) + " is not there");
    if (!element_layers(tables, element).empty()) throw Error("it already has " + element);
    const bool dropped = !element_layers(inherited_layers(tables), element).empty();
    document_->edit("Add " + element, [&] {
        dropped ? document_->erase(owner / element) : document_->set(owner / element, {});
    });
}

void FieldEditor::remove_element(const Path& owner, const std::string& element) {
    using namespace commands;
    if (element == "Pose" && (pose_shorthand(*document_, owner, {"Pose", "position", "x"}) ||
                              pose_shorthand(*document_, owner, {"Pose", "rotation"})))
        throw Error("an entity that is placed somewhere needs its Pose");
    const LayerStack tables = owner_layers(*document_, owner);
    if (element_layers(tables, element).empty()) throw Error("it has no " + element);
    const bool inherited = !element_layers(inherited_layers(tables), element).empty();
    document_->edit("Remove " + element, [&] {
        inherited ? document_->set(owner / element, Datum::boolean(false))
                  : document_->erase(owner / element);
    });
}

}  // namespace lockstep::editor
