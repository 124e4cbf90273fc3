// A fight in C#: content from a string, one order, and a health bar that is told when to redraw.
using System;
using Fray;

static class Fight
{
    const string Toml = @"
        zone.glade = { size = [20, 20] }
        class.hero = { abilities = ['strike'] }
        mob.wolf = { hp_max = 40, abilities = ['strike'], personality = 'determined' }";

    static void Main()
    {
        using (var content = Content.Parse(Toml))
        using (var world = new World(content))
        {
            Entity hero = world.Add(Spawn.Player("hero", "Ana", new Point(5, 5)));
            ObservableCreature wolf = world.Observe(world.Add(Spawn.Mob("wolf", new Point(12, 5))));
            wolf.PropertyChanged += (sender, change) =>
            {
                if (change.PropertyName == nameof(wolf.Hp))
                {
                    Console.WriteLine($"The wolf is {wolf.Combat}: {wolf.Hp:0} of {wolf.HpMax}");
                }
            };

            world.Submit(Order.Attack(hero, wolf.Entity));
            while (wolf.Combat != CombatState.Dead && world.Time < 60)
            {
                world.Step();
            }
        }
    }
}
