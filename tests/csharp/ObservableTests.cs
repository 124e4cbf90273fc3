using System.Collections.Generic;
using Fray;

static class ObservableTests
{
    public static void HealthAndCombatStateAreAnnouncedOnceForEachChange()
    {
        using (var yard = new Yard())
        {
            ObservableCreature rat = yard.World.Observe(yard.Rat);
            var health = new List<string>();
            var states = new List<CombatState>();
            rat.PropertyChanged += (sender, change) =>
            {
                if (change.PropertyName == nameof(rat.Hp))
                {
                    health.Add(rat.Combat == CombatState.Dead ? "dead" : $"{rat.Hp}");
                }
                else if (change.PropertyName == nameof(rat.Combat))
                {
                    states.Add(rat.Combat);
                }
            };
            yard.World.Submit(Order.Attack(yard.Hero, yard.Rat));
            yard.Until(WorldEventType.Death);
            Expect.Equal(string.Join(" ", health), "20 10 dead");
            Expect.True(states.Contains(CombatState.In));
            Expect.Equal(states.IndexOf(CombatState.Dead), states.Count - 1);
        }
    }

    public static void AStatFollowsAnAura()
    {
        using (var yard = new Yard())
        {
            ObservableStat armor = yard.World.Observe(yard.Hero).Stat("armor");
            var seen = new List<string>();
            armor.PropertyChanged += (_, change) => seen.Add($"{change.PropertyName} {armor.Current}");
            yard.World.Submit(Order.Cast(yard.Hero, yard.Ability("ward")));
            yard.Until(WorldEventType.AuraEnd);
            Expect.Equal(string.Join(", ", seen), "Current 25, Current 0");
        }
    }

    public static void ItEndsWhenTheCreatureLeavesOrItIsDisposed()
    {
        using (var yard = new Yard())
        {
            ObservableCreature rat = yard.World.Observe(yard.Rat);
            ObservableCreature hero = yard.World.Observe(yard.Hero);
            var seen = new List<string>();
            rat.PropertyChanged += (_, change) => seen.Add(change.PropertyName);
            hero.PropertyChanged += (_, change) => seen.Add(change.PropertyName);
            hero.Dispose();
            yard.World.Submit(Order.Cast(yard.Hero, yard.Ability("ward")));
            yard.World.Submit(new Order { Type = OrderType.Despawn, Actor = yard.Rat });
            yard.World.Step();
            yard.World.Step();
            Expect.Equal(string.Join(" ", seen), "Exists");
            Expect.True(!rat.Exists && rat.Hp == 30);
        }
    }

    public static void AClientCanFeedOneFromSnapshots()
    {
        var creature = new ObservableCreature(new Entity(5));
        var seen = new List<string>();
        creature.PropertyChanged += (_, change) => seen.Add(change.PropertyName);
        CreatureState state = creature.State;
        state.Mp = 4;
        state.Emotion = Emotion.Afraid;
        creature.Update(state);
        creature.Update(state);
        Expect.Equal(string.Join(" ", seen), "Mp Emotion");
    }
}
