#include "report/junit.hpp"

#include "report/markup.hpp"
#include "report/tests.hpp"

namespace lockstep::cli {
namespace {

std::string xml_attribute(const std::string& name, const std::string& value) {
    return ' ' + name + "=\"" + markup_text(value) + '"';
}

std::string junit_time(std::chrono::milliseconds time) {
    return xml_attribute("time", std::to_string(time.count() / 1000) + '.' +
                                     std::to_string(1000 + time.count() % 1000).substr(1));
}

std::string junit_case(const std::string& suite, const TestEntry& entry, const EntryText& text) {
    const std::string file = entry.item.path.string();
    const TestStatus status = entry.status();
    std::string body = markup_text(text.headline) + '\n';
    for (const std::string& line : text.details) body += markup_text(line) + '\n';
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
