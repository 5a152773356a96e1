#pragma once

#include <string>

namespace lockstep::cli {

/// Any bytes as the text of an attribute or an element, in XML or in HTML.
std::string markup_text(const std::string& text);

/// A page of ours up to its `<body>`, with the style that they all share. It may load nothing from anywhere.
std::string page_head(const std::string& title);
/// Whether a file that starts so began with `page_head`.
bool is_own_page(const std::string& start);

}  // namespace lockstep::cli
