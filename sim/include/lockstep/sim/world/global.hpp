#pragma once

#include <memory>
#include <string>

#include <lockstep/sim/fields.hpp>

namespace lockstep::detail {

/// One value of a world's state that belongs to no entity, with its type erased.
class Global {
public:
    virtual ~Global() = default;
    virtual const void* data() const = 0;
    virtual void write(Sink& sink) const = 0;
    virtual TypeId describe(SchemaBuilder& builder) const = 0;
    virtual void read(Source& source) = 0;
    /// Returns to the default value, then loads by name from `stored`, unless that is null.
    virtual void migrate(const Value* stored, const std::string& path) = 0;
};

template <class T>
class GlobalOf final : public Global {
public:
    T value{};

    static std::unique_ptr<Global> create() { return std::make_unique<GlobalOf>(); }

    const void* data() const override { return &value; }
    void write(Sink& sink) const override { write_fields(sink, value); }
    TypeId describe(SchemaBuilder& builder) const override { return describe_fields(builder, value); }
    void read(Source& source) override { read_fields(source, value); }
    void migrate(const Value* stored, const std::string& path) override {
        value = T{};
        if (stored != nullptr) migrate_fields(*stored, value, path);
    }
};

}  // namespace lockstep::detail
