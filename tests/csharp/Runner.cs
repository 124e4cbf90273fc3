// Runs every public method of every class whose name ends in Tests.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Fray;

static class Runner
{
    static int Main()
    {
        var tests = typeof(Runner).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
            .ToList();
        int failed = tests.Count(test => !Passes(test));
        Console.WriteLine($"{tests.Count - failed} passed, {failed} failed");
        return failed == 0 && tests.Count > 0 ? 0 : 1;
    }

    static bool Passes(MethodInfo test)
    {
        try
        {
            test.Invoke(null, null);
            return true;
        }
        catch (TargetInvocationException error)
        {
            Console.WriteLine($"{test.Name}: {error.InnerException}");
            return false;
        }
    }
}

static class Expect
{
    public static void Equal<T>(T actual, T expected)
    {
        if (!EqualityComparer<T>.Default.Equals(actual, expected))
        {
            throw new Exception($"expected {expected}, got {actual}");
        }
    }

    public static void True(bool claim) => Equal(claim, true);

    public static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T error)
        {
            return error;
        }
        throw new Exception($"expected a {typeof(T).Name}");
    }

    public static string Fails(Status status, Action action)
    {
        var error = Throws<FrayException>(action);
        Equal(error.Status, status);
        return error.Message;
    }
}

/// <summary>A small world with a hero and a rat in it.</summary>
sealed class Yard : IDisposable
{
    public const string Toml = @"
        [world]
        host_actions = ['open_gate']
        [zone.yard]
        rows = '''
..........
......#...
......#...
..........'''
        [class.hero]
        abilities = ['jab', 'ward']
        inventory = [{ item = 'coin', count = 5 }]
        hp_regen = 0
        mp_regen = 0
        [ability.jab]
        cooldown = 1
        sound = 'tap'
        effects = [{ type = 'damage', damage_type = 'true', amount = 10 }]
        [ability.ward]
        target = 'self'
        mp_cost = 20
        cooldown = 8
        effects = [{ type = 'aura', aura = 'warded' }]
        [aura.warded]
        duration = 5
        effects = [{ type = 'stat', stat = 'armor', add = 25 }]
        [item.coin]
        [item.tail]
        [mob.rat]
        name = 'Ratón'
        hp_max = 30
        hp_regen = 0
        personality = 'determined'
        loot = [{ item = 'tail' }]
        custom = { xp = 7, cry = 'squeak' }
        [mob.warden]
        faction = 'players'
        dialogue = 'warden'
        [dialogue.warden.greeting]
        text = 'Halt.'
        choices = [{ text = 'Open up', action = [""take('coin')"", ""open_gate('north', 2)""] }]";

    public readonly Content Content = Content.Parse(Toml);
    public readonly World World;
    public readonly Entity Hero, Rat;

    public Yard(Host host = null)
    {
        World = new World(Content, new WorldOptions { Seed = 1, Host = host });
        Hero = World.Add(Spawn.Player("hero", "Åsa", new Point(1.5, 1.5)));
        Rat = World.Add(Spawn.Mob("rat", new Point(3.5, 1.5)));
    }

    public uint Ability(string id) => Content.Find(Kind.Ability, id);

    public WorldEvent Until(WorldEventType type)
    {
        for (int tick = 0; tick < 200; tick++)
        {
            World.Step();
            foreach (var happened in World.Events.Where(happened => happened.Type == type))
            {
                return happened;
            }
        }
        throw new Exception($"there was no {type}");
    }

    public void Dispose()
    {
        World.Dispose();
        Content.Dispose();
    }
}
