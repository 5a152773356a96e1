#include <ostream>

#include <fmt/format.h>

#include <lockstep/replay/state/exact_text.hpp>
#include <lockstep/replay/state/json.hpp>
#include <lockstep/replay/state/text.hpp>
#include <lockstep/sim/fields/value_text.hpp>

#include "state/unicode.hpp"

namespace lockstep {
namespace {

/// Written by hand because JSON libraries build the whole document first, and round `Fixed` through a double.
class StateJsonWriter {
public:
    StateJsonWriter(std::ostream& out, JsonOptions options) : out_(out), indent_(options.indent) {}

    void write(const Value& value) {
        switch (value.kind()) {
            case Kind::record:
            case Kind::choice:
                open('{');
                members(value.fields());
                return close('}');
            case Kind::array:
            case Kind::list:
            case Kind::map:
                return array(value.items());
            case Kind::entities:
                return array(value.entities());
            case Kind::optional: {
                const std::vector<Value> held = value.items();
                return held.empty() ? bare("null") : write(held[0]);
            }
            case Kind::entity:
                return value.entity() ? entity("index", value.entity(), {}) : bare("null");
            case Kind::text:
                return value.type().is_save_state() ? string(to_text(value)) : string(value.text());
            case Kind::name:
                return string(detail::name_of(value));
            case Kind::f32:
            case Kind::f64: {
                const std::string decimal = detail::decimal_of(value);
                return detail::is_finite_float(value) ? bare(decimal) : string(decimal);
            }
            default:
                return value.text().empty() ? bare(detail::decimal_of(value)) : string(value.text());
        }
    }

private:
    void write(const EntityFields& fields) { entity("id", fields.id, fields.elements); }

    void entity(std::string_view index_key, Entity id, const std::vector<Field>& elements) {
        open('{');
        key(index_key);
        bare(std::to_string(id.index));
        key("generation");
        bare(std::to_string(id.generation));
        members(elements);
        close('}');
    }

    void members(const std::vector<Field>& fields) {
        for (const Field& field : fields) {
            key(field.name);
            write(field.value);
        }
    }

    template <class Item>
    void array(const std::vector<Item>& items) {
        open('[');
        for (const Item& item : items) {
            begin_part();
            write(item);
        }
        close(']');
    }

    void string(std::string_view text) {
        constexpr char32_t replacement = 0xfffd;
        std::string json = "\"";
        while (!text.empty()) {
            const auto [code, valid] = detail::take_code_point(text);
            if (!valid) {
                json += fmt::format("\\ufffd{:02x}", std::uint32_t{code});
            } else if (code == replacement) {
                json += "\\ufffd\\ufffd";
            } else if (detail::is_control_character(code)) {
                json += fmt::format("\\u{:04x}", std::uint32_t{code});
            } else {
                if (code == '"' || code == '\\') json += '\\';
                detail::append_utf8(json, code);
            }
        }
        bare(json + '"');
    }

    void key(std::string_view name) {
        begin_part();
        string(name);
        bare(indent_ != 0 ? ": " : ":");
    }

    void open(char bracket) {
        out_.put(bracket);
        ++depth_;
        empty_ = true;
    }

    void close(char bracket) {
        --depth_;
        if (!empty_) break_line();
        out_.put(bracket);
        empty_ = false;
    }

    void begin_part() {
        if (!empty_) out_.put(',');
        empty_ = false;
        break_line();
    }

    void break_line() {
        if (indent_ != 0) bare('\n' + std::string(depth_ * indent_, ' '));
    }

    void bare(std::string_view text) { out_.write(text.data(), static_cast<std::streamsize>(text.size())); }

    std::ostream& out_;
    std::size_t indent_;
    std::size_t depth_ = 0;
    /// Whether the innermost open container has no part yet.
    bool empty_ = true;
};

}  // namespace

void write_json(std::ostream& out, const Value& value, JsonOptions options) {
    StateJsonWriter(out, options).write(value);
}

}  // namespace lockstep
