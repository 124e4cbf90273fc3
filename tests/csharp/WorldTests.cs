using System;
using System.Linq;
using System.Text.RegularExpressions;
using System.Threading;
using Fray;

static class WorldTests
{
    public static void AFightGivesEventsThatOutliveTheirStep()
    {
        using (var yard = new Yard())
        {
            yard.World.Submit(Order.Attack(yard.Hero, yard.Rat));
            WorldEvent blow = yard.Until(WorldEventType.Damage);
            var threats = new Threat[1];
            Expect.Equal(yard.World.Threats(yard.Rat, threats), 1);
            Expect.Equal(threats[0].Entity, yard.Hero);
            Expect.Equal(yard.Until(WorldEventType.Death).Source, yard.Hero);
            Expect.Equal(blow.Target, yard.Rat);
            Expect.Equal(blow.Amount, 10);
            Expect.Equal(blow.Ability, yard.Ability("jab"));
            Expect.Equal(blow.Sound, "tap");
        }
    }

    public static void CompiledContentPlaysAsItsSourceDoes()
    {
        using (var yard = new Yard())
        {
            var compiled = Content.LoadCompiled(yard.Content.Compile());
            Expect.Equal(compiled.Custom(Kind.Mob, compiled.Find(Kind.Mob, "rat"), "xp"), 7.0);
            yard.World.Submit(Order.Attack(yard.Hero, yard.Rat));
            using (var copy = World.Load(compiled, yard.World.Save()))
            {
                compiled.Dispose();
                yard.Until(WorldEventType.Death);
                while (copy.Tick < yard.World.Tick)
                {
                    copy.Step();
                }
                Expect.Equal(copy.Hash(), yard.World.Hash());
            }
            Expect.Throws<ObjectDisposedException>(() => compiled.Count(Kind.Mob));
            Expect.Fails(Status.Corrupt, () => Content.LoadCompiled(new byte[40]));
        }
    }

    public static void ACooldownRunsOnInAbsence()
    {
        using (var yard = new Yard())
        {
            yard.World.Submit(Order.Cast(yard.Hero, yard.Ability("ward"), yard.Hero));
            yard.Until(WorldEventType.Cast);
            byte[] saved = yard.World.SaveCharacter(yard.Hero);
            var abilities = new AbilityState[2];
            yard.World.Abilities(yard.World.Add(new Spawn { Character = saved, Absence = 5 }), abilities);
            Expect.Equal(Math.Round(abilities.Max(ability => ability.CooldownRemaining)), 3);
        }
    }

    public static void ARefusalIsAnEventAndAWrongCallIsAnException()
    {
        using (var yard = new Yard())
        {
            Order order = Order.Cast(yard.Hero, yard.Ability("jab"), yard.Rat);
            order.Id = 77;
            yard.World.Submit(order);
            WorldEvent refused = yard.Until(WorldEventType.Refused);
            Expect.Equal(refused.Order, 77u);
            Expect.Equal((Refusal)refused.Value, Refusal.Range);

            var nowhere = new Point(double.NaN, 0);
            Expect.Fails(Status.Argument, () => yard.World.Submit(Order.WalkTo(yard.Hero, nowhere)));
            Expect.Fails(Status.Stale, () => yard.World.Get(new Entity(12345)));
            Expect.Equal(
                Expect.Fails(Status.NotFound, () => yard.World.Add(Spawn.Mob("bat"))),
                "there is no mob `bat`");
        }
    }

    public static void ContentIsReadAndItsMistakesAreLocated()
    {
        using (var content = Content.Parse(Yard.Toml, "mob.rat.custom.xp=9"))
        {
            uint rat = content.Find(Kind.Mob, "RAT");
            Expect.Equal(content.Count(Kind.Mob), 2u);
            Expect.Equal(content.IdOf(Kind.Mob, rat), "rat");
            Expect.Equal(content.NameOf(Kind.Mob, rat), "Ratón");
            Expect.Equal(content.Custom(Kind.Mob, rat, "xp"), 9.0);
            Expect.Equal(content.Custom(Kind.Mob, rat, "cry"), "squeak");
            Expect.Equal(content.Custom(Kind.Mob, rat, "none"), null);
        }
        using (var content = Content.Load("worlds/starter"))
        {
            Expect.True(content.Find(Kind.Mob, "wolf") != 0);
        }
        string message = Expect.Fails(Status.Content, () => Content.Parse("[mob.rat]\narmour = 1"));
        Expect.True(Regex.IsMatch(message, "world.toml:2:1: error: .*`armor`"));
    }

