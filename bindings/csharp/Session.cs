using System;

namespace Lockstep
{
    /// <summary>Writes a local player's controls for a tick over those of the last.</summary>
    public delegate void InputSource(int tick, int slot, Span<int> values);

    /// <summary>
    /// Guesses another player's controls, over those last known, which are <paramref name="age"/> ticks old. It must give
    /// the same for the same.
    /// </summary>
    public delegate void InputGuess(int tick, int slot, int age, Span<int> values);

    /// <summary>Your own transport, for datagrams of up to 1,200 bytes. It may lose, repeat and reorder them.</summary>
    public interface ITransport
    {
        /// <summary>A client's only peer is 0.</summary>
        void Send(ulong peer, ReadOnlySpan<byte> datagram);
        /// <summary>A host is done with this peer.</summary>
        void HangUp(ulong peer);
    }

    public sealed class SessionOptions
    {
        /// <summary>"HOST:PORT" over ENet. A host listens there, and port 0 picks a free one.</summary>
        public string? Address { get; set; }
        /// <summary>In place of an address.</summary>
        public ITransport? Transport { get; set; }
        public string? Name { get; set; }
        public string? Password { get; set; }
        public string? RecordTo { get; set; }
        /// <summary>Runs ahead of the others' input, and rolls back. The game must be able to load.</summary>
        public bool Predict { get; set; }
        public bool Spectate { get; set; }
        public TimeSpan Timeout { get; set; } = TimeSpan.FromSeconds(10);
        /// <summary>For a host: the players to wait for. By default, one for each slot.</summary>
        public int StartWith { get; set; }
        /// <summary>For a host: where the match ends. By default, nowhere.</summary>
        public int LastTick { get; set; }
        /// <summary>For a host: a multiple of the tick rate, for unattended matches.</summary>
        public int Speed { get; set; } = 1;
        public InputSource? Input { get; set; }
        /// <summary>By default the system's steady clock.</summary>
        public Func<TimeSpan>? Clock { get; set; }
        /// <summary>Each gets a slot.</summary>
        public int LocalPlayers { get; set; } = 1;
        /// <summary>See <see cref="Session.SetInputDelay"/>.</summary>
        public int InputDelay { get; set; }
        /// <summary>The most ticks to show on a guess, from 1 to 64.</summary>
        public int MaxPrediction { get; set; } = 64;
        /// <summary>By default the last known controls hold.</summary>
        public InputGuess? Guess { get; set; }
        /// <summary>For a host: input that is later than this is replaced by the last. By default all wait.</summary>
        public TimeSpan? Deadline { get; set; }
        /// <summary>For a host: how long a lost player's slot is kept.</summary>
        public TimeSpan Grace { get; set; } = TimeSpan.FromMinutes(1);
        /// <summary>Keeps the slot's secret for the next start after a crash. By default the recording's path with ".ticket" added.</summary>
        public string? TicketFile { get; set; }
    }

    /// <summary>One machine's part in a network match. Its properties are those of the last update.</summary>
    public sealed unsafe class Session : Handle
    {
        private static readonly Native.InputCallback OnInput = (user, tick, slot, values) =>
        {
            try
            {
                Session session = Of<Session>(user);
                session._options.Input!((int)tick, (int)slot, new Span<int>(values, session._game.ControlCount));
            }
            catch (Exception cause) { LockstepException.FailCallback(cause); }
        };

        private static readonly Native.GuessCallback OnGuess = (user, tick, slot, age, values) =>
        {
            try
            {
                Session session = Of<Session>(user);
                session._options.Guess!((int)tick, (int)slot, (int)age, new Span<int>(values, session._game.ControlCount));
            }
            catch (Exception cause) { LockstepException.FailCallback(cause); }
        };

        private static readonly Native.SendCallback OnSend = (user, peer, bytes, count) =>
        {
            try { Of<Session>(user)._options.Transport!.Send(peer, new ReadOnlySpan<byte>(bytes, (int)count)); }
            catch (Exception cause) { LockstepException.FailCallback(cause); }
        };

