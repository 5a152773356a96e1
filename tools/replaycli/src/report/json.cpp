#include "report/json.hpp"

#include <nlohmann/json.hpp>

#include <lockstep/replay/wording.hpp>

namespace lockstep::cli {

struct Json::Tree {
    nlohmann::ordered_json value;
};

Json::Json() : tree_(std::make_unique<Tree>()) {}
Json::Json(bool value) : Json() { tree_->value = value; }
Json::Json(std::uint64_t value) : Json() { tree_->value = value; }
Json::Json(std::int64_t value) : Json() { tree_->value = value; }
Json::Json(const std::string& value) : Json() { tree_->value = value; }
Json::Json(Json&& other) noexcept = default;
Json& Json::operator=(Json&& other) noexcept = default;
Json::~Json() = default;

Json Json::array() {
    Json result;
    result.tree_->value = nlohmann::ordered_json::value_t::array;
    return result;
}

Json Json::object() {
    Json result;
    result.tree_->value = nlohmann::ordered_json::value_t::object;
    return result;
}

void Json::push(const Json& value) { tree_->value.push_back(value.tree_->value); }

Json& Json::set(const std::string& key, const Json& value) {
    tree_->value[key] = value.tree_->value;
    return *this;
}

std::string Json::text() const {
    // What `printable` adds to valid JSON on one line is JSON's own \uXXXX.
    return printable(tree_->value.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace));
}

}  // namespace lockstep::cli
