// The C functions for resources, formulas, hiding and lasting areas.
using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;

namespace Fray
{
    static unsafe partial class Native
    {
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr fray_defs_pool_id(IntPtr defs, uint pool);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr fray_defs_outcome_id(IntPtr defs, uint outcome);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern uint fray_defs_find_formula(
            IntPtr defs, Kind kind, uint def, [AllowNull] byte[] path);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern byte fray_formula_range(
            WorldHandle world, uint formula, Entity self, Entity target, out double low, out double high);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern UIntPtr fray_creature_pools(
            WorldHandle world, Entity entity, PoolState* pools, UIntPtr capacity);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern double fray_creature_cost(
            WorldHandle world, Entity entity, uint ability, uint pool);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern byte fray_creature_is_hidden_from(
            WorldHandle world, Entity entity, Entity observer);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern UIntPtr fray_world_areas(
            WorldHandle world, LastingArea* areas, UIntPtr capacity);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern byte fray_world_area_covers(WorldHandle world, uint area, Point point);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern int fray_predictor_charges(PredictorHandle predictor, uint ability);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status fray_predictor_pool(
            PredictorHandle predictor, uint pool, ref PoolState state);

        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern UIntPtr fray_client_pools(
            ClientHandle client, Entity entity, PoolState* pools, UIntPtr capacity);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern int fray_client_charges(ClientHandle client, uint ability);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern UIntPtr fray_client_areas(
            ClientHandle client, LastingArea* areas, UIntPtr capacity);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern byte fray_client_formula_range(
            ClientHandle client, uint formula, out double low, out double high);
    }
}
