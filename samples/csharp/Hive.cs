using System.Numerics;
using Lockstep;

namespace Samples;

/// <summary>Each player steers a queen, and the bees that she calls gather at her.</summary>
/// <param name="tidied">Plays the version with a planted fault.</param>
internal sealed class Hive(bool tidied) : ISimulation, IScene
{
    private const int MostBees = 40;

    private struct Bee
    {
        public Vector2 Place;
        public int Queen;
        public int Age;
    }

    [Field("random")] private uint _random;
    [Field("queens")] private Vector2[] _queens = [];
    [Field("bees")] private readonly List<Bee> _bees = new(MostBees);

    public static GameInfo Info => new("hive")
    {
        TickRate = 30,
        MaxPlayers = 4,
        Controls = { new("x", -1, 1), new("y", -1, 1), new("call") },
        FieldsLoad = true,
    };

    public void Start(Setup setup)
    {
        _random = (uint)setup.Seed;
        _queens = new Vector2[setup.Players];
        _bees.Clear();
    }

    public void Advance(Input input)
    {
        for (int player = 0; player < input.Players; ++player) Steer(player, input[player]);
        Fly();
    }

    public void Steer(int player, ReadOnlySpan<int> pad)
    {
        _queens[player] += new Vector2(pad[0], pad[1]) / 4;
        if (pad[2] != 0 && _bees.Count < MostBees) _bees.Add(new Bee { Place = new(Game.ReportDraw("random", Next(21)) - 10, 10), Queen = player });
    }

    public void Fly()
    {
        Game.BeginSystem("bees");
        for (int i = _bees.Count - 1; i >= 0; --i)
        {
            Bee bee = _bees[i];
            Vector2 queen = _queens[bee.Queen];
            bee.Place = tidied && bee.Age > 20 ? (bee.Place * 9 + queen) / 10 : bee.Place + (queen - bee.Place) / 10;
            ++bee.Age;
            _bees[i] = bee;
            if (bee.Age == 90) _bees.RemoveAt(i);
        }
    }

    public void Show(Scene scene)
    {
        for (int i = 0; i < _queens.Length; ++i) scene.AddEntity(i, "queen", new(_queens[i], 0), path: $"state.queens[{i}]", avatarOf: i);
        for (int i = 0; i < _bees.Count; ++i) scene.AddEntity(100 + i, "bee", new(_bees[i].Place, 1), size: new(0.3f), path: $"state.bees[{i}]");
    }

    private int Next(int below)
    {
        _random = _random * 69069 + 1;
        return (int)(_random >> 16) % below;
    }
}
