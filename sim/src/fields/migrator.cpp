#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/fields/integer_range.hpp>
#include <lockstep/sim/fields/migrator.hpp>
#include <lockstep/sim/fields/path.hpp>

namespace lockstep::detail {
namespace {

[[noreturn]] void refuse_field(const std::string& path, const std::string& cause) {
    throw Error("the stored field '" + path + "' " + cause);
}

[[noreturn]] void refuse_kind(const Value& stored, Kind wanted, const std::string& path) {
    refuse_field(path, "is of type " + std::string(to_string(stored.kind())) + ", which cannot be read as " +
                           std::string(to_string(wanted)));
}

bool is_whole_or_fixed(Kind kind) { return kind == Kind::boolean || is_integer(kind) || kind == Kind::fixed; }

bool holds(Kind kind, std::int64_t number) {
    if (kind == Kind::boolean) return number == 0 || number == 1;
    if (kind == Kind::fixed) return number >= -32768 && number <= 32767;
    const auto [least, most] = detail::integer_range(kind);
    return number >= least && (number < 0 || static_cast<std::uint64_t>(number) <= most);
}

std::uint64_t convert_enumerator(const Value& stored, const Type& wanted, const std::string& path) {
    const bool by_name = !stored.type().enumerators.empty();
    for (const NamedNumber& known : wanted.enumerators) {
        if (by_name ? known.name == stored.text() : known.value == stored.integer()) {
            return static_cast<std::uint64_t>(known.value);
        }
    }
    const std::string shown = by_name ? std::string(stored.text()) : std::to_string(stored.integer());
    refuse_field(path, "holds " + shown + ", which its enum no longer has");
}

}  // namespace

std::uint64_t convert_scalar(const Value& stored, const Type& wanted, const std::string& path) {
    if (!wanted.enumerators.empty() && is_integer(stored.kind()))
        return convert_enumerator(stored, wanted, path);
    if (stored.kind() == wanted.kind) return stored.bits();
    if (!is_whole_or_fixed(stored.kind()) || !is_whole_or_fixed(wanted.kind))
        refuse_kind(stored, wanted.kind, path);

    constexpr std::int64_t one = 65536;
    const std::int64_t raw = stored.integer();
    const bool was_fixed = stored.kind() == Kind::fixed;
    const std::int64_t number = was_fixed ? raw / one : raw;
    const bool exact = was_fixed ? raw % one == 0 : stored.kind() != Kind::u64 || raw >= 0;
    if (!exact || !holds(wanted.kind, number)) {
        refuse_field(path,
                     "holds a number that does not fit its new type, " + std::string(to_string(wanted.kind)));
    }
    return static_cast<std::uint64_t>(wanted.kind == Kind::fixed ? number * one : number);
}

void expect_kind(const Value& stored, Kind wanted, const std::string& path) {
    if (stored.kind() != wanted) refuse_kind(stored, wanted, path);
}

Migrator::Migrator(const Value& stored, std::string path) : stored_(stored), path_(std::move(path)) {}
Migrator::~Migrator() = default;

void Migrator::save_state(Bytes& bytes) {
    expect_kind(stored_, Kind::text, path_);
    bytes.assign(stored_.text().begin(), stored_.text().end());
}

void Migrator::text(std::string& text) {
    expect_kind(stored_, Kind::text, path_);
    text = stored_.text();
}

void Migrator::check_count(std::uint32_t count) const {
    if (count > stored_.bytes().size()) fail("has a length that does not fit in the data");
}

void Migrator::read_scalar(Kind kind, std::span<const NamedValue> enumerators, Read read_value,
                           const void* value) const {
    std::array<std::uint8_t, 8> bytes{};
    store_little(bytes.data(), convert_scalar(stored_, scalar_type(kind, enumerators), path_));
    Source source(bytes);
    read_value(source, value);
}

void Migrator::open_record() {
    expect_kind(stored_, Kind::record, path_);
    fields_ = stored_.fields();
}

void Migrator::load_field(const char* name, Load load_value, const void* value) {
    const std::string unique = namer_.next(name);
    const Value* stored = find_field(fields_, unique);
    if (stored == nullptr) return;
    Migrator inner(*stored, path_.empty() ? unique : path_ + "." + unique);
    load_value(inner, value);
}

std::size_t Migrator::open_items() {
    if (stored_.kind() != Kind::array && stored_.kind() != Kind::map) expect_kind(stored_, Kind::list, path_);
    items_ = stored_.items();
    return items_.size();
}

void Migrator::load_item(std::size_t index, Load load_value, const void* value) const {
    Migrator inner(items_[index], item_path(path_, index));
    load_value(inner, value);
}

void Migrator::fail(const std::string& cause) const { refuse_field(path_, cause); }

}  // namespace lockstep::detail
