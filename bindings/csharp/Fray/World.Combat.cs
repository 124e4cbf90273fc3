// Reading resources, formulas, hiding and lasting areas. Arrays are filled as in World.Creatures.cs.
using System.Diagnostics.CodeAnalysis;

namespace Fray
{
    public sealed unsafe partial class World
    {
        /// <summary>HP, MP and EP, and then the world's own resources that it has.</summary>
        public int Pools(Entity entity, [AllowNull] PoolState[] pools)
        {
            fixed (PoolState* buffer = pools)
            {
                return (int)Native.fray_creature_pools(handle, entity, buffer, Bytes.Count(pools));
            }
        }

        /// <summary>What an ability would take from a pool now.</summary>
        public double Cost(Entity entity, uint ability, Pool pool) =>
            Native.fray_creature_cost(handle, entity, ability, (uint)pool);

        /// <summary>
        /// What a formula from Content.FindFormula comes to, with every roll at its lowest and at its
        /// highest. False if it needs what is not there, such as a target.
        /// </summary>
        public bool TryRange(uint formula, Entity self, Entity target, out double low, out double high) =>
            Native.fray_formula_range(handle, formula, self, target, out low, out high) != 0;

        /// <summary>If so, do not send it to the observer's client.</summary>
        public bool IsHiddenFrom(Entity entity, Entity observer) =>
            Native.fray_creature_is_hidden_from(handle, entity, observer) != 0;

        /// <summary>Oldest first.</summary>
        public int Areas([AllowNull] LastingArea[] areas)
        {
            fixed (LastingArea* buffer = areas)
            {
                return (int)Native.fray_world_areas(handle, buffer, Bytes.Count(areas));
            }
        }

        public bool Covers(LastingArea area, Point point) =>
            Native.fray_world_area_covers(handle, area.Id, point) != 0;
    }
}
