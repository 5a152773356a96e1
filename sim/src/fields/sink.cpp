#include <cstring>
#include <string>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/fields/sink.hpp>

namespace lockstep {

void Sink::put_bytes(const void* data, std::size_t size) {
    if (size > buffer_.size() - used_) {
        flush();
        consume({static_cast<const std::uint8_t*>(data), size});
    } else if (size != 0) {
        std::memcpy(buffer_.data() + used_, data, size);
        used_ += size;
    }
}

void Sink::put_count(std::size_t count) {
    const auto narrow = static_cast<std::uint32_t>(count);
    if (narrow != count) throw Error("a list of " + std::to_string(count) + " items is too long to store");
    put(narrow);
}

void Sink::flush() {
    if (used_ != 0) consume(gathered());
    used_ = 0;
}

}  // namespace lockstep
