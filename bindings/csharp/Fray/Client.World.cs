// What a Client knows of the world. Positions are where to draw now: predicted, or interpolated.
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;

namespace Fray
{
    public sealed unsafe partial class Client : ICreatureSource
    {
        readonly List<ObservableCreature> observed = new List<ObservableCreature>();
        string zoneId = "";
        Message[] stats = Array.Empty<Message>();
        uint statsRevision;

        /// <summary>The player's character, through every warp and reconnection.</summary>
        public ObservableCreature Self { get; }

        public ulong Tick => Info.Tick;
        public int TickRate => Info.TickRate;
        public int Width => Info.Width;
        public int Height => Info.Height;
        /// <summary>In seconds.</summary>
        public double RoundTrip => Info.RoundTrip;
        /// <summary>False too when the server runs another simulation version.</summary>
        public bool IsPredicting => Info.Predictor != IntPtr.Zero;

        /// <summary>Everyone in view, in a new array. Looks fills one of your own.</summary>
        public Look[] Creatures
        {
            get
            {
                var looks = new Look[Info.CreatureCount];
                Looks(looks);
                return looks;
            }
        }

        NativeClientInfo Info
        {
            get
            {
                var info = new NativeClientInfo { StructSize = (UIntPtr)sizeof(NativeClientInfo) };
                FrayException.Check(Native.fray_client_get(handle, ref info));
                return info;
            }
        }

        /// <summary>A copy of the last message of a name, such as "zone", "party" or "sheet".</summary>
        public Message Latest(string name) => Copy(Native.fray_client_message(handle, Utf8.Write(name)));

        /// <summary>A definition's number, or 0. A reload of the server's content renumbers them.</summary>
        public uint Find(Kind kind, string id) => Native.fray_client_find(handle, kind, Utf8.Write(id));

        /// <summary>A copy of the catalog's entry for an ability, aura, item, mob or class.</summary>
        public Message Definition(Kind kind, uint def) =>
            Copy(Native.fray_client_definition(handle, kind, def));

        /// <summary>A wall outside the zone.</summary>
        public TileType TileAt(int x, int y)
        {
            NativeClientInfo info = Info;
            bool isInside = x >= 0 && x < info.Width && y >= 0 && y < info.Height;
            var tile = isInside ? (TileType)((byte*)info.Tiles)[y * info.Width + x] : TileType.Wall;
            GC.KeepAlive(handle);
            return tile;
        }

        /// <summary>Fills as many as fit, with no gaps, and returns how many are in view.</summary>
        public int Looks([AllowNull] Look[] looks)
        {
            fixed (Look* buffer = looks)
            {
                return (int)Native.fray_client_looks(handle, buffer, Bytes.Count(looks));
            }
        }

        /// <summary>False if it is not in view.</summary>
        public bool TryGet(Entity entity, out CreatureState creature)
        {
            creature = new CreatureState { StructSize = (UIntPtr)sizeof(CreatureState) };
            Status status = Native.fray_client_creature(handle, entity, ref creature);
            FrayException.Check(status == Status.Stale ? Status.Ok : status);
            return status == Status.Ok;
        }

        /// <summary>Empty if it is not in view.</summary>
        public string NameOf(Entity entity)
        {
            string name = TryGet(entity, out var creature) ? Utf8.Read(creature.Name) : "";
            GC.KeepAlive(handle);
            return name;
        }

        public int Auras(Entity entity, [AllowNull] AuraState[] auras)
        {
            fixed (AuraState* buffer = auras)
            {
                return (int)Native.fray_client_auras(handle, entity, buffer, Bytes.Count(auras));
            }
        }

        /// <summary>HP, MP and EP, and then its resources, in whole points.</summary>
        public int Pools(Entity entity, [AllowNull] PoolState[] pools)
        {
            fixed (PoolState* buffer = pools)
            {
                return (int)Native.fray_client_pools(handle, entity, buffer, Bytes.Count(pools));
            }
        }

