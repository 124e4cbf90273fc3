// What can be read of a creature. fray/creature.h explains each member.
using System;

namespace Fray
{
    public struct CreatureState
    {
        internal UIntPtr StructSize;
        public Kind Kind;
        public uint Def;
        internal IntPtr Name, Faction;
        public CreatureFlags Flags;
        public Point Position, Facing;
        public double Radius;
        public int Size;
        public double Speed;
        public double Hp, HpMax, Mp, MpMax, Ep, EpMax;
        public Emotion Emotion;
        public Behavior Behavior;
        public CombatState Combat;
        public Posture Posture;
        public double DisengageRemaining, RespawnRemaining;
        public Entity Target, Owner;
        public long Party;
        public uint Attack, Casting;
        public Entity CastTarget;
        public double CastDuration, CastRemaining, GlobalCooldownRemaining;
        public uint LastInput, WaitingInputs, SheetRevision;
        public double Height;
    }

    /// <summary>A creature's visible state, compact enough to read for a whole zone every tick.</summary>
    public struct Look
    {
        /// <summary>None where the index is free.</summary>
        public Entity Entity;
        public Entity Target;
        public float X, Y, FacingX, FacingY, Hp, HpMax;
        public CreatureFlags Flags;
        public uint Casting, AuraRevision;
        internal byte emotion, behavior, combat, posture;
        public float Height;
        internal uint Reserved;

        public Emotion Emotion => (Emotion)emotion;
        public Behavior Behavior => (Behavior)behavior;
        public CombatState Combat => (CombatState)combat;
        public Posture Posture => (Posture)posture;
    }

    public struct AuraState
    {
        public uint Aura;
        public int Stacks;
        public Entity Source;
        /// <summary>Negative if it does not expire.</summary>
        public double Duration, Remaining;
        public double Absorb;
        internal byte isSuppressed;
        internal ulong Reserved;

        public bool IsSuppressed => isSuppressed != 0;
    }

    public struct AbilityState
    {
        public uint Ability;
        public double CooldownRemaining;
        public int Charges;
        internal uint Reserved;
    }

    public struct PoolState
    {
        internal uint pool;
        public double Value, Max;
        /// <summary>A second, as things stand; negative while it drains.</summary>
        public double Regen;
        internal ulong Reserved;

        /// <summary>Beyond Ep, one of the world's resources: see Content.FindPool.</summary>
        public Pool Pool => (Pool)pool;
    }

    /// <summary>An area that stays and pulses.</summary>
    public unsafe struct LastingArea
    {
        public uint Id, Ability;
        public Entity Source;
        /// <summary>A circle's centre, or where a cone or a line starts.</summary>
        public Point Point;
        public Point Direction;
        public double Height, Remaining;
        internal fixed ulong Reserved[2];
    }

    public struct ItemState
    {
        public ulong Instance;
        public uint Item;
        internal IntPtr Id;
        public long Count;
        internal IntPtr Slot;
        public uint Worn;
        internal uint Reserved;

        public bool IsEquipped => Slot != IntPtr.Zero;
    }

    public struct Threat
    {
        public Entity Entity;
        public double Amount;
        internal ulong Reserved;
    }

    /// <summary>What a player in a dialogue sees.</summary>
    public sealed class Talk
    {
        public Entity Npc { get; internal set; }
        public uint Turn { get; internal set; }
        public string Node { get; internal set; } = "";
        public string Text { get; internal set; } = "";
        /// <summary>Reply 1 is the first.</summary>
        public string[] Choices { get; internal set; } = Array.Empty<string>();
    }
}
