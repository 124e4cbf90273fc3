// How a world starts, and how a creature spawns. fray/world.h explains each member.
using System.Diagnostics.CodeAnalysis;

namespace Fray
{
    public sealed class WorldOptions
    {
        /// <summary>An id; null is the start zone.</summary>
        [AllowNull, MaybeNull] public string Zone { get; set; }
        public ulong Seed { get; set; }
        /// <summary>0 is that of the content.</summary>
        public int TickRate { get; set; }
        public ulong FirstTick { get; set; }
        public double? StartHour { get; set; }
        public uint Capacity { get; set; }
        public bool KeepAwake { get; set; }
        [AllowNull, MaybeNull] public Host Host { get; set; }
    }

    public sealed class Spawn
    {
        public Kind Kind { get; set; } = Kind.Mob;
        /// <summary>The id of a mob or a class; null is a creature with every default.</summary>
        [AllowNull, MaybeNull] public string Def { get; set; }
        public bool IsPlayer { get; set; }
        [AllowNull, MaybeNull] public string Name { get; set; }
        public Point? At { get; set; }
        public Region? Home { get; set; }
        /// <summary>Of At, in a host zone.</summary>
        public double Height { get; set; }
        /// <summary>Replaces Home, which spans every height.</summary>
        public Region3D? Home3D { get; set; }
        public Entity Owner { get; set; }
        public Stance Stance { get; set; }
        [AllowNull, MaybeNull] public string Group { get; set; }
        public Role Role { get; set; }
        /// <summary>From World.SaveCharacter. It then decides Kind, Def, Name and IsPlayer.</summary>
        [AllowNull, MaybeNull] public byte[] Character { get; set; }
        public ulong UserData { get; set; }
        /// <summary>Seconds since Character was saved. Its cooldowns have run on by this much.</summary>
        public double Absence { get; set; }

        public static Spawn Mob(string id, Point? at = null) => new Spawn { Def = id, At = at };

        public static Spawn Player(string classId, [AllowNull] string name = null, Point? at = null) =>
            new Spawn { Kind = Kind.Class, Def = classId, IsPlayer = true, Name = name, At = at };
    }
}
