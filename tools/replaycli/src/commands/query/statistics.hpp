#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "report/findings.hpp"

namespace lockstep::cli {

/// Sums up what a query finds in many matches: the last values of fields, the counts of events, and when
/// conditions hold. Entities count by their kind.
class Statistics {
public:
    void add_field(const query::Finding& finding);
    void add_event(const query::Finding& finding);
    void add_span(const query::Span& span);
    /// Events and conditions that are asked for count as 0 in a match that lacks them.
    void expect(const std::string& event);
    void expect_spans();

    /// What was added since the last of these two counts as one match, or is dropped.
    void keep_match();
    void drop_match() { match_ = {}; }

    void print(RowPrinter& printer) const;

private:
    /// What is measured, the entities' kind, and for a field that is no number, its value.
    using Key = std::tuple<std::string, std::string, std::string>;

    struct Samples {
        std::map<Key, std::vector<double>> numbers;
        std::map<Key, std::uint64_t> words;
        /// One number for each match that has any. The other matches count as 0.
        std::map<Key, std::vector<double>> counts;
    };

    void count(const Key& key, double more);

    Samples match_;
    Samples all_;
    std::size_t matches_ = 0;
};

}  // namespace lockstep::cli
