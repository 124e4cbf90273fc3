// A creature's stats and combat state as properties that announce their changes, for a HUD.
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.ComponentModel;
using System.Diagnostics.CodeAnalysis;

// .NET declares the interface's event with `?`, which C# 7 cannot write. Ours is never null.
#if NETCOREAPP
#pragma warning disable CS8612
#endif

namespace Fray
{
    /// <summary>What an ObservableCreature follows: a World, or a Client.</summary>
    interface ICreatureSource
    {
        bool TryGet(Entity entity, out CreatureState creature);
        Status ReadStat(Entity entity, [AllowNull] byte[] key, out double baseValue, out double current);
    }

    /// <summary>Every property has its new value before the first change is announced.</summary>
    public sealed class ObservableCreature : INotifyPropertyChanged, IDisposable
    {
        readonly List<ObservableStat> stats = new List<ObservableStat>();
        [AllowNull, MaybeNull] ICreatureSource source;
        CreatureState state;

        /// <summary>One that follows nothing: you call Update.</summary>
        public ObservableCreature(Entity entity)
        {
            Entity = entity;
        }

        internal ObservableCreature(ICreatureSource source, Entity entity, CreatureState state)
        {
            this.source = source;
            this.state = state;
            Entity = entity;
        }

        public event PropertyChangedEventHandler PropertyChanged = delegate { };

        public Entity Entity { get; private set; }
        /// <summary>False once it has left the world. The rest then keep their last values.</summary>
        public bool Exists { get; private set; } = true;
        /// <summary>All of it, with what is not announced.</summary>
        public CreatureState State => state;

        public double Hp => state.Hp;
        public double HpMax => state.HpMax;
        public double Mp => state.Mp;
        public double MpMax => state.MpMax;
        public double Ep => state.Ep;
        public double EpMax => state.EpMax;
        public double Speed => state.Speed;
        public CombatState Combat => state.Combat;
        public double DisengageRemaining => state.DisengageRemaining;
        public double RespawnRemaining => state.RespawnRemaining;
        public Entity Target => state.Target;
        public uint Casting => state.Casting;
        public Emotion Emotion => state.Emotion;
        public Behavior Behavior => state.Behavior;
        public Posture Posture => state.Posture;
        public CreatureFlags Flags => state.Flags;
        public Point Position => state.Position;
        public uint SheetRevision => state.SheetRevision;

        internal bool IsFollowing => source != null;

        /// <summary>A stat such as "armor". Only for World.Observe, and Client.Self.</summary>
        public ObservableStat Stat(string name)
        {
            if (source == null)
            {
                throw new InvalidOperationException("This creature does not follow a world.");
            }
            var stat = stats.Find(known => known.Name == name);
            if (stat == null)
            {
                stat = new ObservableStat(name, source, Entity);
                stats.Add(stat);
            }
            return stat;
        }

        public void Update(CreatureState next)
        {
            CreatureState last = state;
            state = next;
            Announce(last.Hp != next.Hp, nameof(Hp));
            Announce(last.HpMax != next.HpMax, nameof(HpMax));
            Announce(last.Mp != next.Mp, nameof(Mp));
            Announce(last.MpMax != next.MpMax, nameof(MpMax));
            Announce(last.Ep != next.Ep, nameof(Ep));
            Announce(last.EpMax != next.EpMax, nameof(EpMax));
            Announce(last.Speed != next.Speed, nameof(Speed));
            Announce(last.Combat != next.Combat, nameof(Combat));
            Announce(last.DisengageRemaining != next.DisengageRemaining, nameof(DisengageRemaining));
            Announce(last.RespawnRemaining != next.RespawnRemaining, nameof(RespawnRemaining));
            Announce(last.Target != next.Target, nameof(Target));
            Announce(last.Casting != next.Casting, nameof(Casting));
            Announce(last.Emotion != next.Emotion, nameof(Emotion));
            Announce(last.Behavior != next.Behavior, nameof(Behavior));
            Announce(last.Posture != next.Posture, nameof(Posture));
            Announce(last.Flags != next.Flags, nameof(Flags));
            Announce(last.Position != next.Position, nameof(Position));
            Announce(last.SheetRevision != next.SheetRevision, nameof(SheetRevision));
        }

        /// <summary>Stops following the world.</summary>
        public void Dispose() => source = null;

        internal static ObservableCreature Absent(ICreatureSource source) =>
            new ObservableCreature(source, default(Entity), default(CreatureState)) { Exists = false };

        /// <summary>For a client's own character, which is another entity in each zone.</summary>
        internal void RefreshAs(Entity entity, bool exists)
        {
            bool hasMoved = entity != Entity, hasComeOrGone = exists != Exists;
            Entity = entity;
            Exists = exists;
            Refresh();
            Announce(hasMoved, nameof(Entity));
            Announce(hasComeOrGone, nameof(Exists));
        }

        internal void Refresh()
        {
            if (source == null)
            {
                return;
            }
            if (!source.TryGet(Entity, out var next))
            {
                source = null;
                Exists = false;
                Announce(true, nameof(Exists));
                return;
            }
            foreach (var stat in stats)
            {
                stat.Read(source, Entity);
            }
            Update(next);
            // By index, since a listener may ask for another.
            for (int i = 0; i < stats.Count; i++)
            {
                stats[i].Announce();
            }
        }

        void Announce(bool hasChanged, string property)
        {
            if (hasChanged)
            {
                PropertyChanged(this, Changes.Of(property));
            }
        }
    }

    public sealed class ObservableStat : INotifyPropertyChanged
    {
        [AllowNull, MaybeNull] readonly byte[] key;
        double baseValue, current, announcedBase, announcedCurrent;

        internal ObservableStat(string name, ICreatureSource source, Entity entity)
        {
            Name = name;
            key = Utf8.Write(name);
            FrayException.Check(source.ReadStat(entity, key, out baseValue, out current));
            announcedBase = baseValue;
            announcedCurrent = current;
        }

        public event PropertyChangedEventHandler PropertyChanged = delegate { };

        public string Name { get; }
        /// <summary>Without auras and equipment.</summary>
        public double Base => baseValue;
        public double Current => current;

        /// <summary>A stat that a reload has taken away reads as 0.</summary>
        internal void Read(ICreatureSource source, Entity entity)
        {
            if (source.ReadStat(entity, key, out baseValue, out current) != Status.Ok)
            {
                baseValue = current = 0;
            }
        }

        internal void Announce()
        {
            Announce(ref announcedBase, baseValue, nameof(Base));
            Announce(ref announcedCurrent, current, nameof(Current));
        }

        void Announce(ref double announced, double value, string property)
        {
            if (announced != value)
            {
                announced = value;
                PropertyChanged(this, Changes.Of(property));
            }
        }
    }

    /// <summary>Caches the event arguments for each property name, so that a step allocates none.</summary>
    static class Changes
    {
        static readonly ConcurrentDictionary<string, PropertyChangedEventArgs> known =
            new ConcurrentDictionary<string, PropertyChangedEventArgs>();

        public static PropertyChangedEventArgs Of(string property) =>
            known.GetOrAdd(property, name => new PropertyChangedEventArgs(name));
    }
}
