lockstep_tests(jolt lockstep::jolt lockstep::net lockstep::replay lockstep_yard)
