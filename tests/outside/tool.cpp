#include <lockstep/cli/run.hpp>

#include "counter.hpp"

int main(int count, char** words) { return lockstep::cli::run(count, words, {outside::game()}); }
