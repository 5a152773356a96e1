#include "format/column.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include <lockstep/sim/fields/varint.hpp>

namespace lockstep::detail {
namespace {

constexpr int planes_mask = 7;
constexpr int sparse_layout = 8;
constexpr int absolute_layout = 16;
constexpr std::uint32_t max_step = 1U << 31;

std::int64_t value_count(const Control& control) { return std::int64_t{control.max} - control.min + 1; }

/// The shorter way from `from` to `to`, as if the ends of the range met.
std::int64_t wrapped_change(std::int32_t from, std::int32_t to, std::int64_t range) {
    const std::int64_t change = std::int64_t{to} - from;
    const std::int64_t lowest = -(range / 2);
    if (change < lowest) return change + range;
    return change >= lowest + range ? change - range : change;
}

std::uint32_t zigzag(std::int64_t number) {
    return static_cast<std::uint32_t>(number < 0 ? -2 * number - 1 : 2 * number);
}

std::int64_t unzigzag(std::int64_t code) { return code % 2 == 0 ? code / 2 : -(code + 1) / 2; }

std::uint32_t absolute_code(const Control& control, std::int32_t value) {
    return static_cast<std::uint32_t>(value - control.min) + 1;
}

/// Whether new values repeat more than changes do: keys jump among a few values, while a stick glides.
bool favours_absolute(const Control& control, std::span<const std::int32_t> values,
                      std::span<const std::uint32_t> change_codes) {
    // Only a range whose codes fit in one byte is tried, and only with enough values to judge by. `lead` is
    // the number of pairs of equal values, less the number of pairs of equal changes.
    if (value_count(control) > 255 || values.size() < 16) return false;
    std::array<int, 256> seen_values{};
    std::array<int, 256> seen_changes{};
    int lead = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (change_codes[i] == 0) continue;
        lead += seen_values[absolute_code(control, values[i])]++ - seen_changes[change_codes[i]]++;
    }
    return lead > 0;
}

}  // namespace

void ColumnCodec::encode(const Control& control, std::span<const std::int32_t> values, Bytes& out) {
    const std::uint32_t step = find_codes(control, values);
    put_varint(out, step);
    if (step == 0) return;

    const bool absolute = favours_absolute(control, values, codes_);
    for (std::size_t i = 0; absolute && i < values.size(); ++i) {
        if (codes_[i] != 0) codes_[i] = absolute_code(control, values[i]);
    }

    const auto changes =
        static_cast<std::uint32_t>(codes_.size() - std::count(codes_.begin(), codes_.end(), 0U));
    // A button can only flip, so in the sparse layout its gaps say everything and it needs no plane.
    const bool sparse = value_count(control) == 2 || changes < codes_.size() / 4;
    const std::uint32_t highest = *std::max_element(codes_.begin(), codes_.end()) - (sparse ? 1 : 0);
    const int planes = (32 - std::countl_zero(highest) + 7) / 8;
    out.push_back(
        static_cast<std::uint8_t>(planes + (sparse ? sparse_layout : 0) + (absolute ? absolute_layout : 0)));
    if (sparse) put_gaps(changes, out);
    for (int plane = 0; plane < planes; ++plane) {
        for (const std::uint32_t code : codes_) out.push_back(static_cast<std::uint8_t>(code >> 8 * plane));
    }
}

/// Sets each code to a change in units of the result, the greatest divisor that all changes have.
std::uint32_t ColumnCodec::find_codes(const Control& control, std::span<const std::int32_t> values) {
    codes_.clear();
    std::int64_t step = 0;
    std::int32_t previous = control.rest();
    for (const std::int32_t value : values) {
        const std::int64_t change = wrapped_change(previous, value, value_count(control));
        if (step != 1) step = std::gcd(step, change);
        codes_.push_back(zigzag(change));
        previous = value;
    }
    if (step > 1) {
        for (std::uint32_t& code : codes_) code = zigzag(unzigzag(code) / step);
    }
    return static_cast<std::uint32_t>(step);
}

/// Writes where the changes are, and leaves only their codes, less one.
void ColumnCodec::put_gaps(std::uint32_t changes, Bytes& out) {
    put_varint(out, changes);
    std::uint32_t gap = 0;
    for (const std::uint32_t code : codes_) {
        if (code != 0) put_varint(out, gap);
        gap = code != 0 ? 0 : gap + 1;
    }
    std::erase(codes_, 0U);
    for (std::uint32_t& code : codes_) --code;
}

void ColumnCodec::decode(const Control& control, Source& source, std::span<std::int32_t> values) {
    const std::int64_t step = get_varint(source, max_step);
    if (step == 0) return std::fill(values.begin(), values.end(), control.rest());

    const int layout = source.get<std::uint8_t>();
    if ((layout & planes_mask) > 4 || layout >= 2 * absolute_layout) {
        source.fail("a column of inputs has an unknown layout");
    }
    get_codes(source, layout, static_cast<std::uint32_t>(values.size()));
    const std::int64_t range = value_count(control);
    std::int64_t position = std::int64_t{control.rest()} - control.min;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (codes_[i] != 0) {
            position =
                (layout & absolute_layout) != 0 ? codes_[i] - 1 : position + unzigzag(codes_[i]) * step;
        }
        if (position < 0 || position >= range) position = (position % range + range) % range;
        values[i] = static_cast<std::int32_t>(control.min + position);
    }
}

void ColumnCodec::get_codes(Source& source, int layout, std::uint32_t ticks) {
    const bool sparse = (layout & sparse_layout) != 0;
    const int planes = layout & planes_mask;
    places_.resize(sparse ? get_varint(source, ticks) : ticks);
    std::uint32_t next = 0;
    for (std::uint32_t& place : places_) {
        place = next + (sparse ? get_varint(source, ticks) : 0);
        if (place >= ticks) source.fail("an input changes after its block ends");
        next = place + 1;
    }
    codes_.assign(ticks, 0);
    for (int plane = 0; plane < planes; ++plane) {
        const std::uint8_t* byte = source.take(places_.size()).data();
        for (const std::uint32_t place : places_) codes_[place] |= std::uint32_t{*byte++} << 8 * plane;
    }
    if (!sparse) return;
    for (const std::uint32_t place : places_) ++codes_[place];
}

}  // namespace lockstep::detail
