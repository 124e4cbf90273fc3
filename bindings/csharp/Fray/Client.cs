// A game's connection to `fray serve`. fray/client.h explains the states and the rules.
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;

namespace Fray
{
    public enum ClientState
    {
        Connecting,
        /// <summary>Connected, with the catalog, and with no character: call Join.</summary>
        Lobby,
        /// <summary>Waiting for the server, also during a warp or a reload.</summary>
        Joining,
        Playing,
        Leaving,
        /// <summary>The connection is lost. It will connect again, and resume.</summary>
        Waiting,
        /// <summary>It has left, or Error says why it cannot go on.</summary>
        Ended,
    }

    /// <summary>Whom to play. With nothing set, a guest of the first class.</summary>
    public sealed class JoinOptions
    {
        /// <summary>An earlier Client's Token, which is tried first.</summary>
        public string Token { get; set; } = "";
        /// <summary>Signs in first. With no Name, the client then stays in the lobby.</summary>
        public string Account { get; set; } = "";
        public string Password { get; set; } = "";
        public bool CreatesAccount { get; set; }
        /// <summary>Of the character, which is created if it is new.</summary>
        public string Name { get; set; } = "";
        public string ClassId { get; set; } = "";
    }

    /// <summary>Call Update in every frame. Everything happens, and is announced, inside it.</summary>
    public sealed unsafe partial class Client : IDisposable
    {
        readonly ClientHandle handle = new ClientHandle();
        readonly Func<IConnection> connect;
        readonly List<WorldEvent> events = new List<WorldEvent>();
        [AllowNull, MaybeNull] IConnection connection;
        bool isUpdating, isDisposed;

        static Client() => Native.LoadCore();

        /// <summary>Takes the address that `fray serve` prints, such as http://localhost:8080/.</summary>
        public Client(string address, bool predicts = true) : this(WebSocketTo(address), predicts)
        {
        }

        /// <summary>`connect` starts to open a new connection each time that it is called.</summary>
        public Client(Func<IConnection> connect, bool predicts = true)
        {
            this.connect = connect;
            Native.fray_client_defaults_into(out var def, (UIntPtr)sizeof(NativeClientDef));
            def.Predicts = Native.Bool(predicts);
            FrayException.Check(Native.fray_client_create(ref def, out var made));
            handle.Own(made);
            Self = ObservableCreature.Absent(new SelfSource(this));
        }

        /// <summary>
        /// A message other than a snapshot has come, such as "chat" or "party". Latest gives it.
        /// </summary>
        public event Action<string> Received = delegate { };

        public ClientState State => Native.fray_client_state_of(handle);
        /// <summary>Why the last request or connection failed; empty again once it has joined.</summary>
        public string Error { get; private set; } = "";
        /// <summary>Lets a later Client take up this character. As secret as a password.</summary>
        public string Token => Latest("joined").Text("token");
        /// <summary>What happened in view during the last Update.</summary>
        public IReadOnlyList<WorldEvent> Events => events;

        /// <summary>May be called at once. If it is refused, the state is Lobby and Error says why.</summary>
        public void Join([AllowNull] JoinOptions options = null)
        {
            options = options ?? new JoinOptions();
            using (var pins = new Pins())
            {
                Native.fray_join_defaults_into(out var join, (UIntPtr)sizeof(NativeJoin));
                join.Token = pins.Text(options.Token);
                join.Account = pins.Text(options.Account);
                join.Password = pins.Text(options.Password);
                join.Name = pins.Text(options.Name);
                join.ClassId = pins.Text(options.ClassId);
                join.CreatesAccount = Native.Bool(options.CreatesAccount);
                FrayException.Check(Native.fray_client_join(handle, ref join));
            }
        }

        /// <summary>Gives up the character. Go on calling Update until the state is Ended.</summary>
        public void Leave() => FrayException.Check(Native.fray_client_leave(handle));

        /// <summary>What the player holds down, until the next call.</summary>
        public void Steer(Point direction, bool sprint = false) =>
            FrayException.Check(Native.fray_client_steer(handle, direction, Native.Bool(sprint)));

        /// <summary>Its Actor is ignored. False unless it is playing, or if too many orders wait.</summary>
        public bool Submit(Order order)
        {
            Status status = Native.fray_client_order(handle, ref order);
            FrayException.Check(status == Status.Stale || status == Status.Limit ? Status.Ok : status);
            return status == Status.Ok;
        }

        public bool WalkTo(Point point) => Submit(Order.WalkTo(Self.Entity, point));

        /// <summary>Throws if the world has no ability with this id.</summary>
        public bool Cast(string ability, Entity target = default(Entity))
        {
            if (State != ClientState.Playing)
            {
                return false;
            }
            uint def = Find(Kind.Ability, ability);
            return def != 0
                ? Submit(Order.Cast(Self.Entity, def, target))
                : throw new FrayException(Status.NotFound, $"The world has no ability \"{ability}\".");
        }

        public bool Say(string text) => Send("chat", "channel", 1, "text", text);

