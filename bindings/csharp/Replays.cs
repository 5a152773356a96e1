using System;
using System.Collections.Generic;

namespace Lockstep
{
    public sealed class RecorderOptions
    {
        /// <summary>Between stored states. By default 30 seconds, if the game can load them.</summary>
        public int KeyframeTicks { get; set; }
        /// <summary>Between stored hashes.</summary>
        public int HashTicks { get; set; } = 1;
        /// <summary>Stores the fields of every tick.</summary>
        public bool States { get; set; }
        /// <summary>Stores the scene of every tick.</summary>
        public bool Scenes { get; set; }
        public IList<string> PlayerNames { get; } = new List<string>();
    }

    /// <summary>Records from the game's own loop. Disposing of it finishes the file.</summary>
    public sealed unsafe class Recorder : Handle
    {
        private readonly Game _game;
        private readonly int _values;
        private Native.Command[] _commands = Array.Empty<Native.Command>();
        private byte[] _commandBytes = Array.Empty<byte>();

        /// <summary>Make it when the game has just started a match of <paramref name="setup"/>.</summary>
        public Recorder(Game game, string path, Setup setup, RecorderOptions? options = null)
        {
            _game = game;
            _values = game.ControlCount * (setup.Players != 0 ? setup.Players : Math.Max(game.MinPlayers, 1));
            options ??= new RecorderOptions();
            using var memory = new Arguments();
            Native.Setup nativeSetup = setup.ToNative(memory);
            var nativeOptions = new Native.RecordOptions
            {
                Size = (nuint)sizeof(Native.RecordOptions),
                KeyframeTicks = checked((uint)options.KeyframeTicks),
                HashTicks = checked((uint)options.HashTicks),
                States = Native.Flag(options.States),
                Scenes = Native.Flag(options.Scenes),
                PlayerNames = memory.Texts(options.PlayerNames),
            };
            Own(Native.lockstep_record(_game.Value, path, &nativeSetup, &nativeOptions));
        }

        /// <summary>
        /// Before each step. The values are by player and then by control, and <paramref name="absent"/> has a bit for
        /// each slot that nobody occupies.
        /// </summary>
        public void AddInput(ReadOnlySpan<int> values, ReadOnlySpan<Command> commands = default, ulong absent = 0)
        {
            if (values.Length != _values) throw new ArgumentException($"this match takes {_values} values on each tick, not {values.Length}", nameof(values));
            int size = 0;
            foreach (Command command in commands) size += command.Bytes.Length;
            if (_commands.Length < commands.Length) _commands = new Native.Command[2 * commands.Length];
            if (_commandBytes.Length < size) _commandBytes = new byte[2 * size];
            fixed (int* nativeValues = values)
            fixed (Native.Command* nativeCommands = _commands)
            fixed (byte* bytes = _commandBytes)
            {
                for (int i = 0, at = 0; i < commands.Length; at += commands[i++].Bytes.Length)
                {
                    commands[i].Bytes.Span.CopyTo(_commandBytes.AsSpan(at));
                    nativeCommands[i] = new Native.Command { Player = (uint)commands[i].Player, Bytes = bytes + at, Count = (nuint)commands[i].Bytes.Length };
                }
                var input = new Native.Input
                {
                    Size = (nuint)sizeof(Native.Input),
                    Values = nativeValues,
                    Absent = absent,
                    Commands = nativeCommands,
                    CommandCount = (uint)commands.Length,
                };
                Check(Native.lockstep_record_input(Value, &input));
            }
        }

        /// <summary>After each step.</summary>
        public void AddStep() => Check(Native.lockstep_record_step(Value));

        /// <summary>Puts a note on the timeline.</summary>
        public void Mark(string name, string? text = null) => Check(Native.lockstep_record_marker(Value, name, text));
    }

    /// <summary>Where a game left its replay, and how.</summary>
    public sealed class Difference
    {
        internal Difference(int tick, string message) => (Tick, Message) = (tick, message);

        public int Tick { get; }
        public string Message { get; }
    }

    public sealed unsafe class Replay : Handle
    {
        public Replay(string path)
        {
            Own(Native.lockstep_open(path));
            Native.ReplayInfo* info = Native.lockstep_info(Value);
            (Game, Version, Setup) = (Native.Text(info->Game), Native.Text(info->Version), Setup.From(info->Setup));
            (TickRate, FirstTick, LastTick, Complete) = ((int)info->TickRate, (int)info->FirstTick, (int)info->LastTick, info->Complete != 0);
            var controls = new List<Control>();
            for (Native.Control* control = info->Controls; control->Name != IntPtr.Zero; ++control)
                controls.Add(new Control(Native.Text(control->Name), control->Min, control->Max, control->Wraps != 0));
            Controls = controls;
        }

        public string Game { get; }
        public string Version { get; }
        public Setup Setup { get; }
        public IReadOnlyList<Control> Controls { get; }
        public int TickRate { get; }
        public int FirstTick { get; }
        public int LastTick { get; }
        /// <summary>If not, it is what a crash has left.</summary>
        public bool Complete { get; }

        /// <summary>The input that leads from a tick to the next. It lasts until the next call, or the end of this.</summary>
        public Input ReadInput(int tick)
        {
            Native.Input* input = Native.lockstep_read_input(Value, checked((uint)tick));
            Check(input != null ? Native.Status.Ok : Native.Status.Error);
            return new Input(input);
        }

        public ulong ReadHash(int tick)
        {
            ulong hash = 0;
            Check(Native.lockstep_read_hash(Value, checked((uint)tick), &hash));
            return hash;
        }

        /// <summary>Plays all of it, and compares every hash. Returns null if all agree.</summary>
        public Difference? Verify(Game game)
        {
            uint tick = 0;
            bool same = Check(Native.lockstep_verify(game.Value, Value, &tick));
            GC.KeepAlive(game);
            return same ? null : new Difference((int)tick, LockstepException.Last().Message);
        }
    }

    /// <summary>Runs a game through a replay, from its first tick.</summary>
    public sealed class Player : Handle
    {
        private readonly Game _game;

        public Player(Game game, Replay replay)
        {
            _game = game;
            Own(Native.lockstep_play(_game.Value, replay.Value));
            Tick = replay.FirstTick;
        }

        public int Tick { get; private set; }

        /// <summary>Puts the game in the state of any tick. Returns whether that is as it was recorded.</summary>
        public bool Seek(int tick)
        {
            bool same = Check(Native.lockstep_seek(Value, checked((uint)tick)));
            Tick = tick;
            return same;
        }

        public bool Step() => Seek(Tick + 1);
    }
}
