#pragma once

/// All that a shipped game needs to record, read, play and verify replays. Link `lockstep::recording`.

#include <lockstep/replay/player.hpp>
#include <lockstep/replay/recorder.hpp>
#include <lockstep/replay/replay.hpp>
#include <lockstep/replay/verify.hpp>
