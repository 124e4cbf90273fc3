// The C structs that the public classes hide. All are blittable: a C bool is a byte here.
using System;
using System.Runtime.InteropServices;

namespace Fray
{
    [StructLayout(LayoutKind.Sequential)]
    struct NativeAllocator
    {
        public IntPtr Resize, Context;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct NativeBuffer
    {
        public IntPtr Data;
        public UIntPtr Size, Capacity;
        public NativeAllocator Allocator;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct NativeFile
    {
        public IntPtr Path, Data;
        public UIntPtr Size;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct NativeSource
    {
        public UIntPtr StructSize;
        public IntPtr Path, Files;
        public UIntPtr FileCount;
        public IntPtr Overrides;
        public UIntPtr OverrideCount;
        public byte Advise;
        public NativeAllocator Allocator;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct NativeCustom
    {
        public IntPtr Key, Text;
        public double Number;
    }

    /// <summary>Only the start of the C struct, which is all that is read.</summary>
    [StructLayout(LayoutKind.Sequential)]
    struct NativeZoneDef
    {
        public UIntPtr StructSize;
        public IntPtr Id, Name, Description;
        public int Width, Height;
        public IntPtr Tiles;
        public Movement Movement;
        public byte Wrap, Pvp;
        public double StepTime;
        public IntPtr Start, Spawners;
        public UIntPtr SpawnerCount;
        public IntPtr Warps;
        public UIntPtr WarpCount;
        public IntPtr Custom;
        public UIntPtr CustomCount;
        public IntPtr Start3D, Doors;
        public UIntPtr DoorCount;
        public IntPtr Triggers;
        public UIntPtr TriggerCount;
        public IntPtr Saved;
        public UIntPtr SavedCount;
        public IntPtr RespawnAt;
        public Instance Instance;
        public int MaxPlayers;
        public double KeepEmpty, Lockout;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct NativeWorldDef
    {
        public UIntPtr StructSize;
        public IntPtr Defs;
        public uint Zone;
        public ulong Seed;
        public int TickRate;
        public ulong FirstTick;
        public double StartHour;
        public uint Capacity;
        public byte KeepAwake;
        public IntPtr Host;
        public NativeAllocator Allocator;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct NativeSpawn
    {
        public UIntPtr StructSize;
        public Kind Kind;
        public uint Def;
        public byte IsPlayer;
        public IntPtr Name, At, Home;
        public Entity Owner;
        public Stance Stance;
        public IntPtr Group;
        public Role Role;
        public IntPtr Character;
        public UIntPtr CharacterSize;
        public ulong UserData;
        public double Absence;
        public double Height;
        public IntPtr Home3D;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct NativeEvent
    {
        public WorldEventType Type;
        public EventFlags Flags;
        public uint Order, Ability, Aura, Item;
        public Entity Source, Target;
        public long Value;
        public double Amount, Absorbed, Duration;
        public Point Point;
        public IntPtr Text, Sound, Graphic;
        public float Height;
        public uint Outcome;
        public uint Quest;
        public uint Reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct NativePath
    {
        public UIntPtr StructSize;
        public Point From, To;
        public int Size;
        public byte Flying;
        public IntPtr Points;
        public UIntPtr Capacity, Count;
        public double Length;
        public byte IsPartial;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct NativeHost
    {
        public UIntPtr StructSize;
        public IntPtr Context, ResolveAttack, ResolveDrops, AllowAction, RunAction, PhaseDone;
        public IntPtr CanSee, CanReach, PickTarget, PickAbility;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct NativePick
    {
        public Entity Npc;
        public IntPtr Options;
        public UIntPtr OptionCount;
        public int Chosen;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct NativeAttack
    {
        public Entity Source, Target;
        public uint Ability;
        public double Amount;
        public DamageType DamageType;
        public byte Hits, IsCritical;
        public IntPtr Sound, Graphic;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct NativeArgument
    {
        public IntPtr Text;
        public double Number;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct NativePredictorDef
    {
        public UIntPtr StructSize;
        public IntPtr Rules;
        public UIntPtr RulesSize;
        public IntPtr Tiles;
        public UIntPtr TileCount;
        public uint LastSequence;
        public NativeAllocator Allocator;
    }

    // C# has no arrays of structs in place. These three name the first item of theirs, and are only
    // ever reached through a pointer.

    [StructLayout(LayoutKind.Sequential)]
    struct NativeDrops
    {
        public const int MaxDrops = 64;

        public Entity Victim, Credited;
        public UIntPtr Count;
        public Drop Drops;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct NativeAction
    {
        public IntPtr Name;
        public Entity Subject, Speaker;
        public UIntPtr ArgumentCount;
        public NativeArgument Arguments;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct NativeTalk
    {
        /// <summary>Bytes enough for the whole of it.</summary>
        public const int MaxSize = 512;

        public Entity Npc;
        public uint Turn;
        public IntPtr Node, Text;
        public UIntPtr ChoiceCount;
        public IntPtr Choices;
    }
}
