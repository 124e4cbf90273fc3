// Callbacks by which the game supplies results during a step. See fray/host.h.
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;

namespace Fray
{
    /// <summary>
    /// Set those that you need before making the world. Inside one, read the world and submit orders
    /// freely. If one throws, the engine's own result stands, or the action is not allowed; the step
    /// runs to its end, and then World.Step throws that exception.
    /// </summary>
    public sealed class Host
    {
        [AllowNull, MaybeNull] public AttackResolver ResolveAttack { get; set; }
        [AllowNull, MaybeNull] public Action<World, Drops> ResolveDrops { get; set; }
        [AllowNull, MaybeNull] public Func<World, HostAction, bool> AllowAction { get; set; }
        [AllowNull, MaybeNull] public Action<World, HostAction> RunAction { get; set; }
        /// <summary>In a host zone: whether nothing blocks the line. Null is yes; a throw is no.</summary>
        [AllowNull, MaybeNull] public Func<World, LevelQuery, bool> CanSee { get; set; }
        /// <summary>Likewise, whether there is a path.</summary>
        [AllowNull, MaybeNull] public Func<World, LevelQuery, bool> CanReach { get; set; }
        /// <summary>When an NPC needs a target, or reconsiders it.</summary>
        [AllowNull, MaybeNull] public Action<World, Pick> PickTarget { get; set; }
        /// <summary>When an NPC is free to act, with the abilities that it could use now.</summary>
        [AllowNull, MaybeNull] public Action<World, Pick> PickAbility { get; set; }
    }

    public delegate void AttackResolver(World world, ref Attack attack);

    /// <summary>An attack about to land, with the engine's own result. Change what you like.</summary>
    public struct Attack
    {
        public Entity Source { get; internal set; }
        public Entity Target { get; internal set; }
        public uint Ability { get; internal set; }
        public double Amount { get; set; }
        public DamageType DamageType { get; set; }
        public bool Hits { get; set; }
        public bool IsCritical { get; set; }
        /// <summary>Null keeps the ability's own sound, and likewise its graphic.</summary>
        [AllowNull, MaybeNull] public string Sound { get; set; }
        [AllowNull, MaybeNull] public string Graphic { get; set; }
    }

    public struct Drop
    {
        public uint Item;
        public int Count;
    }

    /// <summary>What a corpse is about to hold: the engine's own roll, and at most 64.</summary>
    public sealed class Drops
    {
        public Entity Victim { get; internal set; }
        public Entity Credited { get; internal set; }
        public List<Drop> Items { get; } = new List<Drop>();
    }

    /// <summary>A target, or an ability and whom to use it on.</summary>
    public unsafe struct Option
    {
        public Entity Target;
        public uint Ability;
        public double Score;
        internal fixed ulong Reserved[2];
    }

    /// <summary>A choice that an NPC is making. It is reused, so keep it only during the call.</summary>
    public sealed class Pick
    {
        public const int None = -1;

        internal readonly List<Option> options = new List<Option>();

        public Entity Npc { get; internal set; }
        public IReadOnlyList<Option> Options => options;
        /// <summary>A position in Options, or None. It starts as the engine's own pick.</summary>
        public int Chosen { get; set; }
    }

    /// <summary>A call of one of the world's `host_actions`.</summary>
    public sealed class HostAction
    {
        public string Name { get; internal set; } = "";
        public Entity Subject { get; internal set; }
        public Entity Speaker { get; internal set; }
        /// <summary>Each is a string or a double.</summary>
        public object[] Arguments { get; internal set; } = Array.Empty<object>();
    }
}
