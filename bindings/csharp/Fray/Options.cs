// How a world starts, and how a creature arrives. fray/world.h explains each member.
namespace Fray
{
    public sealed class WorldOptions
    {
        /// <summary>An id; null is the start zone.</summary>
        public string Zone { get; set; }
        public ulong Seed { get; set; }
        /// <summary>0 is that of the content.</summary>
        public int TickRate { get; set; }
        public ulong FirstTick { get; set; }
        public double? StartHour { get; set; }
        public uint Capacity { get; set; }
        public bool KeepAwake { get; set; }
        public Host Host { get; set; }
    }

    public sealed class Spawn
    {
        public Kind Kind { get; set; } = Kind.Mob;
        /// <summary>The id of a mob or a class; null is a creature with every default.</summary>
        public string Def { get; set; }
        public bool IsPlayer { get; set; }
        public string Name { get; set; }
        public Point? At { get; set; }
        public Region? Home { get; set; }
        public Entity Owner { get; set; }
        public Stance Stance { get; set; }
        public string Group { get; set; }
        public Role Role { get; set; }
        /// <summary>From World.SaveCharacter. It then decides who arrives.</summary>
        public byte[] Character { get; set; }
        public ulong UserData { get; set; }

        public static Spawn Mob(string id, Point? at = null) => new Spawn { Def = id, At = at };

        public static Spawn Player(string classId, string name = null, Point? at = null) =>
            new Spawn { Kind = Kind.Class, Def = classId, IsPlayer = true, Name = name, At = at };
    }
}
