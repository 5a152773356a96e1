#include <algorithm>

#include <lockstep/sim/fields/describer.hpp>
#include <lockstep/sim/fields/field_namer.hpp>

namespace lockstep::detail {

Type scalar_type(Kind kind, std::span<const NamedValue> enumerators) {
    Type type{.kind = kind};
    type.enumerators.reserve(enumerators.size());
    for (const auto& [name, value] : enumerators) type.enumerators.push_back({std::string(name), value});
    return type;
}

struct Describer::OpenType {
    Type type;
    FieldNamer namer;
};

Describer::Describer(SchemaBuilder& builder) : builder_(builder), locator_(Locator::current()) {}
Describer::~Describer() = default;

void Describer::save_state(Bytes& /*bytes*/) { last_ = builder_.add({.kind = Kind::text, .count = 1}); }

void Describer::add_scalar(Kind kind, std::span<const NamedValue> enumerators) {
    last_ = builder_.add(scalar_type(kind, enumerators));
}

void Describer::open(Kind kind, std::size_t count) {
    open_.emplace_back().type = {.kind = kind, .count = static_cast<std::uint32_t>(count)};
}

void Describer::add_part(TypeId type, std::size_t alternative) {
    Type& container = open_.back().type;
    container.members.push_back({container.kind == Kind::choice ? positional_name(alternative) : "", type});
}

void Describer::close() {
    // Items of one type count once. The fields of a record and the alternatives of a choice differ in their
    // names.
    std::vector<Member>& items = open_.back().type.members;
    if (!items.empty() && std::equal(items.begin() + 1, items.end(), items.begin())) items.resize(1);
    last_ = builder_.add(std::move(open_.back().type));
    open_.pop_back();
}

void Describer::open_record(const TypeKey& type, const void* address, std::size_t size) {
    open(Kind::record);
    if (locating()) locator_->enter_record(type.name, address, size);
}

void Describer::add_field(const char* name, TypeId type) {
    OpenType& record = open_.back();
    record.type.members.push_back({record.namer.next(name), type});
}

void Describer::close_record() {
    if (locating()) locator_->leave_record();
    close();
}

bool Describer::enter_absent(const TypeKey& type) {
    if (std::any_of(absent_.begin(), absent_.end(), [&](const TypeKey* outer) { return *outer == type; })) {
        builder_.depend_on_value();
        return false;
    }
    absent_.push_back(&type);
    return true;
}

void Describer::leave_absent() { absent_.pop_back(); }

bool Describer::locating() const { return locator_ != nullptr && absent_.empty(); }

void Describer::locate(const void* member, std::size_t size, bool listed) {
    if (locating()) locator_->member(member, size, listed);
}

}  // namespace lockstep::detail
