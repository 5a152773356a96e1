using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Lockstep
{
    /// <summary>lockstep.h, name for name. A C <c>bool</c> is a byte.</summary>
    internal static unsafe class Native
    {
        internal const string Library = "lockstep";
        internal const CallingConvention C = CallingConvention.Cdecl;
        private const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;

        internal enum Status { Ok, Differs, Error }

#pragma warning disable CS0649 // The library writes these.
        internal struct Control { public IntPtr Name; public int Min, Max; public byte Wraps; }
        internal struct Setup { public nuint Size; public ulong Seed; public IntPtr Level; public uint Players; public IntPtr* Settings; }
        internal struct Command { public uint Player; public byte* Bytes; public nuint Count; }

        internal struct Input
        {
            public nuint Size;
            public int* Values;
            public ulong Absent;
            public Command* Commands;
            public uint CommandCount, Players, Controls, Tick;
            public byte Repeated;
        }

        internal struct Picture
        {
            public void* Pixels;
            public uint Width, Height;
            public PixelFormat Format;
            public byte* Palette;
            public ushort ShownWidth, ShownHeight;
            public nint Pitch;
        }

        internal struct GameDef
        {
            public nuint Size;
            public IntPtr Name, Version;
            public uint TickRate, MinPlayers, MaxPlayers;
            public Control* Controls;
            public IntPtr* Levels, Settings;
            public IntPtr Looks, User, Start, Step, Checksum, Walk;
            public byte WalkLoads;
            public IntPtr SaveState, LoadState, Scene, Picture;
        }

        internal struct Entity
        {
            public nuint Size;
            public uint Id;
            public IntPtr Look;
            public double X, Y, Z, Degrees, Length, Width, Height;
            public IntPtr Path;
            public byte IsAvatar;
            public uint Player;
        }

        internal struct RecordOptions { public nuint Size; public uint KeyframeTicks, HashTicks; public byte States, Scenes; public IntPtr* PlayerNames; }

        internal struct ReplayInfo
        {
            public IntPtr Game, Version;
            public Setup* Setup;
            public Control* Controls;
            public uint TickRate, FirstTick, LastTick;
            public byte Complete;
        }

        internal struct SessionOptions
        {
            public nuint Size;
            public IntPtr Address, Name, Password, RecordTo;
            public byte Predict, Spectate;
            public uint TimeoutMs, StartWith, LastTick, Speed;
            public IntPtr User, Input, Send, HangUp, Clock;
            public uint LocalPlayers, InputDelay, MaxPrediction;
            public byte HasDeadline;
            public uint DeadlineMs, GraceMs;
            public IntPtr TicketFile, Guess;
        }

        internal struct SessionState
        {
            public byte Playing, Paused, Over, Failed;
            public IntPtr Ending;
            public int Slot;
            public uint Tick;
            public float Blend;
            public uint ConfirmedTick;
            public ulong ConfirmedHash;
            public uint Desyncs, RoundTripMs;
            public ulong Rollbacks;
            public ushort Port;
            public byte Reconnecting;
            public IntPtr Reason;
            public uint WaitingFor;
            public uint SlotCount;
            public uint* Slots;
            public IntPtr WriteError;
            public uint SilenceMs;
            public float JitterMs, Loss;
            public uint InputDelay, PredictedTicks, RollbackDepth;
            public ulong Steps, StalledTicks, ReplacedInputs, BytesSent, BytesReceived;
        }

        internal struct Walk { public byte* Next, Limit; public uint Items; }
#pragma warning restore CS0649

        [UnmanagedFunctionPointer(C)] internal delegate void PointerCallback(IntPtr user, void* subject);
        [UnmanagedFunctionPointer(C)] internal delegate ulong NumberCallback(IntPtr user);
        [UnmanagedFunctionPointer(C)] internal delegate void BytesCallback(IntPtr user, byte* bytes, nuint count);
        [UnmanagedFunctionPointer(C)] internal delegate void PictureCallback(IntPtr user, uint player, Picture* picture);
        [UnmanagedFunctionPointer(C)] internal delegate void InputCallback(IntPtr user, uint tick, uint slot, int* values);
        [UnmanagedFunctionPointer(C)] internal delegate void GuessCallback(IntPtr user, uint tick, uint slot, uint age, int* values);
        [UnmanagedFunctionPointer(C)] internal delegate void SendCallback(IntPtr user, ulong peer, byte* bytes, nuint count);
        [UnmanagedFunctionPointer(C)] internal delegate void PeerCallback(IntPtr user, ulong peer);

#pragma warning disable CA2101 // Each text is marshalled as UTF-8, which this rule does not know.
        [DllImport(Library, CallingConvention = C)] internal static extern IntPtr lockstep_error();
        [DllImport(Library, CallingConvention = C)] internal static extern Status lockstep_close(IntPtr handle);
        [DllImport(Library, CallingConvention = C)] internal static extern IntPtr lockstep_create_game(GameDef* def);
        [DllImport(Library, CallingConvention = C)] internal static extern void lockstep_reset_float_mode();
        [DllImport(Library, CallingConvention = C)] internal static extern void lockstep_fail([MarshalAs(Utf8)] string message);
        [DllImport(Library, CallingConvention = C)] internal static extern void lockstep_write(void* output, byte* bytes, nuint count);
        [DllImport(Library, CallingConvention = C)] internal static extern long lockstep_draw(IntPtr generator, long result, IntPtr file, int line);
        [DllImport(Library, CallingConvention = C)] internal static extern void lockstep_system(IntPtr name, IntPtr file, int line);
        [DllImport(Library, CallingConvention = C)] internal static extern void lockstep_add_entity(void* scene, Entity* entity);
        [DllImport(Library, CallingConvention = C)] internal static extern void lockstep_add_event(void* scene, IntPtr name, double x, double y, double z);
        [DllImport(Library, CallingConvention = C)] internal static extern void lockstep_add_hud(void* scene, int player, IntPtr name, int value, [MarshalAs(Utf8)] string? text);
        [DllImport(Library, CallingConvention = C)] internal static extern int lockstep_serve(IntPtr game, int argc, IntPtr* argv);
        [DllImport(Library, CallingConvention = C)] internal static extern IntPtr lockstep_record(IntPtr game, [MarshalAs(Utf8)] string path, Setup* setup, RecordOptions* options);
        [DllImport(Library, CallingConvention = C)] internal static extern Status lockstep_record_input(IntPtr recorder, Input* input);
        [DllImport(Library, CallingConvention = C)] internal static extern Status lockstep_record_step(IntPtr recorder);
        [DllImport(Library, CallingConvention = C)] internal static extern Status lockstep_record_marker(IntPtr recorder, [MarshalAs(Utf8)] string name, [MarshalAs(Utf8)] string? text);
        [DllImport(Library, CallingConvention = C)] internal static extern IntPtr lockstep_open([MarshalAs(Utf8)] string path);
        [DllImport(Library, CallingConvention = C)] internal static extern ReplayInfo* lockstep_info(IntPtr replay);
        [DllImport(Library, CallingConvention = C)] internal static extern Input* lockstep_read_input(IntPtr replay, uint tick);
        [DllImport(Library, CallingConvention = C)] internal static extern Status lockstep_read_hash(IntPtr replay, uint tick, ulong* hash);
        [DllImport(Library, CallingConvention = C)] internal static extern Status lockstep_verify(IntPtr game, IntPtr replay, uint* tick);
        [DllImport(Library, CallingConvention = C)] internal static extern IntPtr lockstep_play(IntPtr game, IntPtr replay);
        [DllImport(Library, CallingConvention = C)] internal static extern Status lockstep_seek(IntPtr player, uint tick);
        [DllImport(Library, CallingConvention = C)] internal static extern IntPtr lockstep_host(IntPtr game, Setup* setup, SessionOptions* options);
        [DllImport(Library, CallingConvention = C)] internal static extern IntPtr lockstep_join(IntPtr game, SessionOptions* options);
        [DllImport(Library, CallingConvention = C)] internal static extern SessionState* lockstep_update(IntPtr session, uint waitMs);
        [DllImport(Library, CallingConvention = C)] internal static extern Status lockstep_add_command(IntPtr session, byte* bytes, nuint count);
        [DllImport(Library, CallingConvention = C)] internal static extern Status lockstep_set_input_delay(IntPtr session, uint ticks);
        [DllImport(Library, CallingConvention = C)] internal static extern Status lockstep_pause(IntPtr session, byte paused);
        [DllImport(Library, CallingConvention = C)] internal static extern Status lockstep_leave(IntPtr session);
        [DllImport(Library, CallingConvention = C)] internal static extern Status lockstep_connected(IntPtr session, ulong peer);
        [DllImport(Library, CallingConvention = C)] internal static extern Status lockstep_received(IntPtr session, ulong peer, byte* bytes, nuint count);
        [DllImport(Library, CallingConvention = C)] internal static extern Status lockstep_disconnected(IntPtr session, ulong peer);
        [DllImport(Library, CallingConvention = C)] internal static extern byte lockstep_loading(Walk* walk);
        [DllImport(Library, CallingConvention = C)] internal static extern void lockstep_field(Walk* walk, IntPtr name, void* at, int type, nuint bytes);
        [DllImport(Library, CallingConvention = C)] internal static extern void lockstep_text(Walk* walk, IntPtr name, byte* buffer, nuint size);
        [DllImport(Library, CallingConvention = C)] internal static extern void lockstep_begin(Walk* walk, IntPtr name);
        [DllImport(Library, CallingConvention = C)] internal static extern void lockstep_end(Walk* walk);
        [DllImport(Library, CallingConvention = C)] internal static extern void lockstep_list(Walk* walk, IntPtr name, uint most);
        [DllImport(Library, CallingConvention = C)] internal static extern byte lockstep_item(Walk* walk, byte more);
#pragma warning restore CA2101

        private static readonly ConcurrentDictionary<string, IntPtr> Names = new ConcurrentDictionary<string, IntPtr>();

        /// <summary>For the names of a program's fields, systems and looks, which are few, and so are kept for good.</summary>
        internal static IntPtr Name(string? name) =>
            name == null ? IntPtr.Zero : Names.GetOrAdd(name, static text => Marshal.StringToCoTaskMemUTF8(text));

        internal static string Text(IntPtr utf8) => Marshal.PtrToStringUTF8(utf8) ?? "";

        internal static byte Flag(bool on) => on ? (byte)1 : (byte)0;
    }

    /// <summary>Native memory for the length of one call.</summary>
    internal sealed unsafe class Arguments : IDisposable
    {
        private readonly List<IntPtr> _blocks = new List<IntPtr>();

        public IntPtr Text(string? text) => text == null ? IntPtr.Zero : Keep(Marshal.StringToCoTaskMemUTF8(text));

        /// <summary>The items, and then one of zeros.</summary>
        public T* List<T>(IEnumerable<T> items) where T : unmanaged
        {
            var all = new List<T>(items) { default };
            var list = (T*)Keep(Marshal.AllocCoTaskMem(all.Count * sizeof(T)));
            for (int i = 0; i < all.Count; ++i) list[i] = all[i];
            return list;
        }

        public IntPtr* Texts(IEnumerable<string> texts) => List(System.Linq.Enumerable.Select(texts, Text));

        public void Dispose() => _blocks.ForEach(Marshal.FreeCoTaskMem);

        private IntPtr Keep(IntPtr block)
        {
            _blocks.Add(block);
            return block;
        }
    }
}