        /// <summary>A line such as "who" or "invite Ana". The answer comes as a "chat".</summary>
        public bool Command(string line) => Send("command", "line", line);

        /// <summary>
        /// Any other request of ClientMessage, with each field's name and then its value, as in
        /// Send("select", "entity", wolf). False while there is no connection to take it.
        /// </summary>
        public bool Send(string name, params object[] namesAndValues)
        {
            var fields = new NativeMessageField[(namesAndValues.Length + 1) / 2];
            using (var pins = new Pins())
            {
                for (int i = 0; i < fields.Length; i++)
                {
                    fields[i] = Field(pins, (string)namesAndValues[2 * i], namesAndValues[2 * i + 1]);
                }
                fixed (NativeMessageField* first = fields)
                {
                    UIntPtr count = Bytes.Count(fields);
                    Status status = Native.fray_client_send(handle, Utf8.Write(name), first, count);
                    FrayException.Check(status == Status.Stale ? Status.Ok : status);
                    return status == Status.Ok;
                }
            }
        }

        /// <summary>Takes in what has arrived, lets `seconds` pass, and sends what is due.</summary>
        public void Update(double seconds)
        {
            if (isUpdating)
            {
                throw new InvalidOperationException("Update was called from inside Update.");
            }
            isUpdating = true;
            try
            {
                events.Clear();
                CloseIfUnwanted(); // in case a listener's exception cut the last Update short
                FrayException.Check(Native.fray_client_advance(handle, seconds));
                ReceiveAll();
                if (!isDisposed)
                {
                    FollowState();
                    RefreshObserved();
                }
            }
            finally
            {
                isUpdating = false;
            }
        }

        /// <summary>Without Leave, the character waits in the world as after a lost connection.</summary>
        public void Dispose()
        {
            isDisposed = true;
            connection?.Dispose();
            connection = null;
            handle.Dispose();
        }

        static Func<IConnection> WebSocketTo(string address)
        {
            var url = new UriBuilder(address);
            url.Scheme = url.Scheme == "http" ? "ws" : url.Scheme == "https" ? "wss" : url.Scheme;
            url.Path = url.Path == "/" ? "/ws" : url.Path;
            if (url.Scheme != "ws" && url.Scheme != "wss")
            {
                throw new ArgumentException("An address is written like http://localhost:8080/.");
            }
            Uri game = url.Uri;
            return () => new WebSocketConnection(game);
        }

        static NativeMessageField Field(Pins pins, string name, object value) => new NativeMessageField
        {
            Name = pins.Text(name),
            Text = pins.Text(value as string),
            Integer = value is Entity entity ? unchecked((long)entity.Id)
                : value is string ? 0
                : Convert.ToInt64(value),
        };

        void ReceiveAll()
        {
            if (connection == null)
            {
                return;
            }
            // Read first, so that no message that came before the close is missed.
            var closeReason = connection.CloseReason;
            if (connection.HasOpened && State == ClientState.Connecting)
            {
                FrayException.Check(Native.fray_client_opened(handle));
            }
            bool hasHeardWhy = false;
            // A listener may dispose of the client.
            for (var bytes = Receive(); bytes != null; bytes = Receive())
            {
                hasHeardWhy = Take(bytes) == "failure";
            }
            if (closeReason != null && !isDisposed)
            {
                bool isUnexplained = !hasHeardWhy && State != ClientState.Leaving;
                Error = isUnexplained ? closeReason : Error;
                Native.fray_client_closed(handle);
            }
        }

        [return: MaybeNull]
        byte[] Receive() => isDisposed || State == ClientState.Connecting ? null : connection?.Receive();

        string Take(byte[] bytes)
        {
            Status status = Native.fray_client_receive(handle, bytes, Bytes.Count(bytes));
            var first = (NativeEvent*)Native.fray_client_events(handle, out var count);
            for (int i = 0; i < (int)count; i++)
            {
                events.Add(new WorldEvent(ref first[i]));
            }
            string name = Utf8.Read(Native.fray_client_received(handle));
            if (status != Status.Ok)
            {
                Error = $"A message of the server's could not be read ({status}).";
            }
            else if (name == "failure" || name == "joined")
            {
                Error = Latest("failure").Text("text");
            }
            else if (name == "zone")
            {
                NoteZone();
            }
            if (name != "snapshot" && name != "" && !isDisposed)
            {
                Received(name);
            }
            return name;
        }

        bool CloseIfUnwanted()
        {
            ClientState state = State;
            bool isUnwanted = state == ClientState.Waiting || state == ClientState.Ended;
            if (isUnwanted)
            {
                connection?.Dispose();
                connection = null;
            }
            return isUnwanted;
        }

        void FollowState()
        {
            if (CloseIfUnwanted())
            {
                return;
            }
            connection = connection ?? connect();
            IntPtr packet;
            UIntPtr size;
            while ((packet = Native.fray_client_next_packet(handle, out size)) != IntPtr.Zero)
            {
                connection.Send(Bytes.Copy(packet, (int)size));
            }
        }
    }
}
