#include <cstring>
#include <string>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/fields/sink.hpp>

namespace lockstep {

void Sink::put_bytes(const void* data, std::size_t size) {
    if (size > buffer_.size() - used_) {
        flush();
        if (locator_ != nullptr) locator_->saved(size, data);
        consume({static_cast<const std::uint8_t*>(data), size});
    } else if (size != 0) {
        std::memcpy(buffer_.data() + used_, data, size);
        used_ += size;
    }
}

void Sink::put_count(std::size_t count, const void* word) {
    const auto narrow = static_cast<std::uint32_t>(count);
    if (narrow != count) throw Error("a list of " + std::to_string(count) + " items is too long to store");
    if (locator_ != nullptr && word != nullptr)
        locator_->stand_for(sizeof narrow, {word, sizeof word, detail::Residence::Form::opaque});
    put(narrow);
}

void Sink::flush() {
    if (used_ != first_) consume(gathered());
    used_ = first_ = locator_ != nullptr ? buffer_.size() : 0;
}

void Sink::make_room(std::size_t size, const void* from) {
    flush();
    if (locator_ == nullptr) return;
    locator_->saved(size, from);
    used_ = first_ = buffer_.size() - size;
}

detail::Locator* Sink::offer_to_locator() {
    detail::Locator* const locator = detail::Locator::current();
    if (locator == nullptr || !locator->claim_save()) return nullptr;
    locator_ = locator;
    flush();
    return locator;
}

}  // namespace lockstep
