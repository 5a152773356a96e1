#include <lockstep/viewer/work_budget.hpp>

namespace lockstep::viewer {

WorkBudget steps_budget(std::uint64_t steps) {
    return [steps]() mutable {
        if (steps == 0) return false;
        --steps;
        return true;
    };
}

}  // namespace lockstep::viewer
