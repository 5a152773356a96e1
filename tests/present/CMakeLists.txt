lockstep_tests(present lockstep::present)
