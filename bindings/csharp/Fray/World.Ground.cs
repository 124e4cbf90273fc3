// A world's terrain, and what a predictor needs from it.
using System;
using System.Diagnostics.CodeAnalysis;

namespace Fray
{
    public sealed unsafe partial class World
    {
        /// <summary>Bytes enough for any Capture.</summary>
        public const int MaxCaptureSize = 2048;

        public int Width => Alive(ZoneDef->Width);
        public int Height => Alive(ZoneDef->Height);

        NativeZoneDef* ZoneDef => Native.fray_defs_zone(Native.fray_world_defs(handle), Zone);

        public TileType Tile(int x, int y) => Native.fray_world_tile(handle, x, y);

        /// <summary>A TileType for each tile as it is now, row by row.</summary>
        public byte[] Tiles() => Alive(Bytes.Copy(Native.fray_world_tiles(handle), Width * Height));

        public bool HasSight(Point from, Point to) =>
            Native.fray_world_has_sight(handle, from, to) != 0;

        /// <summary>
        /// Fills in the turning points of a shortest path, and returns how many it has. If it is
        /// partial, it leads to the nearest point that can be reached.
        /// </summary>
        public int FindPath(
            Point from, Point to, [AllowNull] Point[] points, out bool isPartial,
            int bodySize = 1, bool flying = false)
        {
            fixed (Point* buffer = points)
            {
                Native.fray_path_defaults_into(out var path, (UIntPtr)sizeof(NativePath));
                path.From = from;
                path.To = to;
                path.Size = bodySize;
                path.Flying = Native.Bool(flying);
                path.Points = (IntPtr)buffer;
                path.Capacity = Bytes.Count(points);
                FrayException.Check(Native.fray_world_find_path(handle, ref path));
                isPartial = path.IsPartial != 0;
                return (int)path.Count;
            }
        }

        /// <summary>For a Predictor. Send it with the tiles on entry, and after a reload.</summary>
        public byte[] PredictionRules()
        {
            var rules = new byte[(int)Native.fray_prediction_rules(handle, null, UIntPtr.Zero)];
            fixed (byte* buffer = rules)
            {
                Native.fray_prediction_rules(handle, buffer, Bytes.Count(rules));
            }
            return rules;
        }

        /// <summary>A player's state after a step, for Predictor.Reconcile.</summary>
        public byte[] Capture(Entity player)
        {
            byte* buffer = stackalloc byte[MaxCaptureSize];
            var size = Native.fray_prediction_capture(handle, player, buffer, (UIntPtr)MaxCaptureSize);
            FrayException.Check(size == UIntPtr.Zero ? Status.Stale : Status.Ok);
            return Bytes.Copy((IntPtr)buffer, (int)size);
        }

        /// <summary>Queues what a player's predictor gave. The host's order types are refused.</summary>
        public void Submit(Entity player, PredictedInput input)
        {
            for (int i = 0; i < input.OrderCount; i++)
            {
                FrayException.Check(input[i].Type < OrderType.Despawn ? Status.Ok : Status.Argument);
            }
            Submit(new Order
            {
                Type = OrderType.Input,
                Flags = input.Sprint ? OrderFlags.Sprint : OrderFlags.None,
                Sequence = input.Sequence,
                Actor = player,
                Point = input.Direction,
            });
            for (int i = 0; i < input.OrderCount; i++)
            {
                Order order = input[i];
                order.Flags |= OrderFlags.WithInput;
                order.Sequence = input.Sequence;
                order.Actor = player;
                Submit(order);
            }
        }
    }
}
