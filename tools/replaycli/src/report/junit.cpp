#include "report/junit.hpp"

#include <array>

#include <lockstep/replay/wording.hpp>

#include "report/tests.hpp"

namespace lockstep::cli {
namespace {

/// For an attribute or an element. Beyond what `printable` replaces, XML forbids only U+FFFE and U+FFFF.
std::string xml_text(const std::string& text) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 6> escapes{{
        {"&", "&amp;"},
        {"<", "&lt;"},
        {">", "&gt;"},
        {"\"", "&quot;"},
        {"\xEF\xBF\xBE", "\\ufffe"},
        {"\xEF\xBF\xBF", "\\uffff"},
    }};
    std::string result = printable(text);
    for (const auto& [from, to] : escapes) {
        for (std::size_t at = result.find(from); at != std::string::npos;
             at = result.find(from, at + to.size()))
            result.replace(at, from.size(), to);
    }
    return result;
}

std::string xml_attribute(const std::string& name, const std::string& value) {
    return ' ' + name + "=\"" + xml_text(value) + '"';
}

std::string junit_time(std::chrono::milliseconds time) {
    return xml_attribute("time", std::to_string(time.count() / 1000) + '.' +
                                     std::to_string(1000 + time.count() % 1000).substr(1));
}

std::string junit_case(const std::string& suite, const TestEntry& entry, const EntryText& text) {
    const std::string file = entry.item.path.string();
    const TestStatus status = entry.status();
    std::string body = xml_text(text.headline) + '\n';
    for (const std::string& line : text.details) body += xml_text(line) + '\n';
    std::string element = "system-out";
    std::string message;
    if (status != TestStatus::passed) {
        element = status == TestStatus::failed ? "failure" : "error";
        message = xml_attribute("message", text.headline);
    }
    return "    <testcase" + xml_attribute("classname", suite) + xml_attribute("name", file) +
           junit_time(entry.time) + ">\n      <" + element + message + '>' + body + "</" + element +
           ">\n    </testcase>\n";
}

}  // namespace

std::string junit_text(const Context& context, const std::vector<TestEntry>& entries) {
    const std::string& suite = context.console.environment().program;
    const TestTotals totals = add_up(entries);
    const std::string counts =
        xml_attribute("name", suite) + xml_attribute("tests", std::to_string(entries.size())) +
        xml_attribute("failures", std::to_string(totals.failed)) +
        xml_attribute("errors", std::to_string(totals.not_judged)) + junit_time(totals.time);
    std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites" + counts +
                       ">\n  <testsuite" + counts + ">\n";
    for (const TestEntry& entry : entries) text += junit_case(suite, entry, entry_text(context, entry));
    return text + "  </testsuite>\n</testsuites>\n";
}

}  // namespace lockstep::cli
