using System.Buffers;
using System.Numerics;
using System.Reflection;
using Lockstep;

// The SDK has no test framework of its own. Each public method of Tests is one, and runs in the current folder.
int failed = 0;
foreach (MethodInfo test in typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Static))
{
    try { test.Invoke(null, null); }
    catch (TargetInvocationException error)
    {
        Console.Error.WriteLine($"FAILED: {test.Name}: {error.InnerException}");
        ++failed;
        continue;
    }
    Console.WriteLine($"ok: {test.Name}");
}
return failed;

internal enum Mood : byte { Calm, Cross }

internal class Named
{
    [Field] public string Name { get; set; } = "bee";
}

internal sealed class Part : Named
{
    [Field] public Vector3 Place;
    [Field] public long? Target;
}

internal class Everything : ISimulation, IPicture
{
    [Field] private static int s_count;
    [Field] public Mood Mood;
    [Field] public bool Odd;
    [Field] public readonly List<Part> Parts = [];
    [Field] public double[] Levels = [];
    [Field] public int Orders { get; private set; }
    public int Drift = -1, Throws = -1;
    public bool Steady;
    public Action? OnAdvance;

    public static GameInfo Info => new("everything") { Controls = { new("push", -5, 5) }, Settings = { "gain" }, FieldsLoad = true };

    public void Start(Setup setup)
    {
        (s_count, Mood, Odd, Levels, Orders) = (0, Mood.Calm, false, [1.5], 0);
        Parts.Clear();
        Parts.Add(new Part());
    }

    public void Advance(Input input)
    {
        OnAdvance?.Invoke();
        if (input.Tick == Throws) throw new InvalidOperationException("the hive is on fire");
        Move(input[0][0] + (input.Tick == Drift ? 1 : 0), input.CommandCount > 0 ? input.Command(0, out _)[0] : 0);
    }

    public void Move(int push, int order)
    {
        Game.BeginSystem("move");
        (Odd, Mood, Orders) = (++s_count % 2 == 1, (Mood)(s_count % 2), Orders + Game.ReportDraw("orders", order));
        Parts[0].Place.Y += push;
        Parts[0].Target = Odd ? s_count : null;
        if (Steady || s_count % 10 != 0) return;
        Parts.Add(new Part { Name = $"pčela {s_count}" });
        Levels = [.. Levels, s_count];
    }

    public Picture Draw(int player) => new() { Pixels = new byte[] { 1, 2, 3 }, Width = 1, Height = 1, Format = PixelFormat.Rgb };
}

internal sealed class Saver : ISimulation, IChecksum, ISaveStates
{
    public int Total, Loads;
    public void Start(Setup setup) => Total = 0;
    public void Advance(Input input) => Total += input[0][0];
    public ulong Checksum() => (ulong)Total;
    public void SaveState(IBufferWriter<byte> output) => output.Write(BitConverter.GetBytes(Total));
    public void LoadState(ReadOnlySpan<byte> state) => (Total, Loads) = (BitConverter.ToInt32(state), Loads + 1);
}

internal sealed class Holds<T>(T value)
{
    [Field] public T Value = value;
}

internal sealed class Knot
{
    [Field] public Knot? Next;
}

internal sealed class Wire : ITransport
{
    public readonly Queue<(TimeSpan Due, byte[] Bytes)> Sent = new();
    public static TimeSpan Now;
    public void Send(ulong peer, ReadOnlySpan<byte> datagram) => Sent.Enqueue((Now + TimeSpan.FromMilliseconds(80), datagram.ToArray()));
    public void HangUp(ulong peer) { }

    public void Deliver(Session to, ulong peer)
    {
        while (Sent.Count > 0 && Sent.Peek().Due <= Now) to.Received(peer, Sent.Dequeue().Bytes);
    }
}

internal static class Tests
{
    private static void Expect<T>(T actual, T wanted)
    {
        if (!EqualityComparer<T>.Default.Equals(actual, wanted)) throw new InvalidOperationException($"got {actual}, wanted {wanted}");
    }