        /// <summary>Those in view. One that follows its caster is where that is drawn.</summary>
        public int Areas([AllowNull] LastingArea[] areas)
        {
            fixed (LastingArea* buffer = areas)
            {
                return (int)Native.fray_client_areas(handle, buffer, Bytes.Count(areas));
            }
        }

        /// <summary>How many uses of an ability are ready.</summary>
        public int Charges(uint ability) => Native.fray_client_charges(handle, ability);

        /// <summary>What the catalog's formula with this `number` comes to for the player.</summary>
        public bool TryRange(uint formula, out double low, out double high) =>
            Native.fray_client_formula_range(handle, formula, out low, out high) != 0;

        /// <summary>Whether the player may harm it.</summary>
        public bool IsHostile(Entity entity) => Native.fray_client_is_hostile(handle, entity) != 0;

        /// <summary>Whether an ability could be used now, and the seconds of cooldown left.</summary>
        public Refusal Check(uint ability, out double wait) =>
            Native.fray_client_check(handle, ability, out wait);

        /// <summary>Updated by each Update, until it is out of view or you dispose of the result.</summary>
        public ObservableCreature Observe(Entity entity)
        {
            FrayException.Check(TryGet(entity, out var state) ? Status.Ok : Status.Stale);
            var creature = new ObservableCreature(this, entity, state);
            observed.Add(creature);
            return creature;
        }

        // The server sends a player only its own stats.
        Status ICreatureSource.ReadStat(
            Entity entity, [AllowNull] byte[] key, out double baseValue, out double current)
        {
            baseValue = current = 0;
            if (entity != Self.Entity)
            {
                return Status.NotFound;
            }
            foreach (Message stat in stats)
            {
                if (Native.fray_id_compare(Utf8.Write(stat.Text("name")), key) == 0)
                {
                    baseValue = stat.Number("base_value");
                    current = stat.Number("current");
                    return Status.Ok;
                }
            }
            return stats.Length == 0 ? Status.Ok : Status.NotFound;
        }

        Message Copy(IntPtr message)
        {
            Message copy = Message.Copy(message);
            GC.KeepAlive(handle);
            return copy;
        }

        // Entities are numbered anew in each zone, so those of the last must be let go of now.
        void NoteZone()
        {
            string id = Latest("zone").Text("id");
            if (id != zoneId)
            {
                zoneId = id;
                RefreshOthers();
            }
        }

        void RefreshOthers()
        {
            observed.RemoveAll(creature => !creature.IsFollowing);
            // By index, since a listener may observe another. It may also dispose of the client.
            for (int i = 0; i < observed.Count && !isDisposed; i++)
            {
                observed[i].Refresh();
            }
        }

        void RefreshObserved()
        {
            // Between a zone and its first snapshot nobody is in view, but nobody has gone either.
            if (State == ClientState.Joining)
            {
                return;
            }
            Entity self = Info.Self;
            bool exists = TryGet(self, out var state) && State != ClientState.Ended;
            if (exists && state.SheetRevision != statsRevision)
            {
                statsRevision = state.SheetRevision;
                stats = Latest("sheet").Children("stats");
            }
            Self.RefreshAs(exists ? self : Self.Entity, exists);
            RefreshOthers();
        }

        /// <summary>Keeps the character's last values while it is out of the world.</summary>
        sealed class SelfSource : ICreatureSource
        {
            readonly Client client;

            public SelfSource(Client client)
            {
                this.client = client;
            }

            public bool TryGet(Entity entity, out CreatureState creature)
            {
                if (!client.TryGet(entity, out creature))
                {
                    creature = client.Self.State;
                }
                return true;
            }

            public Status ReadStat(
                Entity entity, [AllowNull] byte[] key, out double baseValue, out double current) =>
                ((ICreatureSource)client).ReadStat(entity, key, out baseValue, out current);
        }
    }
}
