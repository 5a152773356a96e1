#include "format/payloads.hpp"

#include <utility>

#include <lockstep/sim/fields.hpp>

namespace lockstep::detail {

HeaderChunks encode_header(const ReplayHeader& header) {
    HeaderChunks chunks{{header_kind, to_bytes(header)}};
    if (!header.revisions.empty()) chunks.emplace_back(revisions_kind, to_bytes(header.revisions));
    if (header.schema && header.schema->has_floats() && !header.hashes_nan_bits)
        chunks.emplace_back(nans_kind, Bytes());
    if (!header.commands.empty()) chunks.emplace_back(commands_kind, to_bytes(header.commands));
    return chunks;
}

void append_hash(Bytes& payload, Hash hash) {
    payload.resize(payload.size() + sizeof hash);
    store_little(payload.data() + payload.size() - sizeof hash, hash);
}

Bytes encode_keyframe(const ReplayHeader& header, const Snapshot& snapshot) {
    std::optional<Schema> schema;
    if (header.schema != snapshot.schema) schema = snapshot.schema;
    Bytes payload = to_bytes(schema);
    payload.insert(payload.end(), snapshot.state.begin(), snapshot.state.end());
    return payload;
}

Snapshot decode_keyframe(const ReplayHeader& header, Tick tick, ByteView payload) {
    Source source(payload);
    bool has_own = false;
    read_fields(source, has_own);
    if (!has_own && !header.schema) throw Error("a keyframe has no schema");
    Schema schema = has_own ? Schema() : *header.schema;
    if (has_own) read_fields(source, schema);
    schema.check();
    const ByteView state = source.take(source.remaining());
    return {tick, std::move(schema), Bytes(state.begin(), state.end())};
}

Bytes encode_marker(const Marker& marker) { return to_bytes(std::pair(marker.name, marker.text)); }

Marker decode_marker(Tick tick, ByteView payload) {
    auto [name, text] = from_bytes<std::pair<std::string, std::string>>(payload);
    return {tick, std::move(name), std::move(text)};
}

}  // namespace lockstep::detail
