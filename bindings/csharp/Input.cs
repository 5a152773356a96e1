using System;
using System.Collections.Generic;
using System.Linq;

namespace Lockstep
{
    /// <summary>One number that each player gives on each tick. From 0 to 1 it is a button.</summary>
    public readonly struct Control
    {
        public Control(string name, int min = 0, int max = 1, bool wraps = false) => (Name, Min, Max, Wraps) = (name, min, max, wraps);

        public string Name { get; }
        public int Min { get; }
        public int Max { get; }
        /// <summary>Its ends meet, like those of an angle.</summary>
        public bool Wraps { get; }
    }

    /// <summary>How a match starts. With the input, it decides everything.</summary>
    public sealed class Setup
    {
        public ulong Seed { get; set; }
        /// <summary>Empty for the game's first.</summary>
        public string Level { get; set; } = "";
        /// <summary>0 for the fewest that the game takes.</summary>
        public int Players { get; set; }
        public IDictionary<string, string> Settings { get; } = new SortedDictionary<string, string>(StringComparer.Ordinal);

        internal unsafe Native.Setup ToNative(Arguments memory) => new Native.Setup
        {
            Size = (nuint)sizeof(Native.Setup),
            Seed = Seed,
            Level = memory.Text(Level),
            Players = checked((uint)Players),
            Settings = memory.Texts(Settings.Select(setting => setting.Key + "=" + setting.Value)),
        };

        internal static unsafe Setup From(Native.Setup* native)
        {
            var setup = new Setup { Seed = native->Seed, Level = Native.Text(native->Level), Players = (int)native->Players };
            for (IntPtr* setting = native->Settings; *setting != IntPtr.Zero; ++setting)
            {
                string[] halves = Native.Text(*setting).Split('=', 2);
                setup.Settings[halves[0]] = halves[1];
            }
            return setup;
        }
    }

    /// <summary>Input of any length that counts for one tick, such as an order to a squad.</summary>
    public readonly struct Command
    {
        public Command(int player, ReadOnlyMemory<byte> bytes) => (Player, Bytes) = (player, bytes);

        public int Player { get; }
        public ReadOnlyMemory<byte> Bytes { get; }
    }

    /// <summary>All that reaches a game on one tick. One from a replay lasts until that is read again.</summary>
    public readonly unsafe ref struct Input
    {
        private readonly Native.Input* _native;

        internal Input(Native.Input* native) => _native = native;

        public int Tick => (int)_native->Tick;
        /// <summary>This tick has been played before, as in a rollback, so make no sound.</summary>
        public bool Repeated => _native->Repeated != 0;
        public int Players => (int)_native->Players;
        public int CommandCount => (int)_native->CommandCount;

        /// <summary>A player's controls, in the order in which the game declares them.</summary>
        public ReadOnlySpan<int> this[int player] =>
            new ReadOnlySpan<int>(_native->Values + Below(player, Players) * _native->Controls, (int)_native->Controls);

        public bool IsPresent(int player) => (_native->Absent >> Below(player, Players) & 1) == 0;

        public ReadOnlySpan<byte> Command(int index, out int player)
        {
            Native.Command command = _native->Commands[Below(index, CommandCount)];
            player = (int)command.Player;
            return new ReadOnlySpan<byte>(command.Bytes, (int)command.Count);
        }

        private static int Below(int index, int count) => (uint)index < count ? index : throw new ArgumentOutOfRangeException(nameof(index));
    }
}
