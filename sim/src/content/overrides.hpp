#pragma once

#include <string>

#include <lockstep/sim/content/node.hpp>

#include "content/shape.hpp"

namespace lockstep::loading {

/// One `--set`. The nodes that it writes point to it, so it must stay where it is while they are in use.
class Override {
public:
    Override(std::string key, std::string value);

    /// Writes the value into a tree that has its tables of resources and levels. Throws `Error`.
    void apply(Node& tree, const Layouts& layouts, const std::string& level) const;

private:
    Place place() const { return {label_}; }
    Node value() const;
    std::vector<std::string> full_path(const Node& tree, const Layouts& layouts) const;
    Node& descend(Node& from, const std::string& step) const;

    std::string key_;
    std::string value_;
    std::string label_;
};

}  // namespace lockstep::loading
