-- Take the outpost's flag, hold it against two waves, and bring down the commander who leads the last.

local WAVES = { 4, 6 }
local WAVE_TICKS = 15 * 20
local TIME_LIMIT_TICKS = 15 * 60 * 6
local LIVES_PER_PLAYER = 4

local function attack(resource, from, name)
    local unit = spawn(resource, { at = spawn_point(from), name = name })
    send(unit, "Order", { kind = "hunt", goal = position(find("flag")) })
end

local function conclude(result, text)
    if outcome() then return end
    finish(result)
    hud("objective", text)
end

function start()
    state.wave = 0
    state.lives = LIVES_PER_PLAYER * players()
    hud("objective", "Take the flag inside the outpost")
    hud("lives", state.lives)
    after(TIME_LIMIT_TICKS, "out_of_time")
end

function on.TriggerEntered(trigger, event)
    if tag(trigger) ~= "flag" or state.taken or outcome() then return end
    state.taken = true
    set(find("garage"), "Door.locked", false)
    hud("objective", "Hold the outpost. The garage is unlocked")
    after(75, "next_wave")
end

function next_wave()
    state.wave = state.wave + 1
    for i = 1, WAVES[state.wave] + players() do
        after(i * 8, "raider", i % 2 == 0 and "east" or "south")
    end
    if state.wave < #WAVES then
        after(WAVE_TICKS, "next_wave")
    else
        attack("commander", "east", "commander")
        hud("objective", "Bring down the commander")
    end
end

function raider(from)
    attack("raider", from)
end

function out_of_time()
    conclude("lost", "Out of time")
end

function on.Died(entity, event)
    if tag(entity) == "commander" then conclude("won", "The outpost is yours") end
    if has(entity, "Avatar") and not outcome() then
        state.lives = state.lives - 1
        hud("lives", state.lives)
        if state.lives == 0 then conclude("lost", "The squad has fallen") end
    end
end