        private static readonly Native.PeerCallback OnHangUp = (user, peer) =>
        {
            try { Of<Session>(user)._options.Transport!.HangUp(peer); }
            catch (Exception cause) { LockstepException.FailCallback(cause); }
        };

        private static readonly Native.NumberCallback OnClock = user =>
        {
            try { return (ulong)(Of<Session>(user)._options.Clock!().Ticks / (TimeSpan.TicksPerMillisecond / 1000)); }
            catch (Exception cause) { LockstepException.FailCallback(cause); }
            return 0;
        };

        private readonly Game _game;
        private readonly SessionOptions _options;
        private int[] _slots = Array.Empty<int>();
        private Native.SessionState _state = new Native.SessionState { Slot = -1 };

        private Session(Game game, Setup? hosted, SessionOptions options)
        {
            (_game, _options) = (game, options);
            using var memory = new Arguments();
            var native = new Native.SessionOptions
            {
                Size = (nuint)sizeof(Native.SessionOptions),
                Address = memory.Text(options.Address),
                Name = memory.Text(options.Name),
                Password = memory.Text(options.Password),
                RecordTo = memory.Text(options.RecordTo),
                Predict = Native.Flag(options.Predict),
                Spectate = Native.Flag(options.Spectate),
                TimeoutMs = checked((uint)options.Timeout.TotalMilliseconds),
                StartWith = checked((uint)options.StartWith),
                LastTick = checked((uint)options.LastTick),
                Speed = checked((uint)options.Speed),
                User = User,
                Input = Callback(options.Input != null, OnInput),
                Send = Callback(options.Transport != null, OnSend),
                HangUp = Callback(options.Transport != null, OnHangUp),
                Clock = Callback(options.Clock != null, OnClock),
                LocalPlayers = checked((uint)options.LocalPlayers),
                InputDelay = checked((uint)options.InputDelay),
                MaxPrediction = checked((uint)Math.Max(options.MaxPrediction, 1)),
                HasDeadline = Native.Flag(options.Deadline != null),
                DeadlineMs = checked((uint)options.Deadline.GetValueOrDefault().TotalMilliseconds),
                GraceMs = checked((uint)Math.Max(options.Grace.TotalMilliseconds, 1)),
                TicketFile = memory.Text(options.TicketFile),
                Guess = Callback(options.Guess != null, OnGuess),
            };
            Native.Setup setup = hosted?.ToNative(memory) ?? default;
            Own(hosted != null ? Native.lockstep_host(game.Value, &setup, &native) : Native.lockstep_join(game.Value, &native));
        }

        public static Session Host(Game game, Setup setup, SessionOptions options) => new Session(game, setup ?? throw new ArgumentNullException(nameof(setup)), options);

        public static Session Join(Game game, SessionOptions options) => new Session(game, null, options);