    private static T Refused<T>(string words, Action action) where T : Exception
    {
        try { action(); }
        catch (T error) when (error.Message.Contains(words)) { return error; }
        throw new InvalidOperationException($"nothing said '{words}'");
    }

    private static void Record(Game game, Everything state)
    {
        var setup = new Setup { Seed = 3, Settings = { ["gain"] = "a=b" } };
        state.Start(setup);
        using var recorder = new Recorder(game, "všechno.replay", setup, new RecorderOptions { KeyframeTicks = 25 });
        for (int tick = 0; tick < 100; ++tick)
        {
            recorder.AddInput([tick % 5], tick == 7 ? [new Command(0, new byte[] { 9 })] : []);
            state.Move(tick % 5, tick == 7 ? 9 : 0);
            recorder.AddStep();
        }
    }

    public static void ARecordingReadsBackVerifiesAndSeeks()
    {
        var state = new Everything();
        using var game = new Game(Everything.Info, state);
        Record(game, state);
        using var replay = new Replay("všechno.replay");
        Expect((replay.Game, replay.LastTick, replay.Setup.Seed, replay.Setup.Settings["gain"], replay.Controls[0].Min), ("everything", 100, 3UL, "a=b", -5));
        Expect((replay.ReadInput(7)[0][0], replay.ReadInput(7).Command(0, out _)[0]), (2, (byte)9));
        Expect(replay.Verify(game), null);
        using var player = new Player(game, replay);
        // Steps before the keyframe would fail, so it is the keyframe that gets there.
        state.Throws = 60;
        Expect(player.Seek(75), true);
        Expect((state.Parts.Count, state.Parts[7].Name, state.Levels[7], state.Parts[0].Target, state.Orders, state.Mood), (8, "pčela 70", 70.0, 75L, 9, Mood.Cross));
        Expect(player.Seek(26) && player.Step(), true);
        Expect((state.Parts.Count, state.Levels.Length), (3, 3));
    }

    public static void ADriftAndAnExceptionAreReportedWithTheirTick()
    {
        var state = new Everything();
        using var game = new Game(Everything.Info, state);
        Record(game, state);
        using var replay = new Replay("všechno.replay");
        state.Drift = 40;
        Expect(replay.Verify(game)?.Tick, 41);
        state.Throws = 10;
        using var player = new Player(game, replay);
        Expect(Refused<LockstepException>("tick 10: the hive is on fire", () => player.Seek(20)).InnerException?.GetType(), typeof(InvalidOperationException));
    }

    public static void ASteadyTickMakesNoGarbage()
    {
        var state = new Everything { Steady = true };
        using var game = new Game(Everything.Info, state);
        state.Start(new Setup());
        Command[] commands = [new Command(0, new byte[] { 0 })];
        long GarbageOf(Action tick)
        {
            for (int i = 0; i < 50; ++i) tick();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < 1000; ++i) tick();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
        int[] pad = [1];
        using (var recorder = new Recorder(game, "steady.replay", new Setup()))
        {
            Expect(GarbageOf(() =>
            {
                recorder.AddInput(pad, commands);
                state.Move(1, 0);
                recorder.AddStep();
            }), 0);
        }
        using var replay = new Replay("steady.replay");
        using var player = new Player(game, replay);
        Expect(GarbageOf(() => Expect(player.Step(), true)), 0);
        Expect(GarbageOf(() => state.Levels = new double[1]) > 0, true);
    }

    public static void AGameKeepsItsOwnChecksumAndSaveStates()
    {
        var state = new Saver();
        using var game = new Game(new GameInfo("saver") { Controls = { new("push") } }, state);
        using (var recorder = new Recorder(game, "saver.replay", new Setup(), new RecorderOptions { KeyframeTicks = 10 }))
        {
            for (; state.Total < 50; recorder.AddStep())
            {
                recorder.AddInput([1]);
                ++state.Total;
            }
        }
        using var replay = new Replay("saver.replay");
        using var player = new Player(game, replay);
        Expect((replay.ReadHash(33), player.Seek(33), state.Total, state.Loads > 0), (33UL, true, 33, true));
    }

