// Joins a server as a guest, walks up to the nearest monster, and throws fire at it until it dies.
// Run `fray serve worlds/starter`, and give this the address that it prints.
using System;
using System.Linq;
using System.Threading;
using Fray;

static class Online
{
    static void Main(string[] arguments)
    {
        using (var client = new Client(arguments[0]))
        {
            client.Join(new JoinOptions { Name = "Ana" });
            ObservableCreature me = client.Self;
            while (!me.Exists) { Frame(client); }

            ObservableCreature foe = client.Observe(client.Creatures.Where(it => client.IsHostile(it.Entity))
                .OrderBy(it => Distance(me.Position, new Point(it.X, it.Y))).First().Entity);
            Watch(me, "Ana");
            Watch(foe, client.NameOf(foe.Entity));
            for (; foe.Exists && foe.Hp > 0; Frame(client))
            {
                if (me.Casting != 0) { continue; }
                if (Distance(me.Position, foe.Position) > 5) { client.WalkTo(foe.Position); }
                else if (client.Check(client.Find(Kind.Ability, "firebolt"), out _) == Refusal.None)
                {
                    client.Cast("firebolt", foe.Entity);
                }
            }
            for (client.Leave(); client.State != ClientState.Ended; Frame(client)) { }
        }
    }

    static void Watch(ObservableCreature it, string name) => it.PropertyChanged += (sender, change) =>
    {
        if (new[] { "Hp", "Emotion", "Combat" }.Contains(change.PropertyName))
        {
            Console.WriteLine($"{name}'s {change.PropertyName}: {it.Hp} HP, {it.Emotion}, {it.Combat}");
        }
    };

    // A game engine calls Update itself, with the frame's real length.
    static void Frame(Client client)
    {
        Thread.Sleep(16);
        client.Update(0.016);
        if (client.Error != "") { throw new Exception(client.Error); }
    }

    static double Distance(Point a, Point b) => Math.Sqrt(Math.Pow(a.X - b.X, 2) + Math.Pow(a.Y - b.Y, 2));
}
