#include "report/markup.hpp"

#include <array>

#include <lockstep/replay/wording.hpp>

namespace lockstep::cli {
namespace {

constexpr std::string_view page_opening =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"generator\" "
    "content=\"Lockstep\">\n";

constexpr char page_style[] = {
#include "page.css.inc"
};

}  // namespace

// Beyond what `printable` replaces, XML forbids only U+FFFE and U+FFFF.
std::string markup_text(const std::string& text) {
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

std::string page_head(const std::string& title) {
    return std::string(page_opening) +
           "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
           "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
           "'unsafe-inline'; "
           "script-src 'unsafe-inline'; media-src blob:; img-src data:\">\n<link rel=\"icon\" "
           "href=\"data:,\">\n<title>" +
           markup_text(title) + "</title>\n<style>\n" + std::string(page_style, sizeof page_style) +
           "</style>\n<body>\n";
}

bool is_own_page(const std::string& start) { return start.starts_with(page_opening); }

}  // namespace lockstep::cli