    public static void WhatCannotBeAFieldIsNamed()
    {
        static void Start(object state)
        {
            using var game = new Game(new GameInfo("bad"), state);
            using var recorder = new Recorder(game, "bad.replay", new Setup());
        }
        Refused<LockstepException>("Dictionary", () => Start(new Holds<Dictionary<int, int>>([])));
        Refused<LockstepException>("'Value' is null", () => Start(new Holds<Part?>(null)));
        Refused<LockstepException>("derives from", () => Start(new Holds<Named>(new Part())));
        Refused<LockstepException>("a checksum or a walk", () => Start(new object()));
        var knot = new Knot();
        knot.Next = knot;
        Refused<LockstepException>("nested too deep", () => Start(knot));
    }

    public static void FloatFunctionsAreTheLibrarys()
    {
        Expect(ExactMath.Atan2(1.0, 0.0), Math.PI / 2);
        Expect(ExactMath.Hypot(3f, 4f), 5f);
        Expect(ExactMath.ToInt32(1e30f), int.MaxValue);
    }

    public static void MisuseThrows()
    {
        var state = new Everything();
        var game = new Game(Everything.Info, state);
        using var recorder = new Recorder(game, "misuse.replay", new Setup());
        Refused<ArgumentException>("takes 1 values", () => recorder.AddInput([1, 2]));
        Refused<LockstepException>("push", () => recorder.AddInput([6]));
        Refused<LockstepException>("needs lockstep_record_input", recorder.AddStep);
        Refused<LockstepException>("absent.replay", () => _ = new Replay("absent.replay"));
        game.Dispose();
        game.Dispose();
        Refused<ObjectDisposedException>("Game", () => _ = new Recorder(game, "misuse.replay", new Setup()));
    }

    public static void AHandleThatACallbackCouldNotCloseIsClosedLater()
    {
        var state = new Everything();
        using var game = new Game(Everything.Info, state);
        Record(game, state);
        var recorder = new Recorder(game, "late.replay", new Setup());
        recorder.AddInput([1]);
        recorder.AddStep();
        using var played = new Replay("všechno.replay");
        using var player = new Player(game, played);
        state.OnAdvance = () => Refused<LockstepException>("within a callback", recorder.Dispose);
        Expect(player.Step(), true);
        recorder.Dispose();
        using var replay = new Replay("late.replay");
        Expect(replay.LastTick, 1);
    }

    public static void AHostAndAPredictingClientAgreeOverTheirOwnTransport()
    {
        Wire up = new(), down = new();
        Saver hosted = new(), joined = new();
        var info = new GameInfo("saver") { Controls = { new("push") } };
        using Game first = new(info, hosted), second = new(info, joined);
        static void Press(int tick, int slot, Span<int> pad) => pad[0] = tick / 3 % 2;
        using var host = Session.Host(first, new Setup { Players = 2 }, new() { Transport = down, Clock = () => Wire.Now, Input = Press, LastTick = 90, Deadline = TimeSpan.Zero });
        int guesses = 0;
        using var client = Session.Join(second, new() { Transport = up, Clock = () => Wire.Now, Input = Press, Predict = true, Guess = (_, _, _, _) => ++guesses });
        host.SetInputDelay(1);
        host.Connected(1);
        for (; (host.Update() | client.Update()) && Wire.Now < TimeSpan.FromMinutes(1); Wire.Now += TimeSpan.FromMilliseconds(5))
        {
            up.Deliver(host, 1);
            down.Deliver(client, 0);
        }
        Expect((client.ConfirmedTick, client.ConfirmedHash, client.Desyncs, client.Failed, client.Rollbacks > 0), (90, host.ConfirmedHash, 0, false, true));
        Expect(host.ConfirmedHash > 0, true);
        Expect((client.Slots[0], guesses > 0, client.Steps > 90, client.BytesReceived, host.InputDelay), (1, true, true, host.BytesSent, 1));
    }
}
