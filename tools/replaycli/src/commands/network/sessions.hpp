#pragma once

#include "support/command.hpp"

namespace lockstep::cli {

#ifdef LOCKSTEP_WITH_ENET

Status run_host(const Context& context);
Status run_join(const Context& context);

#else

inline Status run_host(const Context& /*context*/) {
    throw Error(
        "this tool was built without ENet; install libenet-dev and configure with -DLOCKSTEP_WITH_ENET=ON");
}
inline Status run_join(const Context& context) { return run_host(context); }

#endif

}  // namespace lockstep::cli
