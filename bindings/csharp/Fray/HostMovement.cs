// Zones with `movement = "host"`, where the game moves everyone. fray/host_movement.h explains each member.
using System;
using System.Diagnostics.CodeAnalysis;

namespace Fray
{
    /// <summary>X and Y are horizontal: in Unity and Godot they are x and z.</summary>
    public struct Point3D
    {
        public double X, Y, Height;
    }

    public struct Region3D
    {
        public double XMin, YMin, XMax, YMax, HeightMin, HeightMax;
    }

    /// <summary>Where a creature's feet are now.</summary>
    public struct Placement
    {
        public Entity Entity;
        public float X, Y, Height;
        /// <summary>Zero faces the way that it moved.</summary>
        public float FacingX, FacingY;
        /// <summary>Sprint, or Pushed if it did not walk there.</summary>
        public OrderFlags Flags;
    }

    public enum WishType
    {
        None,
        Go,
        Steer,
        Shove,
        Teleport,
    }

    [Flags]
    public enum WishFlags : uint
    {
        None = 0,
        Sprint = 1 << 0,
        Exhausted = 1 << 1,
    }

    /// <summary>Where a creature wants to go.</summary>
    public struct Wish
    {
        /// <summary>None where the index is free.</summary>
        public Entity Entity;
        public Entity Target;
        public float X, Y, Height, StopDistance, Speed, FacingX, FacingY;
        internal ushort type, flags;
        internal ulong Reserved;

        public WishType Type => (WishType)type;
        public WishFlags Flags => (WishFlags)flags;
    }

    /// <summary>What Host.CanSee and Host.CanReach are asked.</summary>
    public unsafe struct LevelQuery
    {
        public Entity Creature, Target;
        public Point3D From, To;
        public double Range;
#pragma warning disable 649 // native code sets it
        internal byte isFlying;
#pragma warning restore 649
        internal fixed ulong Reserved[2];

        public bool IsFlying => isFlying != 0;
    }

    public sealed unsafe partial class World
    {
        /// <summary>Applies the first `count` placements at once. It allocates nothing.</summary>
        public void Place(Placement[] placements, int count)
        {
            FrayException.Check(count >= 0 && count <= placements.Length ? Status.Ok : Status.Argument);
            fixed (Placement* buffer = placements)
            {
                FrayException.Check(Native.fray_world_place(handle, buffer, (UIntPtr)count));
            }
        }

        public void Place(Placement placement) =>
            FrayException.Check(Native.fray_world_place(handle, &placement, (UIntPtr)1));

        /// <summary>Fills wishes[entity.Index] for every creature. Returns the length needed.</summary>
        public int Wishes([AllowNull] Wish[] wishes)
        {
            fixed (Wish* buffer = wishes)
            {
                return (int)Native.fray_world_wishes(handle, buffer, Bytes.Count(wishes));
            }
        }
    }
}
