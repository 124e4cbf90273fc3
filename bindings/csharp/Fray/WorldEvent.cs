// Events. fray/events.h says which members each type sets.
using System;
using System.Diagnostics.CodeAnalysis;

namespace Fray
{
    /// <summary>Something that happened in a step. It is a copy, and may be kept.</summary>
    public struct WorldEvent
    {
        NativeEvent native;

        internal WorldEvent(ref NativeEvent happened)
        {
            native = happened;
            Text = Utf8.ReadOrNull(happened.Text);
            Sound = Utf8.ReadOrNull(happened.Sound);
            Graphic = Utf8.ReadOrNull(happened.Graphic);
        }

        public WorldEventType Type => native.Type;
        public EventFlags Flags => native.Flags;
        /// <summary>Who caused it.</summary>
        public Entity Source => native.Source;
        /// <summary>Whom it happened to.</summary>
        public Entity Target => native.Target;
        /// <summary>The id of the order that was refused.</summary>
        public uint Order => native.Order;
        public uint Ability => native.Ability;
        public uint Aura => native.Aura;
        public uint Item => native.Item;
        public uint Quest => native.Quest;
        public long Value => native.Value;
        public double Amount => native.Amount;
        public double Absorbed => native.Absorbed;
        public double Duration => native.Duration;
        public Point Point => native.Point;
        /// <summary>Of the point, in a host zone.</summary>
        public float Height => native.Height;

        /// <summary>Of damage or a miss: a row of the attack table from 1, or 0.</summary>
        public uint Outcome => native.Outcome;
        [AllowNull, MaybeNull] public string Text { get; }
        [AllowNull, MaybeNull] public string Sound { get; }
        [AllowNull, MaybeNull] public string Graphic { get; }
    }

    /// <summary>A later library may raise others: skip them.</summary>
    public enum WorldEventType
    {
        Spawn = 1,
        Despawn = 2,
        Refused = 3,
        Damage = 4,
        Heal = 5,
        Restore = 6,
        Miss = 7,
        Death = 8,
        Knockout = 9,
        Wake = 10,
        Respawn = 11,
        CastStart = 12,
        Cast = 13,
        Interrupt = 14,
        Cooldown = 15,
        Projectile = 16,
        Area = 17,
        Aura = 18,
        AuraEnd = 19,
        Counter = 20,
        Taunt = 21,
        Combat = 22,
        Emotion = 23,
        Behavior = 24,
        Posture = 25,
        Aggro = 26,
        Evade = 27,
        Teleport = 28,
        Warp = 29,
        Tile = 30,
        Drop = 31,
        Item = 32,
        Equip = 33,
        Flag = 34,
        Stat = 35,
        Learn = 36,
        Say = 37,
        Dialogue = 38,
        DialogueEnd = 39,
        Action = 40,
        Tell = 41,
        Experience = 42,
        Level = 43,
        Quest = 44,
        Objective = 45,
        Shop = 46,
        Bank = 47,
        Trade = 48,
        Door = 49,
        ZoneFlag = 50,
    }

    [Flags]
    public enum EventFlags : uint
    {
        None = 0,
        Critical = 1 << 0,
        Periodic = 1 << 1,
        Undefended = 1 << 2,
        Dispelled = 1 << 3,
    }

    public enum Miss
    {
        Accuracy,
        Immune,
        Evading,
        Unreachable,
        Avoided,
    }
}