    public static void CreaturesAndGroundCanBeRead()
    {
        using (var yard = new Yard())
        {
            World world = yard.World;
            world.Submit(Order.Cast(yard.Hero, yard.Ability("ward")));
            world.Step();
            Expect.True(world.Entities.SequenceEqual(new[] { yard.Hero, yard.Rat }));
            Expect.Equal(world.NameOf(yard.Hero), "Åsa");
            Expect.Equal(world.Stat(yard.Hero, "armor"), 25);
            Expect.True(world.IsHostile(yard.Hero, yard.Rat));
            Expect.Equal(world.Near(new Point(1, 1), 1, null), 1);

            var auras = new AuraState[2];
            Expect.Equal(world.Auras(yard.Hero, auras), 1);
            Expect.Equal(auras[0].Duration, 5);
            var abilities = new AbilityState[2];
            Expect.Equal(world.Abilities(yard.Hero, abilities), 2);
            Expect.True(abilities[1].CooldownRemaining > 7);
            var looks = new Look[world.Looks(null)];
            world.Looks(looks);
            Expect.Equal(looks[yard.Rat.Index].HpMax, 30f);

            Point from = new Point(5.5, 1.5), to = new Point(7.5, 1.5);
            var points = new Point[8];
            int count = world.FindPath(from, to, points, out bool isPartial);
            Expect.True(count > 1 && !isPartial && !world.HasSight(from, to));
            Expect.Equal(points[count - 1], to);
            Expect.Equal(world.Tile(6, 1), TileType.Wall);
            Expect.Equal(world.Tiles()[world.Width + 6], (byte)TileType.Wall);
        }
    }

    public static void ASavedWorldGoesOnTheSame()
    {
        using (var yard = new Yard())
        {
            yard.World.Submit(Order.Attack(yard.Hero, yard.Rat));
            yard.Until(WorldEventType.Damage);
            byte[] saved = yard.World.Save();
            using (var copy = World.Load(yard.Content, saved))
            {
                yard.Until(WorldEventType.Death);
                Expect.True(copy.Hash() != yard.World.Hash());
                while (copy.Tick < yard.World.Tick)
                {
                    copy.Step();
                }
                Expect.Equal(copy.Hash(), yard.World.Hash());
            }
            saved[saved.Length / 2] ^= 1;
            Expect.Fails(Status.Corrupt, () => World.Load(yard.Content, saved));
        }
    }

    public static void ACharacterCrossesToAnotherWorld()
    {
        using (Yard here = new Yard(), there = new Yard())
        {
            var order = new Order { Type = OrderType.SetFlag, Actor = here.Hero, Value = 3 };
            here.World.Submit(order, "größe");
            here.World.SetBlob(here.Hero, new byte[] { 1, 0, 2 });
            here.World.Step();
            byte[] saved = here.World.SaveCharacter(here.Hero);
            Expect.Equal(World.ZoneOf(saved), "yard");
            Entity guest = there.World.Add(new Spawn { Character = saved, UserData = 42 });
            Expect.Equal(there.World.Flag(guest, "größe"), 3);
            Expect.Equal(there.World.UserData(guest), 42ul);
            Expect.True(there.World.Blob(guest).SequenceEqual(new byte[] { 1, 0, 2 }));
        }
    }

    public static void AWorldOutlivesTheContentThatItWasGiven()
    {
        using (var yard = new Yard())
        {
            yard.Content.Dispose();
            yard.World.Step();
            using (var next = Content.Parse(Yard.Toml, "mob.rat.armor=40"))
            {
                yard.World.Reload(next);
            }
            Expect.Throws<ObjectDisposedException>(() => yard.Content.Count(Kind.Mob));
            yard.World.Step();
            Expect.Equal(yard.World.Stat(yard.Rat, "armor"), 40);
            yard.World.Dispose();
            Expect.Throws<ObjectDisposedException>(yard.World.Step);
        }
    }

    public static void WorldsThatAreDroppedAreCollectedWithTheirCallbacks()
    {
        var dropped = new WeakReference[20];
        // On a thread that then ends, so that no stack still points to them.
        var maker = new Thread(() =>
        {
            for (int i = 0; i < dropped.Length; i++)
            {
                var host = new Host { RunAction = (world, action) => { } };
                dropped[i] = new WeakReference(new Yard(host).World);
            }
        });
        maker.Start();
        maker.Join();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Expect.True(dropped.Count(world => !world.IsAlive) > dropped.Length / 2);
    }
}
