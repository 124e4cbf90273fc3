using System;
using Fray;

static class HostTests
{
    public static void TheHostDecidesBlowsAndDrops()
    {
        var host = new Host
        {
            ResolveAttack = (World world, ref Attack attack) =>
            {
                attack.Amount += world.Get(attack.Target).HpMax - 10;
                attack.IsCritical = true;
                attack.Sound = "crünch";
                GC.Collect();
            },
            ResolveDrops = (world, drops) =>
                drops.Items.Add(new Drop { Item = world.Content.Find(Kind.Item, "coin"), Count = 9 }),
        };
        using (var yard = new Yard(host))
        {
            yard.World.Submit(Order.Attack(yard.Hero, yard.Rat));
            WorldEvent blow = yard.Until(WorldEventType.Damage);
            Expect.Equal(blow.Amount, 30);
            Expect.Equal(blow.Flags, EventFlags.Critical);
            Expect.Equal(blow.Sound, "crünch");
            var loot = new ItemState[2];
            Expect.Equal(yard.World.Items(yard.Rat, loot), 2);
            Expect.Equal(loot[0].Count + loot[1].Count, 10);
        }
    }

    public static void TheHostPicksTargetsAndAbilities()
    {
        bool mayTarget = false, mayStrike = false;
        Option offered = new Option();
        var host = new Host
        {
            PickTarget = (world, pick) => pick.Chosen = mayTarget ? pick.Chosen : Pick.None,
            PickAbility = (world, pick) =>
            {
                offered = pick.Options[pick.Chosen];
                pick.Chosen = mayStrike ? pick.Chosen : Pick.None;
            },
        };
        using (var yard = new Yard(host))
        {
            uint strike = yard.Content.Find(Kind.Ability, "strike");
            yard.World.Submit(
                new Order { Type = OrderType.Learn, Actor = yard.Rat, Def = strike, Value = 1 });
            yard.World.Submit(
                new Order { Type = OrderType.Damage, Actor = yard.Hero, Target = yard.Rat, Amount = 1 });
            Func<double> runAndReadHp = () =>
            {
                for (int tick = 0; tick < 40; tick++)
                {
                    yard.World.Step();
                }
                return yard.World.Get(yard.Hero).Hp;
            };
            double full = yard.World.Get(yard.Hero).Hp;
            Expect.True(runAndReadHp() == full && offered.Ability == 0);
            mayTarget = true;
            Expect.True(runAndReadHp() == full && offered.Target == yard.Hero && offered.Score == 1);
            mayStrike = true;
            Expect.True(runAndReadHp() < full);
        }
    }

    public static void ADialogueAsksTheHostAndThenRunsItsAction()
    {
        bool isAllowed = false;
        HostAction ran = null;
        var host = new Host
        {
            AllowAction = (world, action) => isAllowed,
            RunAction = (world, action) => ran = action,
        };
        using (var yard = new Yard(host))
        {
            Entity warden = yard.World.Add(Spawn.Mob("warden", new Point(1.5, 3.5)));
            Expect.Equal(yard.World.TalkOf(yard.Hero), null);
            yard.World.Submit(new Order { Type = OrderType.Talk, Actor = yard.Hero, Target = warden });
            Expect.Equal(yard.Until(WorldEventType.Dialogue).Text, "Halt.");
            Talk talk = yard.World.TalkOf(yard.Hero);
            Expect.Equal(string.Join("|", talk.Choices), "Open up");

            yard.World.Submit(Order.Reply(yard.Hero, talk, 1));
            Expect.Equal((Refusal)yard.Until(WorldEventType.Refused).Value, Refusal.Condition);
            Expect.Equal(ran, null);
            isAllowed = true;
            yard.World.Submit(Order.Reply(yard.Hero, talk, 1));
            yard.Until(WorldEventType.Action);
            Expect.Equal($"{ran.Name}({string.Join(", ", ran.Arguments)})", "open_gate(north, 2)");
            Expect.True(ran.Subject == yard.Hero && ran.Speaker == warden);
        }
    }

    public static void AnExceptionWaitsForTheEndOfTheStep()
    {
        var host = new Host
        {
            ResolveAttack = (World world, ref Attack attack) =>
            {
                attack.Amount = 1;
                world.Step();
            },
        };
        using (var yard = new Yard(host))
        {
            yard.World.Submit(Order.Attack(yard.Hero, yard.Rat));
            Expect.Fails(Status.Busy, () => yard.Until(WorldEventType.Death));
            Expect.Equal(yard.World.Get(yard.Rat).Hp, 20);
            yard.World.Step();
        }
    }
}
