using System.Linq;
using Fray;

static class GameTests
{
    static void Run(World world, Order order, string name = null)
    {
        world.Submit(order, name);
        world.Step();
    }

    static Order Give(Entity to, uint item, int count) =>
        new Order { Type = OrderType.Give, Actor = to, Def = item, Value = count };

    public static void AQuestIsLoggedAndItsRewardBuysAPotion()
    {
        using (var content = Content.Load("worlds/starter"))
        using (var world = new World(content))
        {
            Entity hero = world.Add(Spawn.Player("adventurer", at: new Point(7.5, 11.5)));
            Entity maren = world.Add(Spawn.Mob("herbalist", new Point(8.5, 11.5)));
            uint potion = content.Find(Kind.Item, "potion"), pelt = content.Find(Kind.Item, "pelt");
            uint shop = content.Find(Kind.Mob, "herbalist");
            var talk = new Order { Type = OrderType.Talk, Actor = hero, Target = maren };
            Expect.Equal(world.MarkOf(maren, hero), QuestMark.Offer);
            Run(world, talk);
            Run(world, Order.Reply(hero, world.TalkOf(hero), 1));
            Expect.Equal(world.MarkOf(maren, hero), QuestMark.None);
            Run(world, Give(hero, pelt, 2));
            Expect.Equal(world.MarkOf(maren, hero), QuestMark.Reward);

            var quests = new QuestState[1];
            Expect.True(world.Quests(hero, quests) == 1 && quests[0].Status == QuestStatus.Ready);
            QuestLogEntry entry = world.Describe(hero, quests[0]);
            Objective pelts = entry.Objectives.Single();
            Expect.Equal(entry.Name, "A warm winter");
            Expect.Equal($"{pelts.Text} {pelts.Progress}/{pelts.Count}", "wolf pelt 1/1");

            Run(world, Order.Buy(hero, maren, potion));
            Expect.Equal(world.Events.First(each => each.Type == WorldEventType.Refused).Text,
                         "You need 5 coins and have none.");
            Run(world, talk);
            Run(world, Order.Reply(hero, world.TalkOf(hero), 1));
            Expect.True(world.Events.Any(each => each.Quest == quests[0].Quest));
            Run(world, Order.Buy(hero, maren, potion));
            Expect.True(world.Events.Any(each => each.Item == potion && each.Value == 1));
            Expect.True(world.Price(shop, potion) == 5 && world.Price(shop, pelt) == -1);
            Expect.True(world.SalePrice(shop, pelt) == 4 && world.Bank(hero, null) == 0);
            Expect.True(world.Level(hero) == 1 && world.ExperienceFor(2) == 40);
        }
    }

    public static void AnAcceptanceOfAnEarlierOfferIsRefused()
    {
        using (var content = Content.Load("worlds/starter"))
        using (var world = new World(content))
        {
            Entity ann = world.Add(Spawn.Player("adventurer")), bob = world.Add(Spawn.Player("adventurer"));
            uint potion = content.Find(Kind.Item, "potion");
            Run(world, new Order { Type = OrderType.Trade, Actor = ann, Target = bob });
            Expect.True(!world.TradeOf(ann).IsOpen && world.TradeOf(bob) == null);
            Run(world, new Order { Type = OrderType.Trade, Actor = bob, Target = ann });
            Run(world, Order.Offer(ann, potion, 2));
            Trade seen = world.TradeOf(bob);
            Expect.True(seen.Offers.Length == 0 && seen.PartnerOffers.Single().Count == 2);

            Run(world, Order.Offer(ann, potion, 1));
            Run(world, Order.Accept(ann, world.TradeOf(ann)));
            Run(world, Order.Accept(bob, seen));
            Expect.True(world.TradeOf(bob).PartnerHasAccepted && !world.TradeOf(bob).HasAccepted);
            Run(world, Order.Accept(bob, world.TradeOf(bob)));
            Expect.Equal((TradeStep)world.Events.Last(each => each.Type == WorldEventType.Trade).Value,
                         TradeStep.Done);
        }
    }

    public static void AZonesStateIsSetAndRead()
    {
        using (var content = Content.Load("tests/scenarios/game/an_ambush.toml"))
        using (var world = new World(content))
        {
            Entity hero = world.Add(Spawn.Player(null, at: new Point(3.5, 2.5)));
            Run(world, new Order { Type = OrderType.SetZoneFlag, Value = 7 }, "visits");
            Expect.True(world.ZoneFlag("visits") == 7 && world.IsDoorOpen(0));
            Run(world, new Order { Type = OrderType.CloseDoor, Actor = hero }, "gate");
            Run(world, new Order { Type = OrderType.SetCalendar, Amount = 86400 });
            Expect.True(!world.IsDoorOpen(0) && world.Calendar == 86400);
        }
    }

    public static void ACopyIsMadeWithItsBossDeadAndSkipsItsIdleTicks()
    {
        using (var content = Content.Load("tests/scenarios/game/lockout_keeps_a_boss_dead.toml"))
        using (var world = new World(content, new WorldOptions { Zone = "crypt" }))
        {
            InstanceRules rules = content.InstanceRulesOf(world.Zone);
            Expect.True(rules.Instance == Instance.Party && rules.KeepEmpty == 1800 && rules.Lockout == 60);
            Run(world, new Order { Type = OrderType.SetZoneFlag, Value = 1 }, "defeated.king");
            Expect.True(world.Population == 3);
            world.Step();
            uint idle = world.IdleTicks;
            Expect.True(idle > 0 && world.Skip(1000) == idle && world.IdleTicks == 0);
        }
    }
}
