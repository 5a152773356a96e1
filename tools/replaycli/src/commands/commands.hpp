#pragma once

#include <vector>

#include "support/command.hpp"

namespace lockstep::cli {

Command games_command();
Command record_command();
Command play_command();
Command host_command();
Command join_command();
Command info_command();
Command hashes_command();
Command inputs_command();
Command dump_command();
Command query_command();
Command verify_command();
Command trim_command();
Command bisect_command();
Command why_command();
Command audit_command();
Command profile_command();
Command test_command();
Command case_command();
Command fuzz_command();
Command shrink_command();
Command render_command();
Command view_command();
Command edit_command();
Command serve_command();

/// The command table, in the order that help shows. Each row comes from the file of its name.
inline std::vector<Command> all_commands() {
    return {games_command(), record_command(),
#ifdef LOCKSTEP_WITH_SFML
            play_command(),
#endif
            host_command(),  join_command(),   info_command(),    hashes_command(), inputs_command(),
            dump_command(),  query_command(),  verify_command(),  trim_command(),   bisect_command(),
            why_command(),   audit_command(),  profile_command(), test_command(),   case_command(),
            fuzz_command(),  shrink_command(), render_command(),  view_command(),   edit_command(),
            serve_command()};
}

}  // namespace lockstep::cli
