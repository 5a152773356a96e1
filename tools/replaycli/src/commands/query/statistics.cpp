#include "commands/query/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

namespace lockstep::cli {
namespace {

using Cell = RowPrinter::Cell;

constexpr const char* ticks_held = "ticks held";
constexpr const char* gone = "(gone)";

Cell figure(double value) { return Cell::number(fmt::format("{:.15g}", std::round(value * 1e4) / 1e4)); }
Cell text_or_none(const std::string& text) { return text.empty() ? Cell::none() : Cell{text}; }

void print_spread(RowPrinter& printer, const std::string& what, const std::string& kind,
                  std::vector<double> samples) {
    std::ranges::sort(samples);
    const std::size_t count = samples.size();
    const double mean = std::accumulate(samples.begin(), samples.end(), 0.0) / static_cast<double>(count);
    printer.print({{what},
                   text_or_none(kind),
                   Cell::whole(count),
                   figure(mean),
                   figure(samples.front()),
                   figure((samples[(count - 1) / 2] + samples[count / 2]) / 2),
                   figure(samples.back()),
                   Cell::none(),
                   Cell::none()});
}

}  // namespace

void Statistics::add_field(const query::Finding& finding) {
    if (!finding.value) {
        ++match_.words[Key(finding.name, finding.kind, gone)];
        return;
    }
    const Value& value = *finding.value;
    const std::optional<double> number = quantity_of(value);
    if (number && std::isfinite(*number)) {
        match_.numbers[Key(finding.name, finding.kind, "")].push_back(*number);
    } else {
        ++match_.words[Key(finding.name, finding.kind, plain_text(value))];
    }
}

void Statistics::count(const Key& key, double more) {
    std::vector<double>& total = match_.counts[key];
    total.resize(1);
    total[0] += more;
}

void Statistics::add_event(const query::Finding& finding) { count(Key(finding.name, finding.kind, ""), 1); }

void Statistics::expect(const std::string& event) {
    const auto next = all_.counts.lower_bound(Key(event, "", ""));
    if (next == all_.counts.end() || std::get<0>(next->first) != event) all_.counts[Key(event, "", "")];
}

void Statistics::expect_spans() { expect(ticks_held); }

void Statistics::add_span(const query::Span& span) {
    count(Key(ticks_held, "", ""), span.to - span.from + 1.0);
    match_.numbers.try_emplace(Key("first tick held", "", ""), 1, span.from);
}

void Statistics::keep_match() {
    for (const auto& [key, values] : match_.numbers)
        all_.numbers[key].insert(all_.numbers[key].end(), values.begin(), values.end());
    for (const auto& [key, values] : match_.counts) all_.counts[key].push_back(values[0]);
    for (const auto& [key, times] : match_.words) all_.words[key] += times;
    ++matches_;
    drop_match();
}

void Statistics::print(RowPrinter& printer) const {
    std::size_t widest = 4;
    const auto widen = [&](const auto& samples) {
        for (const auto& each : samples) widest = std::max(widest, std::get<0>(each.first).size());
    };
    widen(all_.numbers);
    widen(all_.counts);
    widen(all_.words);
    printer.begin({{"what", widest},
                   {"kind", 13},
                   {"count", 5},
                   {"mean", 9},
                   {"min", 7},
                   {"median", 7},
                   {"max", 7},
                   {"share", 6},
                   {"value", 0}});
    if (matches_ == 0) return;
    for (const auto& [key, values] : all_.numbers)
        print_spread(printer, std::get<0>(key), std::get<1>(key), values);
    for (auto [key, values] : all_.counts) {
        values.resize(matches_);
        print_spread(printer, std::get<0>(key), std::get<1>(key), std::move(values));
    }
    // A share is of all the values of that field, the numbers too.
    std::map<std::string, double> totals;
    for (const auto& [key, values] : all_.numbers)
        totals[std::get<0>(key)] += static_cast<double>(values.size());
    for (const auto& [key, times] : all_.words) totals[std::get<0>(key)] += static_cast<double>(times);
    for (const auto& [key, times] : all_.words) {
        const auto& [what, kind, value] = key;
        const Cell none = Cell::none();
        printer.print({{what},
                       text_or_none(kind),
                       Cell::whole(times),
                       none,
                       none,
                       none,
                       none,
                       figure(static_cast<double>(times) / totals[what]),
                       {value}});
    }
}

}  // namespace lockstep::cli
