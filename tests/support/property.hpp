#pragma once

#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>
#include <unordered_map>
#include <utility>

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include "environment.hpp"

namespace lockstep::test {

/// The seed of every property test: `LOCKSTEP_TEST_SEED` if that is set, else a constant.
inline std::uint64_t property_seed() { return number_from("LOCKSTEP_TEST_SEED", 1); }

/// Runs a RapidCheck property on `cases` generated inputs; a failure carries the shrunk counterexample.
/// Use it as `EXPECT_TRUE(test::holds([](int a) { RC_ASSERT(...); }))`.
template <class Property>
[[nodiscard]] testing::AssertionResult holds(Property&& property, int cases = 1000) {
    rc::detail::TestParams params;
    params.seed = property_seed();
    params.maxSuccess = cases;
    std::cout << "LOCKSTEP_TEST_SEED=" << params.seed << '\n';

    // The public rc::check takes its seed only from the environment, and a random one by default.
    rc::detail::TestListenerAdapter silent;
    const rc::detail::TestResult result =
        rc::detail::checkTestable(std::forward<Property>(property), rc::detail::TestMetadata{}, params,
                                  silent, std::unordered_map<std::string, rc::detail::Reproduce>{});
    if (result.is<rc::detail::SuccessResult>()) return testing::AssertionSuccess();
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    return testing::AssertionFailure() << message.str() << "\nLOCKSTEP_TEST_SEED=" << params.seed;
}

}  // namespace lockstep::test
