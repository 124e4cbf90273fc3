// Client prediction. fray/predict.h explains how a frame goes.
using System;

namespace Fray
{
    /// <summary>The client's own character, in one zone.</summary>
    public sealed unsafe class Predictor : IDisposable
    {
        readonly PredictorHandle handle = new PredictorHandle();

        /// <summary>
        /// Takes Zone.prediction_rules and Zone.tiles, inflated, and the last input that this client
        /// sent. Throws with Status.Version if the server has another simulation version.
        /// </summary>
        public Predictor(byte[] rules, byte[] tiles, uint lastSequence = 0)
        {
            using (var pins = new Pins())
            {
                NativePredictorDef def = Describe(pins, rules);
                def.Tiles = pins.Array(tiles);
                def.TileCount = Bytes.Count(tiles);
                def.LastSequence = lastSequence;
                FrayException.Check(Native.fray_predictor_create(ref def, out var made));
                handle.Own(made);
            }
        }

        /// <summary>Takes each snapshot's `prediction`, in order.</summary>
        public void Reconcile(byte[] capture) => FrayException.Check(
            Native.fray_predictor_reconcile(handle, capture, Bytes.Count(capture)));

        /// <summary>Call it before reconciling with the snapshot that brought the change.</summary>
        public void SetTile(int x, int y, TileType tile) =>
            FrayException.Check(Native.fray_predictor_set_tile(handle, x, y, tile));

        /// <summary>What the player holds down, until the next call.</summary>
        public void Steer(Point direction, bool sprint = false) => FrayException.Check(
            Native.fray_predictor_steer(handle, direction, Native.Bool(sprint)));

        public void WalkTo(Point point) =>
            FrayException.Check(Native.fray_predictor_walk_to(handle, point));

        /// <summary>Puts an order on a coming input. False while too many are waiting.</summary>
        public bool TryOrder(Order order)
        {
            Status status = Native.fray_predictor_order(handle, ref order);
            FrayException.Check(status == Status.Limit ? Status.Ok : status);
            return status == Status.Ok;
        }

        /// <summary>Lets real time pass: the picture moves, and inputs fall due.</summary>
        public void Advance(double seconds) => Native.fray_predictor_advance(handle, seconds);

        /// <summary>The next input that is due, to be sent to the server.</summary>
        public bool TryNextInput(out PredictedInput input)
        {
            input = default(PredictedInput);
            return Native.fray_predictor_next_input(handle, ref input) != 0;
        }

        /// <summary>False before the first capture.</summary>
        public bool TryGet(out Prediction prediction)
        {
            prediction = new Prediction { StructSize = (UIntPtr)sizeof(Prediction) };
            Status status = Native.fray_predictor_get(handle, ref prediction);
            FrayException.Check(status == Status.NotFound ? Status.Ok : status);
            return status == Status.Ok;
        }

        /// <summary>Whether an ability could be used now, and the seconds of cooldown left.</summary>
        public Refusal Check(uint ability, out double wait) =>
            Native.fray_predictor_check(handle, ability, out wait);

        /// <summary>Uses that are ready; negative for an ability that is left to the server.</summary>
        public int Charges(uint ability) => Native.fray_predictor_charges(handle, ability);

        /// <summary>False for HP, for a resource that it lacks, and before the first capture.</summary>
        public bool TryGet(Pool pool, out PoolState state)
        {
            state = default(PoolState);
            return Native.fray_predictor_pool(handle, (uint)pool, ref state) == Status.Ok;
        }

        public bool HasSight(Point point) => Native.fray_predictor_has_sight(handle, point) != 0;

        public void Dispose() => handle.Dispose();

        internal static NativePredictorDef Describe(Pins pins, byte[] rules)
        {
            Native.fray_predictor_defaults_into(out var def, (UIntPtr)sizeof(NativePredictorDef));
            def.Rules = pins.Array(rules);
            def.RulesSize = Bytes.Count(rules);
            return def;
        }
    }

    /// <summary>One tick's steering, with the orders that ride on it.</summary>
    public unsafe struct PredictedInput
    {
        public uint Sequence;
        internal byte sprint;
        public Point Direction;
        internal UIntPtr orderCount;
        internal Order Orders0, Orders1, Orders2, Orders3;
        internal fixed ulong Reserved[2];

        public bool Sprint => sprint != 0;
        public int OrderCount => (int)orderCount;

        public Order this[int index]
        {
            get
            {
                if (index < 0 || index >= OrderCount)
                {
                    throw new ArgumentOutOfRangeException(nameof(index));
                }
                fixed (Order* orders = &Orders0)
                {
                    return orders[index];
                }
            }
        }
    }

    public struct Prediction
    {
        internal UIntPtr StructSize;
        /// <summary>After the last input.</summary>
        public Point Position;
        /// <summary>Where to draw it now.</summary>
        public Point Picture;
        public Point Facing;
        public double Mp, Ep;
        internal byte isSprinting, isWalking, isLed;
        public uint Casting;
        public double CastDuration, CastRemaining;
        public uint UnansweredInputs, QueuedInputs;
        public double InputLag;
        public uint CorrectionCount;
        public double LastCorrection, LargestCorrection;
        internal byte awaitsServer;

        public bool IsSprinting => isSprinting != 0;
        public bool IsWalking => isWalking != 0;
        /// <summary>The server is moving it, as in a chase.</summary>
        public bool IsLed => isLed != 0;
        /// <summary>An unanswered input does what cannot be foreseen, such as a roll.</summary>
        public bool AwaitsServer => awaitsServer != 0;
    }

    /// <summary>Everyone else, shown smoothly between snapshots.</summary>
    public sealed class Interpolator : IDisposable
    {
        readonly InterpolatorHandle handle = new InterpolatorHandle();

        public Interpolator(byte[] rules)
        {
            using (var pins = new Pins())
            {
                NativePredictorDef def = Predictor.Describe(pins, rules);
                FrayException.Check(Native.fray_interpolator_create(ref def, out var made));
                handle.Own(made);
            }
        }

        /// <summary>A snapshot has arrived. Then place those who entered or moved in it.</summary>
        public void Begin(ulong tick) => Native.fray_interpolator_begin(handle, tick);

        /// <summary>One that has just entered or teleported jumps, and is there at once.</summary>
        public void Place(uint slot, Point position, bool jumps = false) => FrayException.Check(
            Native.fray_interpolator_place(handle, slot, position, Native.Bool(jumps)));

        public void Advance(double seconds) => Native.fray_interpolator_advance(handle, seconds);

        /// <summary>Where to draw it now.</summary>
        public Point Picture(uint slot) => Native.fray_interpolator_picture(handle, slot);

        public void Dispose() => handle.Dispose();
    }
}
