using System;
using System.Buffers;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Lockstep
{
    /// <summary>Lets the tools play the game with no player.</summary>
    public interface ISimulation
    {
        /// <summary>Begins a match, whatever came before.</summary>
        void Start(Setup setup);
        void Advance(Input input);
    }

    /// <summary>The game's own checksum, which replays then store in place of a hash of its fields.</summary>
    public interface IChecksum
    {
        ulong Checksum();
    }

    /// <summary>The game's own save states, in place of loading its fields. The bytes to load may be a stranger's.</summary>
    public interface ISaveStates
    {
        void SaveState(IBufferWriter<byte> output);
        void LoadState(ReadOnlySpan<byte> state);
    }

    public interface IPicture
    {
        Picture Draw(int player);
    }

    public interface IScene
    {
        void Show(Scene scene);
    }

    public static class FloatMode
    {
        /// <summary>Sets this thread's rounding and denormal modes to their defaults. Lockstep calls a game in those. A game
        /// with floats calls this before each step that it makes by itself, since a driver may have changed them.</summary>
        public static void Reset() => Native.lockstep_reset_float_mode();
    }

    /// <summary>What tools can know of a game without running it.</summary>
    public sealed class GameInfo
    {
        public GameInfo(string name) => Name = name;

        public string Name { get; }
        public string Version { get; set; } = "";
        public int TickRate { get; set; } = 15;
        public int MinPlayers { get; set; } = 1;
        public int MaxPlayers { get; set; } = 64;
        public IList<Control> Controls { get; } = new List<Control>();
        public IList<string> Levels { get; } = new List<string>();
        /// <summary>The keys that a setup may have.</summary>
        public IList<string> Settings { get; } = new List<string>();
        /// <summary>TOML for the scene.</summary>
        public string? Looks { get; set; }
        /// <summary>The fields are all that affects play, so Lockstep may load them.</summary>
        public bool FieldsLoad { get; set; }
    }

    /// <summary>A game with one match at a time. It and all that is made from it belong to one thread at a time.</summary>
    public sealed unsafe class Game : Handle
    {
        // Static, so that they are never collected.
        private static readonly Native.PointerCallback OnStart = (user, setup) =>
        {
            try { ((ISimulation)Of<Game>(user)._state).Start(Setup.From((Native.Setup*)setup)); }
            catch (Exception cause) { LockstepException.FailCallback(cause); }
        };

        private static readonly Native.PointerCallback OnStep = (user, input) =>
        {
            try { ((ISimulation)Of<Game>(user)._state).Advance(new Input((Native.Input*)input)); }
            catch (Exception cause) { LockstepException.FailCallback(cause); }
        };

        private static readonly Native.NumberCallback OnChecksum = user =>
        {
            try { return ((IChecksum)Of<Game>(user)._state).Checksum(); }
            catch (Exception cause) { LockstepException.FailCallback(cause); }
            return 0;
        };

        private static readonly Native.PointerCallback OnWalk = (user, cursor) =>
        {
            try { Of<Game>(user).WalkState((Native.Walk*)cursor); }
            catch (Exception cause) { LockstepException.FailCallback(cause); }
        };

        private static readonly Native.PointerCallback OnSave = (user, output) =>
        {
            try { Of<Game>(user).SaveState(output); }
            catch (Exception cause) { LockstepException.FailCallback(cause); }
        };

        private static readonly Native.BytesCallback OnLoad = (user, bytes, count) =>
        {
            try { ((ISaveStates)Of<Game>(user)._state).LoadState(new ReadOnlySpan<byte>(bytes, checked((int)count))); }
            catch (Exception cause) { LockstepException.FailCallback(cause); }
        };

        private static readonly Native.PointerCallback OnScene = (user, scene) =>
        {
            try { ((IScene)Of<Game>(user)._state).Show(new Scene(scene)); }
            catch (Exception cause) { LockstepException.FailCallback(cause); }
        };

        private static readonly Native.PictureCallback OnPicture = (user, player, picture) =>
        {
            try { *picture = Of<Game>(user).Draw((int)player); }
            catch (Exception cause) { LockstepException.FailCallback(cause); }
        };

        private readonly object _state;
        private readonly Action<Walk, object>? _fields;
        private readonly Walk _walk = new Walk();
        private readonly ArrayBufferWriter<byte> _saved = new ArrayBufferWriter<byte>();
        private readonly PinnedCopy _pixels = new PinnedCopy();
        private readonly PinnedCopy _palette = new PinnedCopy();

        /// <summary>
        /// <paramref name="state"/> needs members with <see cref="FieldAttribute"/>, or <see cref="IWalkable"/> or
        /// <see cref="IChecksum"/>. Each further interface that it has is a rung of the ladder.
        /// </summary>
        public Game(GameInfo info, object state)
        {
            _state = state;
            _fields = Walker.ForState(state.GetType());
            ControlCount = info.Controls.Count;
            MinPlayers = info.MinPlayers;
            using var memory = new Arguments();
            var def = new Native.GameDef
            {
                Size = (nuint)sizeof(Native.GameDef),
                Name = memory.Text(info.Name),
                Version = memory.Text(info.Version),
                TickRate = checked((uint)info.TickRate),
                MinPlayers = checked((uint)info.MinPlayers),
                MaxPlayers = checked((uint)info.MaxPlayers),
                Controls = memory.List(info.Controls.Select(control => new Native.Control
                {
                    Name = memory.Text(control.Name ?? ""),
                    Min = control.Min,
                    Max = control.Max,
                    Wraps = Native.Flag(control.Wraps),
                })),
                Levels = memory.Texts(info.Levels),
                Settings = memory.Texts(info.Settings),
                Looks = memory.Text(info.Looks),
                User = User,
                Start = Callback(state is ISimulation, OnStart),
                Step = Callback(state is ISimulation, OnStep),
                Checksum = Callback(state is IChecksum, OnChecksum),
                Walk = Callback(_fields != null, OnWalk),
                WalkLoads = Native.Flag(info.FieldsLoad),
                SaveState = Callback(state is ISaveStates, OnSave),
                LoadState = Callback(state is ISaveStates, OnLoad),
                Scene = Callback(state is IScene, OnScene),
                Picture = Callback(state is IPicture, OnPicture),
            };
            Own(Native.lockstep_create_game(&def));
        }

        internal int ControlCount { get; }
        internal int MinPlayers { get; }

        /// <summary>Serves the game to <c>replaycli --exec</c> until that hangs up. Returns the exit status.</summary>
        public int Serve()
        {
            // The console may hold the streams that now carry the protocol.
            Console.SetOut(Console.Error);
            Console.SetIn(System.IO.TextReader.Null);
            int status = Native.lockstep_serve(Value, 0, null);
            GC.KeepAlive(this);
            return status;
        }

        /// <summary>In a step: tells a trace of a number that your own generator has given, and returns it.</summary>
        public static int ReportDraw(string generator, int result, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
            (int)ReportDraw(generator, (long)result, file, line);

        public static long ReportDraw(string generator, long result, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
            Native.lockstep_draw(Native.Name(generator), result, Native.Name(file), line);

        /// <summary>In a step: a named part of it starts here.</summary>
        public static void BeginSystem(string name, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
            Native.lockstep_system(Native.Name(name), Native.Name(file), line);

        private void WalkState(Native.Walk* cursor)
        {
            _walk.Attach(cursor);
            try { _fields!(_walk, _state); }
            finally { _walk.Attach(null); }
        }

        private void SaveState(void* output)
        {
            _saved.Clear();
            ((ISaveStates)_state).SaveState(_saved);
            fixed (byte* bytes = _saved.WrittenSpan) Native.lockstep_write(output, bytes, (nuint)_saved.WrittenCount);
        }

        private Native.Picture Draw(int player)
        {
            Picture picture = ((IPicture)_state).Draw(player);
            picture.CheckSizes();
            return new Native.Picture
            {
                Pixels = _pixels.Of(picture.Pixels),
                Width = (uint)picture.Width,
                Height = (uint)picture.Height,
                Format = picture.Format,
                Palette = _palette.Of(picture.Palette),
                ShownWidth = picture.ShownWidth,
                ShownHeight = picture.ShownHeight,
            };
        }

        /// <summary>The library reads a picture after the callback has returned, when the game's array may have moved.</summary>
        private sealed class PinnedCopy
        {
            private GCHandle _pin;
            private byte[] _bytes = Array.Empty<byte>();

            ~PinnedCopy()
            {
                if (_pin.IsAllocated) _pin.Free();
            }

            public byte* Of(ReadOnlySpan<byte> bytes)
            {
                if (!_pin.IsAllocated || _bytes.Length < bytes.Length)
                {
                    if (_pin.IsAllocated) _pin.Free();
                    _pin = GCHandle.Alloc(_bytes = new byte[bytes.Length], GCHandleType.Pinned);
                }
                bytes.CopyTo(_bytes);
                return (byte*)_pin.AddrOfPinnedObject();
            }
        }
    }
}
