#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <lockstep/sim/fields/source.hpp>
#include <lockstep/sim/input/control.hpp>

namespace lockstep::detail {

/// Packs one control's values over consecutive ticks into a form that zstd does well on.
/// docs/reference/replay-format.md has the layout.
///
/// 1. Each value becomes its change from the last, so a control that is held is a run of zeros.
/// 2. The changes are divided by their greatest common divisor, since a device is often coarser than the
///    control's range, and zigzag coded, so that small ones of either sign are small numbers.
/// 3. If the values repeat more than the changes do, each change is replaced by the new value ("absolute").
/// 4. If few ticks change, only those are stored, with the gaps between them ("sparse").
/// 5. The codes are split into byte planes, so that their high bytes, which are mostly zero, lie together.
class ColumnCodec {
public:
    /// Appends `values`, which must be in range.
    void encode(const Control& control, std::span<const std::int32_t> values, Bytes& out);
    /// Fills `values`, always within range. Throws `Error` on bad data.
    void decode(const Control& control, Source& source, std::span<std::int32_t> values);

private:
    std::uint32_t find_codes(const Control& control, std::span<const std::int32_t> values);
    void put_gaps(std::uint32_t changes, Bytes& out);
    void get_codes(Source& source, int layout, std::uint32_t ticks);

    std::vector<std::uint32_t> codes_;
    std::vector<std::uint32_t> places_;
};

}  // namespace lockstep::detail
