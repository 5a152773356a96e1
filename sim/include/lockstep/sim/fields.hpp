#pragma once

/// Hashes, saves, loads and describes any type with a field list. See docs/reference/fields.md.

#include <optional>
#include <string>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/fields/describer.hpp>
#include <lockstep/sim/fields/hasher.hpp>
#include <lockstep/sim/fields/list.hpp>
#include <lockstep/sim/fields/migrator.hpp>
#include <lockstep/sim/fields/reader.hpp>
#include <lockstep/sim/fields/writer.hpp>

namespace lockstep {

/// Appends the encoding of `value`.
template <class T>
void write_fields(Sink& sink, const T& value) {
    detail::Writer(sink).visit(const_cast<T&>(value));
}

/// Takes one encoded value. Throws `Error` on bad data, and `value` is then only partly read.
template <class T>
void read_fields(Source& source, T& value) {
    detail::Reader(source).visit(value);
}

/// Adds the type of `value` to `builder`.
template <class T>
TypeId describe_fields(SchemaBuilder& builder, const T& value) {
    return detail::Describer(builder).describe(const_cast<T&>(value));
}

/// Loads by name from state of another schema; fields that `stored` lacks keep their values.
/// Throws `Error`, with the field's path after `path`, when a stored value does not fit its field.
template <class T>
void migrate_fields(const Value& stored, T& value, std::string path = {}) {
    detail::Migrator(stored, std::move(path)).visit(value);
}

/// It does not allocate. Unless `value` has a NaN or an `Engine`, it is `hash_bytes(to_bytes(value))`.
template <class T>
Hash hash_of(const T& value) {
    Hasher hasher;
    write_fields(hasher, value);
    return hasher.finish();
}

/// Replaces `out` with the encoding of `value`, reusing its memory.
template <class T>
void to_bytes(const T& value, Bytes& out) {
    out.clear();
    BytesSink sink(out);
    write_fields(sink, value);
    sink.finish();
}

template <class T>
Bytes to_bytes(const T& value) {
    Bytes out;
    to_bytes(value, out);
    return out;
}

/// Throws `Error` unless `bytes` are exactly one `T`.
template <class T>
T from_bytes(ByteView bytes) {
    auto value = detail::fresh<T>();
    Source source(bytes);
    read_fields(source, value);
    source.expect_end();
    return value;
}

/// For a player's command, which may be anything: nothing, unless `bytes` are exactly one `T`.
template <class T>
std::optional<T> try_from_bytes(ByteView bytes) {
    try {
        return from_bytes<T>(bytes);
    } catch (const Error&) {
        return std::nullopt;
    }
}

/// The schema of `to_bytes(value)`.
template <class T>
Schema schema_of(const T& value, NameTable names = {}) {
    SchemaBuilder builder;
    const TypeId root = describe_fields(builder, value);
    return std::move(builder).finish(root, std::move(names));
}

}  // namespace lockstep
