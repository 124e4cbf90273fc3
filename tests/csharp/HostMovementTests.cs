using System;
using Fray;

static class HostMovementTests
{
    const string Toml = @"
        [zone.sky]
        movement = 'host'
        [class.hero]
        hp = 100000
        [mob.wolf]
        abilities = ['strike']";

    sealed class Sky : IDisposable
    {
        public readonly Content Content = Content.Parse(Toml);
        public readonly World World;
        public readonly Entity Hero, Wolf;

        public Sky(Host host)
        {
            World = new World(Content, new WorldOptions { Host = host });
            Spawn hero = Spawn.Player("hero", at: new Point(-10, -10));
            hero.Height = 3;
            Hero = World.Add(hero);
            Wolf = World.Add(Spawn.Mob("wolf", new Point(-10, -10)));
            World.Submit(Order.Attack(Wolf, Hero));
        }

        // Steps, and puts the wolf just short of where it wishes. Counts the events of one type.
        public int Play(int ticks, bool moves, WorldEventType counted)
        {
            int count = 0;
            var wishes = new Wish[2];
            for (int tick = 0; tick < ticks; tick++)
            {
                World.Step();
                foreach (WorldEvent happened in World.Events)
                {
                    count += happened.Type == counted ? 1 : 0;
                }
                Expect.Equal(World.Wishes(wishes), 2);
                Wish wish = wishes[Wolf.Index];
                if (moves && wish.Type == WishType.Go)
                {
                    float x = wish.X + wish.StopDistance;
                    var there = new Placement { Entity = Wolf, X = x, Y = wish.Y, Height = wish.Height };
                    World.Place(new[] { there }, 1);
                }
            }
            return count;
        }

        public void Dispose()
        {
            World.Dispose();
            Content.Dispose();
        }
    }

    public static void AWolfBitesOnlyOnceTheGameHasBroughtItUp()
    {
        var asked = new LevelQuery();
        var host = new Host { CanSee = (world, query) => (asked = query).From.Height == query.To.Height };
        using (var sky = new Sky(host))
        {
            Expect.Equal(sky.Play(20, false, WorldEventType.Damage), 0);
            Expect.Equal(sky.World.Get(sky.Wolf).Height, 0);
            Expect.True(sky.Play(20, true, WorldEventType.Damage) > 0);
            Expect.Equal(sky.World.Get(sky.Wolf).Height, 3);
            Expect.Equal(asked.Creature, sky.Wolf);
            Expect.Equal(asked.To.Y, -10);
        }
    }

    public static void AWolfEvadesWhenTheGameKnowsNoPath()
    {
        using (var sky = new Sky(new Host { CanReach = (world, query) => query.Range == 0 }))
        {
            Expect.Equal(sky.Play(100, false, WorldEventType.Evade), 1);
        }
    }

    public static void AnOrderPlacesAndTurns()
    {
        using (var sky = new Sky(null))
        {
            sky.World.Submit(new Order { Type = OrderType.Place, Actor = sky.Hero, Height = 8, FacingX = 2 });
            sky.World.Step();
            var looks = new Look[2];
            sky.World.Looks(looks);
            Expect.Equal(looks[sky.Hero.Index].Height, 8);
            Expect.Equal(looks[sky.Hero.Index].FacingX, 1);
        }
    }
}
