#include "support/reporter.hpp"

#include <cmath>
#include <map>
#include <ostream>
#include <string>

#include <fmt/format.h>

#include "support/target.hpp"

namespace lockstep::bench {
namespace {

struct Verdict {
    std::string figure;
    double value = 0;
    bool is_ceiling = false;
    double limit = 0;

    bool met() const { return is_ceiling ? value <= limit : value >= limit; }
};

struct Outcome {
    std::string name;
    /// `measured`, `skipped` or `failed`.
    std::string_view status = "measured";
    std::string note;
    std::map<std::string, double> figures;
    std::vector<Verdict> verdicts;
};

/// Google Benchmark renamed this member in 1.8.
template <class Run>
const std::string& error_of(const Run& run) {
    if constexpr (requires { run.skip_message; }) {
        return run.skip_message;
    } else {
        return run.error_message;
    }
}

Outcome outcome_of(const benchmark::BenchmarkReporter::Run& run) {
    Outcome outcome{.name = run.run_name.function_name, .note = run.report_label};
    if (!run.run_name.args.empty()) outcome.name += "/" + run.run_name.args;
    if (const std::string& error = error_of(run); !error.empty()) {
        const bool skipped = error.starts_with(skip_prefix);
        outcome.status = skipped ? "skipped" : "failed";
        outcome.note = error.substr(skipped ? skip_prefix.size() : 0);
        return outcome;
    }
    for (const auto& [name, counter] : run.counters) {
        const bool is_ceiling = name.ends_with(at_most_suffix);
        if (is_ceiling || name.ends_with(at_least_suffix)) {
            const std::string figure = name.substr(0, name.rfind(':'));
            outcome.verdicts.push_back({figure, run.counters.at(figure), is_ceiling, counter});
        } else {
            outcome.figures[name] = counter;
        }
    }
    return outcome;
}

std::string json_text(std::string_view text) {
    std::string out = "\"";
    for (const char letter : text) {
        const bool special = letter == '"' || letter == '\\' || static_cast<unsigned char>(letter) < ' ';
        out += special ? fmt::format("\\u{:04x}", static_cast<int>(letter)) : std::string(1, letter);
    }
    return out + '"';
}

std::string json_number(double value) { return std::isfinite(value) ? fmt::format("{:.6g}", value) : "null"; }

void print_json_line(std::ostream& out, const Outcome& outcome) {
    std::string figures;
    for (const auto& [name, value] : outcome.figures)
        figures += fmt::format("{}{}:{}", figures.empty() ? "" : ",", json_text(name), json_number(value));
    std::string targets;
    for (const Verdict& verdict : outcome.verdicts) {
        targets += fmt::format(R"({}{{"figure":{},"{}":{},"met":{}}})", targets.empty() ? "" : ",",
                               json_text(verdict.figure), verdict.is_ceiling ? "at_most" : "at_least",
                               json_number(verdict.limit), verdict.met());
    }
    out << fmt::format(R"({{"name":{},"status":"{}","note":{},"figures":{{{}}},"targets":[{}]}})",
                       json_text(outcome.name), outcome.status, json_text(outcome.note), figures, targets)
        << '\n';
}

std::string short_number(double value) {
    return value >= 1000 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

/// Removes one side's median and spread from `figures`, and returns them as a cell.
std::string take_timing(std::map<std::string, double>& figures, const std::string& side) {
    const auto time = figures.extract(side + "_us");
    const auto spread = figures.extract(side + "_spread");
    if (time.empty() || spread.empty()) return "";
    const bool slow = time.mapped() >= 1000;
    return fmt::format("{} {} {:3.0f}%", short_number(time.mapped() / (slow ? 1000 : 1)), slow ? "ms" : "us",
                       100 * spread.mapped());
}

void print_cells(std::ostream& out, std::string_view name, std::string_view ours, std::string_view peer,
                 std::string_view rest) {
    out << fmt::format("{:<48} {:>14} {:>14}  {}\n", name, ours, peer, rest);
}

void print_table_rows(std::ostream& out, Outcome outcome) {
    if (outcome.status != "measured") return print_cells(out, outcome.name, outcome.status, "", outcome.note);
    auto& figures = outcome.figures;
    const std::string ours = take_timing(figures, "ours");
    const std::string peer = take_timing(figures, "peer");
    std::vector<std::string> lines;
    lines.reserve(outcome.verdicts.size() + figures.size() + 1);
    for (const Verdict& verdict : outcome.verdicts) {
        lines.push_back(fmt::format("{:<24} {} {:<6} {}", verdict.figure + " " + short_number(verdict.value),
                                    verdict.is_ceiling ? "<=" : ">=", short_number(verdict.limit),
                                    verdict.met() ? "met" : "MISSED"));
        figures.erase(verdict.figure);
    }
    // `ratio` and `speedup` say the same, so one is enough.
    if (!peer.empty() && !figures.contains("speedup")) figures.erase("ratio");
    figures.erase("speedup");
    for (const auto& [name, value] : figures) lines.push_back(name + " " + short_number(value));
    if (!outcome.note.empty() || lines.empty()) lines.push_back(outcome.note);
    print_cells(out, outcome.name, ours, peer, lines.front());
    for (std::size_t line = 1; line < lines.size(); ++line) print_cells(out, "", "", "", lines[line]);
}

}  // namespace

bool TargetReporter::ReportContext(const Context& context) {
    PrintBasicContext(&GetErrorStream(), context);
    if (!json_) {
        GetOutputStream() << "Times are medians, with the interquartile range as a share of the median.\n";
        print_cells(GetOutputStream(), "benchmark", "ours", "peer", fmt::format("{:<24} target", "figure"));
    }
    return true;
}

void TargetReporter::ReportRuns(const std::vector<Run>& runs) {
    for (const Run& run : runs) {
        if (run.run_type == Run::RT_Aggregate) continue;
        const Outcome outcome = outcome_of(run);
        skipped_ += outcome.status == "skipped" ? 1 : 0;
        failed_ += outcome.status == "failed" ? 1 : 0;
        for (const Verdict& verdict : outcome.verdicts) ++(verdict.met() ? met_ : missed_);
        if (json_) {
            print_json_line(GetOutputStream(), outcome);
        } else {
            print_table_rows(GetOutputStream(), outcome);
        }
    }
}

void TargetReporter::Finalize() {
    (json_ ? GetErrorStream() : GetOutputStream()) << fmt::format(
        "Targets: {} met, {} missed. Benchmarks: {} skipped, {} failed.\n", met_, missed_, skipped_, failed_);
}

}  // namespace lockstep::bench
