// The small values that everything else is made of.
using System;
using System.Diagnostics.CodeAnalysis;

namespace Fray
{
    /// <summary>A creature in one world. The default is none.</summary>
    public struct Entity : IEquatable<Entity>
    {
        public readonly ulong Id;

        public Entity(ulong id)
        {
            Id = id;
        }

        public bool IsNone => Id == 0;
        /// <summary>A small number that no other present creature has, for your arrays.</summary>
        public int Index => unchecked((int)Id);

        public static bool operator ==(Entity a, Entity b) => a.Id == b.Id;
        public static bool operator !=(Entity a, Entity b) => a.Id != b.Id;
        public bool Equals(Entity other) => Id == other.Id;
        public override bool Equals([AllowNull] object other) => other is Entity it && Equals(it);
        public override int GetHashCode() => Id.GetHashCode();
        public override string ToString() => $"entity {Id}";
    }

    /// <summary>In tiles; x grows east and y south.</summary>
    public struct Point : IEquatable<Point>
    {
        public double X, Y;

        public Point(double x, double y)
        {
            X = x;
            Y = y;
        }

        public static bool operator ==(Point a, Point b) => a.Equals(b);
        public static bool operator !=(Point a, Point b) => !a.Equals(b);
        public bool Equals(Point other) => X.Equals(other.X) && Y.Equals(other.Y);
        public override bool Equals([AllowNull] object other) => other is Point it && Equals(it);
        public override int GetHashCode() => unchecked(X.GetHashCode() * 31 + Y.GetHashCode());
        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    public struct Region
    {
        public double XMin, YMin, XMax, YMax;
    }

    /// <summary>A failed call. An order that the game's rules reject raises an event instead.</summary>
    public sealed class FrayException : Exception
    {
        internal FrayException(Status status, string message) : base(message)
        {
            Status = status;
        }

        public Status Status { get; }

        internal static void Check(Status status)
        {
            if (status != Status.Ok)
            {
                throw new FrayException(status, Utf8.Read(Native.fray_status_name(status)));
            }
        }
    }
}
