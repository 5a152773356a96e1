#include <lockstep/sim/fields/plain_type.hpp>

namespace lockstep {

void PlainType::write(Sink& sink, const void* items, std::size_t count) const {
    if (raw && !(has_nan != nullptr && sink.for_hash() && has_nan(items, count)))
        return sink.put_bytes(items, count * size);
    encode(sink, items, count);
}

void PlainType::read(Source& source, void* items, std::size_t count) const {
    if (!raw) return decode(source, items, count);
    if (count == 0) return;
    std::memcpy(items, source.take(std::uint64_t{count} * size).data(), count * size);
    if (valid != nullptr && !valid(items, count))
        source.fail("a bool or an enum holds a number that is not one of its values");
}

}  // namespace lockstep
