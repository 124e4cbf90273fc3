// The Client, over real WebSockets, against the server whose address is in FRAY_SERVER.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Threading;
using Fray;

static class OnlineTests
{
    static readonly string Address = Environment.GetEnvironmentVariable("FRAY_SERVER");

    static void Until(Client client, Func<bool> condition)
    {
        var clock = Stopwatch.StartNew();
        for (double last = 0; !condition(); Thread.Sleep(5))
        {
            double now = clock.Elapsed.TotalSeconds;
            if (now > 120)
            {
                throw new TimeoutException($"the client is {client.State}. {client.Error}");
            }
            client.Update(now - last);
            last = now;
        }
    }

    static Client Play(Client client, string name)
    {
        client.Join(new JoinOptions { Name = name });
        Until(client, () => client.Self.Exists);
        return client;
    }

    static Entity Named(Client client, string name) =>
        client.Creatures.First(look => client.NameOf(look.Entity) == name).Entity;

    public static void ResourcesChargesAreasAndFormulasAreRead()
    {
        using (var client = Play(new Client(Address), "Halle"))
        {
            var areas = new LastingArea[1];
            var pools = new PoolState[4];
            client.Cast("halo");
            Until(client, () => client.Areas(areas) > 0);
            Expect.Equal(client.Charges(areas[0].Ability), 1);
            Expect.True(client.Pools(client.Self.Entity, pools) == 4 && pools[3].Value == 3);
            Expect.True(client.TryRange(1, out double low, out double high) && low == 1 && high == 5);
        }
    }

    public static void StatsAndStatesAreAnnounced()
    {
        using (var client = new Client(Address))
        {
            var changes = new List<string>();
            ObservableStat armor = client.Self.Stat("Armor");
            client.Self.PropertyChanged += (sender, change) => changes.Add(change.PropertyName);
            armor.PropertyChanged += (sender, change) => changes.Add("armor " + armor.Current);
            Expect.True(!client.Self.Exists && !client.Cast("ward") && !client.Say("Hi"));
            Play(client, "Åsa");
            Expect.True(client.IsPredicting);
            Expect.Equal(client.NameOf(client.Self.Entity), "Åsa");
            Expect.Fails(Status.NotFound, () => client.Cast("nothing"));
            Expect.Fails(Status.NotFound, () => client.Self.Stat("nothing"));

            client.Cast("ward");
            Until(client, () => changes.Contains("armor 25"));
            Expect.Equal(client.Auras(client.Self.Entity, null), 1);
            ObservableCreature post = client.Observe(Named(client, "post"));
            client.Cast("firebolt", post.Entity);
            Until(client, () => client.Events.Any(
                it => it.Type == WorldEventType.Damage && it.Target == post.Entity && it.Amount == 10));
            Expect.True(post.Hp < post.HpMax);
            Until(client, () => changes.Contains("Combat"));
            Expect.True(changes.Contains("Exists") && changes.Contains("Mp"));
        }
    }

    public static void SelfOutlastsALostConnectionAndAWarp()
    {
        var opened = new List<IConnection>();
        var game = new Uri(Address.Replace("http", "ws") + "ws");
        using (var client = Play(new Client(() => Keep(opened, new WebSocketConnection(game))), "Bo"))
        {
            ObservableCreature post = client.Observe(Named(client, "post"));
            client.Self.PropertyChanged += (sender, change) => Expect.True(client.Self.Exists);
            opened.Last().Dispose();
            Until(client, () => client.State == ClientState.Waiting);
            Expect.True(client.Error != "");
            Until(client, () => client.State == ClientState.Playing);
            Expect.True(post.Exists && opened.Count >= 2 && client.Error == "");

            client.Steer(new Point(0, -1));
            Until(client, () => client.Width == 6 && client.State == ClientState.Playing);
            Expect.True(!post.Exists && client.Self.Position.X < 6);
            Expect.Equal(client.TileAt(2, 1), TileType.Low);
            Expect.Equal(client.Latest("zone").Text("id"), "cave");
        }
    }

    static IConnection Keep(List<IConnection> opened, IConnection connection)
    {
        opened.Add(connection);
        return connection;
    }

    public static void MessagesAreReadAndSentByName()
    {
        using (var client = Play(new Client(Address, predicts: false), "Cy"))
        {
            Message bolt = client.Definition(Kind.Ability, client.Find(Kind.Ability, "firebolt"));
            var heard = new List<Message>();
            client.Received += name =>
            {
                if (name == "chat")
                {
                    heard.Add(client.Latest(name));
                }
            };
            Expect.True(client.Say("żółw") && client.Send("select", "entity", Named(client, "post")));
            Until(client, () => heard.Any(chat => chat.Text("text") == "żółw" && chat.Text("from") == "Cy"));
            Until(client, () => client.Latest("selection").Entity("entity") == Named(client, "post"));

            Expect.Equal(bolt.Number("range"), 12.0);
            Expect.Equal(bolt.Children("effects")[0].Text("type"), "damage");
            Expect.True(bolt.Child("area").IsNone && bolt.Child("area").Number("radius") == 0);
            Expect.Throws<ArgumentException>(() => bolt.Number("rage"));
            Expect.Fails(Status.NotFound, () => client.Send("chat", "txet", "Hi"));
        }
    }

    public static void ARefusalAndAWrongAddressSayWhy()
    {
        using (var client = new Client(Address))
        {
            client.Join(new JoinOptions { Name = "Di", ClassId = "bard" });
            Until(client, () => client.State == ClientState.Lobby);
            Expect.True(client.Error.Contains("class"));
            Play(client, "Di");
            using (var heir = new Client(Address))
            {
                heir.Join(new JoinOptions { Token = client.Token });
                Until(heir, () => heir.Self.Exists);
                Until(client, () => client.State == ClientState.Ended);
                Expect.True(!client.Self.Exists && client.Error == client.Latest("failure").Text("text"));
            }
        }
        using (var client = new Client(Address + "elsewhere"))
        {
            Until(client, () => client.State == ClientState.Waiting && client.Error != "");
        }
        Expect.Throws<ArgumentException>(() => new Client("ftp://localhost/"));
    }

    public static void AListenerMayDisposeOfTheClient()
    {
        var client = new Client(Address);
        bool hasHeard = false;
        client.Received += name =>
        {
            Expect.Throws<InvalidOperationException>(() => client.Update(0));
            hasHeard = true;
            client.Dispose();
        };
        Until(client, () => hasHeard);
        Expect.Throws<ObjectDisposedException>(() => client.Update(0));
    }
}
