lockstep_tests(authoring lockstep::authoring lockstep_outpost)
