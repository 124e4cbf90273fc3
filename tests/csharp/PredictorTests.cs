using System.Collections.Generic;
using Fray;

static class PredictorTests
{
    const int DelayTicks = 3;

    /// <summary>Plays both ends of a connection on which captures come late.</summary>
    static void Play(Yard yard, Predictor predictor, Queue<byte[]> captures, int ticks)
    {
        for (int tick = 0; tick < ticks; tick++)
        {
            predictor.Advance(1.0 / yard.World.TickRate);
            while (predictor.TryNextInput(out PredictedInput input))
            {
                yard.World.Submit(yard.Hero, input);
            }
            yard.World.Step();
            captures.Enqueue(yard.World.Capture(yard.Hero));
            if (captures.Count > DelayTicks)
            {
                predictor.Reconcile(captures.Dequeue());
            }
        }
    }

    public static void ItMovesAndCastsAheadOfTheServerAndIsNeverCorrected()
    {
        using (var yard = new Yard())
        using (var predictor = new Predictor(yard.World.PredictionRules(), yard.World.Tiles()))
        {
            var captures = new Queue<byte[]>();
            Expect.True(!predictor.TryGet(out Prediction seen));
            Play(yard, predictor, captures, 10);

            predictor.Steer(new Point(1, 0), sprint: true);
            Expect.True(predictor.TryOrder(Order.Cast(default(Entity), yard.Ability("ward"))));
            Play(yard, predictor, captures, 2);
            Expect.True(predictor.TryGet(out seen) && seen.IsSprinting && seen.Position.X > 2);
            Expect.True(seen.UnansweredInputs >= 2);
            Expect.Equal(predictor.Check(yard.Ability("ward"), out double wait), Refusal.Cooldown);
            Expect.True(wait > 7);

            predictor.Steer(default(Point));
            predictor.WalkTo(new Point(8.5, 1.5));
            Play(yard, predictor, captures, 40);
            predictor.TryGet(out seen);
            CreatureState truth = yard.World.Get(yard.Hero);
            Expect.True(truth.Position.X > 8 && !predictor.HasSight(new Point(4.5, 1.5)));
            Expect.Equal(seen.Position, truth.Position);
            Expect.Equal(seen.Mp, truth.MpMax - 20);
            Expect.Equal(seen.CorrectionCount, 0u);
        }
    }

    public static void DamagedBytesAreRefused()
    {
        using (var yard = new Yard())
        using (var predictor = new Predictor(yard.World.PredictionRules(), yard.World.Tiles()))
        {
            Expect.Fails(Status.Corrupt, () => predictor.Reconcile(new byte[] { 0xFF }));
            Expect.Fails(Status.Version, () => new Predictor(new byte[] { 100 }, new byte[1]));
        }
    }

    public static void OthersAreShownBetweenSnapshots()
    {
        using (var yard = new Yard())
        using (var others = new Interpolator(yard.World.PredictionRules()))
        {
            var pictures = new HashSet<Point>();
            for (uint tick = 1; tick <= 20; tick++)
            {
                others.Begin(tick);
                others.Place(7, new Point(tick * 0.4, 2), jumps: tick == 1);
                for (int frame = 0; frame < 4; frame++)
                {
                    others.Advance(0.025);
                    pictures.Add(others.Picture(7));
                }
            }
            Expect.True(pictures.Count > 60 && others.Picture(7).X > 7 && others.Picture(7).Y == 2);
        }
    }
}
