#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <lockstep/replay/cases/expectation.hpp>
#include <lockstep/sim/fields/value.hpp>

namespace lockstep::cases {

/// Throws `Error` unless values of `type` can be held against `condition`. Returns the names that it uses,
/// whose spelling only the match can confirm.
std::vector<std::string> check_condition(const Condition& condition, const Schema& schema, const Type& type,
                                         const std::string& path);
/// The same for a number of things.
void check_count(const Condition& condition);

bool fits(const Value& value, const Condition& condition);
bool count_fits(std::uint64_t count, const Condition& condition);
/// Whether neither `count` nor any higher number fits.
bool count_exceeds(std::uint64_t count, const Condition& condition);

}  // namespace lockstep::cases