        /// <summary>The game has a state to draw.</summary>
        public bool Playing => _state.Playing != 0;
        public bool Paused => _state.Paused != 0;
        /// <summary>It did not end in good order.</summary>
        public bool Failed => _state.Failed != 0;
        /// <summary>Why it is over, or empty. It may quote a peer.</summary>
        public string Ending { get; private set; } = "";
        public int? Slot => _state.Slot >= 0 ? _state.Slot : null;
        /// <summary>That of the game's state, which under prediction is a guess.</summary>
        public int Tick => (int)_state.Tick;
        /// <summary>How far the time is from that tick to the next, from 0 to 1.</summary>
        public float Blend => _state.Blend;
        public int ConfirmedTick => (int)_state.ConfirmedTick;
        public ulong ConfirmedHash => _state.ConfirmedHash;
        public int Desyncs => (int)_state.Desyncs;
        public TimeSpan RoundTrip => TimeSpan.FromMilliseconds(_state.RoundTripMs);
        public long Rollbacks => (long)_state.Rollbacks;
        /// <summary>On which a host over ENet listens.</summary>
        public int Port => _state.Port;
        /// <summary>It was lost, and its slot is kept. Over your own transport, connect again and call <see cref="Connected"/>.</summary>
        public bool Reconnecting => _state.Reconnecting != 0;
        /// <summary>The ending in one word, such as "wrong_password" or "full", or empty.</summary>
        public string Reason { get; private set; } = "";
        /// <summary>A bit for each slot whose input the match waits for.</summary>
        public uint WaitingFor => _state.WaitingFor;
        /// <summary>Since the server was last heard.</summary>
        public TimeSpan Silence => TimeSpan.FromMilliseconds(_state.SilenceMs);
        /// <summary>Those of the local players. <see cref="Slot"/> is the first.</summary>
        public ReadOnlySpan<int> Slots => _slots;
        /// <summary>Why the recording or the ticket cannot be written, or empty. The match goes on.</summary>
        public string WriteError { get; private set; } = "";
        public TimeSpan Jitter => TimeSpan.FromMilliseconds(_state.JitterMs);
        /// <summary>The share of packets that were lost of late, from 0 to 1.</summary>
        public float Loss => _state.Loss;
        /// <summary>In ticks.</summary>
        public int InputDelay => (int)_state.InputDelay;
        /// <summary>Of the ticks shown now, those that are played on a guess.</summary>
        public int PredictedTicks => (int)_state.PredictedTicks;
        /// <summary>The steps that the last update did again.</summary>
        public int RollbackDepth => (int)_state.RollbackDepth;
        public long Steps => (long)_state.Steps;
        public long StalledTicks => (long)_state.StalledTicks;
        /// <summary>The inputs that missed the deadline.</summary>
        public long ReplacedInputs => (long)_state.ReplacedInputs;
        public long BytesSent => (long)_state.BytesSent;
        public long BytesReceived => (long)_state.BytesReceived;

        /// <summary>
        /// Call it on every frame. It steps the game as often as is due, and leaves it in the state to draw. Over ENet
        /// it first waits so long for a datagram. Returns false once the match is over.
        /// </summary>
        public bool Update(TimeSpan wait = default)
        {
            Native.SessionState* state = Native.lockstep_update(Value, checked((uint)wait.TotalMilliseconds));
            Check(state != null ? Native.Status.Ok : Native.Status.Error);
            _state = *state;
            Ending = *(byte*)_state.Ending != 0 ? Native.Text(_state.Ending) : "";
            Reason = *(byte*)_state.Reason != 0 ? Native.Text(_state.Reason) : "";
            WriteError = *(byte*)_state.WriteError != 0 ? Native.Text(_state.WriteError) : "";
            if (_slots.Length != _state.SlotCount) _slots = new ReadOnlySpan<int>(_state.Slots, (int)_state.SlotCount).ToArray();
            return _state.Over == 0;
        }

        /// <summary>Goes with this player's next input.</summary>
        public void AddCommand(ReadOnlySpan<byte> command)
        {
            fixed (byte* bytes = command) Check(Native.lockstep_add_command(Value, bytes, (nuint)command.Length));
        }

        /// <summary>Under prediction, the ticks from an input until it is shown, and otherwise the least such delay. At most 30.</summary>
        public void SetInputDelay(int ticks) => Check(Native.lockstep_set_input_delay(Value, checked((uint)ticks)));

        public void Pause(bool paused) => Check(Native.lockstep_pause(Value, Native.Flag(paused)));

        /// <summary>A client gives up its slot, and a host ends the match. Go on updating until it is over.</summary>
        public void Leave() => Check(Native.lockstep_leave(Value));

        /// <summary>For your own transport, as are the next two. A host numbers its peers from 1, each anew.</summary>
        public void Connected(ulong peer) => Check(Native.lockstep_connected(Value, peer));

        public void Received(ulong peer, ReadOnlySpan<byte> datagram)
        {
            fixed (byte* bytes = datagram) Check(Native.lockstep_received(Value, peer, bytes, (nuint)datagram.Length));
        }

        public void Disconnected(ulong peer) => Check(Native.lockstep_disconnected(Value, peer));
    }
}
