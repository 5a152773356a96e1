#include "document/written.hpp"

#include <algorithm>
#include <utility>

#include <lockstep/sim/base/utf8.hpp>
#include <lockstep/sim/content/toml.hpp>

namespace lockstep::editor {
namespace {

/// Finds what toml++ does not keep and an edit needs: where each key, header and comma stands. It sees only
/// text that `read_toml` has accepted, so it checks nothing and reads no value.
class SpanScanner {
public:
    explicit SpanScanner(std::string_view text) : text_(text) {}

    Written file() {
        Written root;
        Written* section = &root;
        for (skip_comments(); at_ < text_.size(); skip_comments()) {
            if (next() == '[') {
                section = &header(root);
            } else {
                section->last_entry = key_and_value(*section).entry;
            }
            section->body_end = line_end(text_, at_);
        }
        return root;
    }

private:
    using Style = Written::Style;

    char next() const { return at_ < text_.size() ? text_[at_] : '\0'; }
    void skip_to(std::size_t at) { at_ = std::min(at, text_.size()); }

    void skip_comments() {
        for (skip_to(text_.find_first_not_of(" \t\r\n", at_)); next() == '#';)
            skip_to(text_.find_first_not_of(" \t\r\n", line_end(text_, at_)));
    }

    void skip_string() { at_ = loading::end_of_toml_string(text_, at_); }

    std::string key_part() {
        const std::size_t begin = at_;
        if (next() != '"' && next() != '\'') {
            skip_to(text_.find_first_of(" \t.=]", at_));
            return std::string(text_.substr(begin, at_ - begin));
        }
        skip_string();
        return loading::read_toml({}, std::string(text_.substr(begin, at_ - begin)) + "=0").items.at(0).key;
    }

    std::vector<std::string> key() {
        std::vector<std::string> parts;
        for (;; ++at_) {
            at_ = after_blanks(text_, at_);
            parts.push_back(key_part());
            at_ = after_blanks(text_, at_);
            if (next() != '.') return parts;
        }
    }

    static Written& child(Written& table, const std::string& name) {
        const auto found = std::ranges::find(table.items, name, &Written::key);
        if (found != table.items.end()) return *found;
        return table.items.emplace_back(Written{.style = Style::implied, .key = name});
    }

    Written& header(Written& root) {
        const std::size_t begin = at_;
        const std::size_t brackets = text_.substr(at_, 2) == "[[" ? 2 : 1;
        at_ += brackets;
        Written* table = &root;
        for (const std::string& part : key())
            table = &child(table->style == Style::sections ? table->items.back() : *table, part);
        at_ += brackets;
        if (brackets == 2) {
            table->style = Style::sections;
            table->form = Datum::Form::array;
            table = &table->items.emplace_back();
        }
        table->style = Style::section;
        table->entry = table->begin = begin;
        table->end = at_;
        return *table;
    }

    Written& key_and_value(Written& table) {
        const std::size_t entry = at_;
        const std::vector<std::string> parts = key();
        at_ = after_blanks(text_, at_ + 1);
        Written item = value();
        item.key = parts.back();
        item.entry = entry;
        Written* owner = &table;
        for (std::size_t part = 0; part + 1 < parts.size(); ++part) {
            owner = &child(*owner, parts[part]);
            owner->style = Style::dotted;
            owner->entry = entry;
            owner->end = at_;
        }
        return owner->items.emplace_back(std::move(item));
    }

    Written value() {
        Written item{.style = Style::value, .entry = at_, .begin = at_};
        const char first = next();
        if (first == '[' || first == '{') {
            ++at_;
            for (skip_comments(); next() != ']' && next() != '}'; skip_comments()) {
                Written& inner = first == '[' ? item.items.emplace_back(value()) : key_and_value(item);
                skip_comments();
                if (next() == ',') inner.comma = at_++;
            }
            ++at_;
        } else if (first == '"' || first == '\'') {
            skip_string();
        } else {
            skip_to(text_.find_first_of(" \t\r\n,]}#", at_));
        }
        item.end = at_;
        return item;
    }

    std::string_view text_;
    std::size_t at_ = 0;
};

void take_values(Written& written, const loading::Node& node) {
    written.form = node.form;
    written.text = node.text;
    if (written.items.size() != node.items.size()) node.place.fail("the editor cannot follow this TOML");
    for (std::size_t index = 0; index < written.items.size(); ++index) {
        Written& item = written.items[index];
        const loading::Node* read =
            written.form == Datum::Form::array ? &node.items[index] : node.find(item.key);
        if (read == nullptr) node.place.fail("the editor cannot follow this TOML");
        take_values(item, *read);
    }
}

void collect_entries(const Written& container, std::vector<const Written*>& entries) {
    for (const Written& item : container.items) {
        if (item.style == Written::Style::dotted) {
            collect_entries(item, entries);
        } else {
            entries.push_back(&item);
        }
    }
}

}  // namespace

const Written* Written::find(std::string_view wanted) const {
    const auto found = std::ranges::find(items, wanted, &Written::key);
    return form != Datum::Form::table || found == items.end() ? nullptr : &*found;
}

Written scan_toml(const std::string& file, std::string_view bytes) {
    const loading::Node values = loading::read_toml({file, 1, 1}, bytes);
    Written root = SpanScanner(detail::to_utf8(bytes, file)).file();
    take_values(root, values);
    return root;
}

std::size_t line_start(std::string_view text, std::size_t at) {
    const std::size_t found = text.substr(0, at).rfind('\n');
    return found == nowhere ? 0 : found + 1;
}

std::size_t line_end(std::string_view text, std::size_t at) {
    return std::min(text.find_first_of("\r\n", at), text.size());
}

std::size_t after_blanks(std::string_view text, std::size_t at) {
    return std::min(text.find_first_not_of(" \t", at), text.size());
}

std::size_t before_blanks(std::string_view text, std::size_t at) {
    const std::size_t found = text.substr(0, at).find_last_not_of(" \t");
    return found == nowhere ? 0 : found + 1;
}

bool starts_line(std::string_view text, std::size_t at) {
    at = before_blanks(text, at);
    return at == 0 || text[at - 1] == '\n';
}

bool ends_line(std::string_view text, std::size_t at) {
    at = after_blanks(text, at);
    return at == text.size() || text[at] == '#' || text[at] == '\r' || text[at] == '\n';
}

std::vector<const Written*> entries_of(const Written& container) {
    std::vector<const Written*> entries;
    collect_entries(container, entries);
    std::ranges::sort(entries, {}, &Written::entry);
    return entries;
}

}  // namespace lockstep::editor
