lockstep_tests(sim lockstep::sim)
