using Lockstep;
using Samples;

var hive = new Hive(tidied: args is ["serve", "tidied"]);
using var game = new Game(Hive.Info, hive);
try
{
    switch (args)
    {
        case ["serve"] or ["serve", "tidied"]:
            return game.Serve();
        case ["record", string path]:
            Record(path);
            return 0;
        case ["join", string address]:
            return Join(address);
        default:
            Console.Error.WriteLine("Usage: Hive record FILE | serve [tidied] | join HOST:PORT");
            return 2;
    }
}
catch (LockstepException error)
{
    Console.Error.WriteLine(error.Message);
    return 2;
}

static void ReadPad(int tick, int slot, Span<int> pad)
{
    pad[0] = (tick / 20 + slot) % 3 - 1;
    pad[1] = tick / 35 % 3 - 1;
    pad[2] = tick % 9 == 8 ? 1 : 0;
}

void Record(string path)
{
    var setup = new Setup { Seed = 7, Players = 1 };
    hive.Start(setup);
    using var recorder = new Recorder(game, path, setup);
    Span<int> pad = stackalloc int[3];
    for (int tick = 0; tick < 300; ++tick)
    {
        ReadPad(tick, 0, pad);
        recorder.AddInput(pad);
        hive.Steer(0, pad);
        hive.Fly();
        recorder.AddStep();
    }
}

int Join(string address)
{
    using var session = Session.Join(game, new SessionOptions { Address = address, Predict = true, Input = ReadPad });
    while (session.Update(TimeSpan.FromMilliseconds(5)))
    {
        // A game would draw here.
    }
    Console.WriteLine($"{session.ConfirmedTick} ticks, {session.Desyncs} desyncs");
    if (session.Failed) Console.Error.WriteLine(session.Ending);
    return session.Failed ? 2 : Math.Min(session.Desyncs, 1);
}
