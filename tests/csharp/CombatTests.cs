using System;
using System.Linq;
using Fray;

/// <summary>A fighter and an eel, in the world that has resources, formulas and control.</summary>
sealed class Arena : IDisposable
{
    public readonly Content Content = Content.Load("tests/support/tactics");
    public readonly World World;
    public readonly Entity Hero, Eel;

    public Arena()
    {
        World = new World(Content);
        Hero = World.Add(Spawn.Player("fighter", at: new Point(30, 10)));
        Eel = World.Add(Spawn.Mob("eel", new Point(32.5, 10)));
    }

    public uint Ability(string id) => Content.Find(Kind.Ability, id);

    public void Run(Order order)
    {
        World.Step();
        World.Submit(order);
        World.Step();
    }

    public void Dispose()
    {
        World.Dispose();
        Content.Dispose();
    }
}

static class CombatTests
{
    public static void ResourcesCostsAndOutcomesAreRead()
    {
        using (var arena = new Arena())
        {
            Pool rage = arena.Content.FindPool("rage").Value;
            Expect.Equal(arena.Content.IdOf(rage), "rage");
            Expect.True(arena.Content.FindPool("MP") == Pool.Mp && arena.Content.FindPool("luck") == null);
            Expect.Equal(arena.World.Cost(arena.Hero, arena.Ability("slam"), rage), 15);
            arena.Run(Order.Cast(arena.Hero, arena.Ability("roar")));
            arena.Run(Order.Cast(arena.Hero, arena.Ability("slam"), arena.Eel));
            WorldEvent miss = arena.World.Events.First(each => each.Type == WorldEventType.Miss);
            Expect.Equal((Miss)miss.Value, Miss.Avoided);
            Expect.Equal(arena.Content.OutcomeId(miss.Outcome), "dodge");

            var pools = new PoolState[8];
            Expect.Equal(arena.World.Pools(arena.Hero, pools), 5);
            Expect.Equal(pools.First(each => each.Pool == rage).Value, 25);
        }
    }

    public static void FormulasAreFoundByPathAndWorkedOut()
    {
        using (var arena = new Arena())
        {
            Func<string, uint> find = path =>
                arena.Content.FindFormula(Kind.Ability, arena.Ability("swing"), path);
            World world = arena.World;
            uint amount = find("effects.0.amount");
            Expect.True(world.TryRange(amount, arena.Hero, arena.Eel, out var a, out var b));
            Expect.True(a == 24 && b == 34);
            Expect.True(world.TryRange(find("cooldown"), arena.Hero, arena.Eel, out a, out b) && a == 0.25);
            string[] none = { "range", "", ".", "effects.1.amount", "effects.amount", "effects.0", "area.x" };
            Expect.True(none.All(path => find(path) == 0));
        }
    }

    public static void HidingFacingAndLastingAreasAreRead()
    {
        using (var arena = new Arena())
        {
            arena.Run(Order.Face(arena.Hero, new Point(30, 0)));
            Expect.Equal(arena.World.Get(arena.Hero).Facing, new Point(0, -1));
            Expect.True(!arena.World.IsHiddenFrom(arena.Hero, arena.Eel));
            arena.Run(Order.Cast(arena.Hero, arena.Ability("sneak")));
            Expect.True(arena.World.IsHiddenFrom(arena.Hero, arena.Eel));

            arena.Run(Order.Cast(arena.Hero, arena.Ability("flames"), new Point(25, 10)));
            var areas = new LastingArea[2];
            Expect.Equal(arena.World.Areas(areas), 1);
            Expect.True(areas[0].Source == arena.Hero && areas[0].Remaining > 299);
            Expect.True(arena.World.Covers(areas[0], new Point(26.9, 10)));
            Expect.True(!arena.World.Covers(areas[0], new Point(27.1, 10)));
        }
    }

    public static void ResourcesAndChargesArePredicted()
    {
        using (var arena = new Arena())
        using (var predictor = new Predictor(arena.World.PredictionRules(), arena.World.Tiles()))
        {
            predictor.Reconcile(arena.World.Capture(arena.Hero));
            predictor.TryOrder(Order.Cast(arena.Hero, arena.Ability("leap")));
            predictor.Advance(0.2);
            Expect.True(predictor.TryNextInput(out _));
            Expect.Equal(predictor.Charges(arena.Ability("leap")), 2);
            Expect.True(predictor.TryGet(arena.Content.FindPool("focus").Value, out PoolState focus));
            Expect.True(focus.Value == 4 && !predictor.TryGet(Pool.Hp, out focus));
            Expect.True(predictor.TryGet(out Prediction seen) && !seen.AwaitsServer);
        }
    }
}
