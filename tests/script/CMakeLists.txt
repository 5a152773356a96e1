lockstep_tests(script lockstep::script)
