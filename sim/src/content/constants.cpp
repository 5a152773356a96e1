// The settings and specs of a match, in the form in which tools read a state.

#include <lockstep/sim/content.hpp>

namespace lockstep {

Snapshot Content::constants() const {
    Snapshot constants;
    SchemaBuilder builder;
    BytesSink sink(constants.state);
    const auto add = [&](Type& record, const Catalog<PlainType>::Entry& entry,
                         const detail::ConstantTable& table, std::uint32_t index) {
        record.members.push_back({entry.text, entry.info.describe(builder)});
        entry.info.write(sink, table.items<std::byte>() + index * entry.info.size, 1);
    };
    Type root;
    for (std::uint32_t i = 0; i < settings_.size(); ++i)
        add(root, rules_->all_settings()[i], settings_[i], 0);

    std::map<std::string_view, Name> by_text;
    for (const auto& [name, resource] : resources_) by_text.emplace(resource.text, name);
    Type resources;
    for (const auto& [text, name] : by_text) {
        Type specs;
        for (std::uint32_t i = 0; i < specs_.size(); ++i) {
            if (const std::uint32_t index = specs_[i].index_of(name))
                add(specs, rules_->specs()[i], specs_[i], index);
        }
        if (!specs.members.empty())
            resources.members.push_back({std::string(text), builder.add(std::move(specs))});
    }
    root.members.push_back({"resources", builder.add(std::move(resources))});
    sink.finish();
    const TypeId type = builder.add(std::move(root));
    constants.schema = std::move(builder).finish(type, names_);
    return constants;
}

Snapshot World::constants() const {
    return rules_.has_service<Content>() ? service<Content>().constants() : Snapshot();
}

}  // namespace lockstep
