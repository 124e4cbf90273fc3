// The C functions. include/fray is their reference.
using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;

namespace Fray
{
    static unsafe partial class Native
    {
        // iOS and WebGL link statically, and every "__Internal" function must then exist at link time.
        // Any other name is looked up only when called, so a library that is not linked does no harm.
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Core = "__Internal";
#else
        const string Core = "fray";
#endif
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR && FRAY_LINKS_CONTENT
        const string Content = "__Internal";
#else
        const string Content = "fray-content";
#endif
        public const CallingConvention Cdecl = CallingConvention.Cdecl;

        public static byte Bool(bool value) => value ? (byte)1 : (byte)0;

        /// <summary>
        /// Fray's other libraries ask the system for libfray.so.0, which matches a libfray.so beside
        /// the assembly only once that has been loaded. Call this from a static constructor: otherwise
        /// Mono may inline the class's members, and look for their library before any code has run.
        /// </summary>
        public static void LoadCore() => fray_version();

        // Loading content
        [DllImport(Content, CallingConvention = Cdecl)]
        public static extern void fray_source_defaults_into(out NativeSource def, UIntPtr size);
        [DllImport(Content, CallingConvention = Cdecl)]
        public static extern Status fray_content_load(ref NativeSource source, out IntPtr content);
        [DllImport(Content, CallingConvention = Cdecl)]
        public static extern void fray_content_destroy(IntPtr content);
        [DllImport(Content, CallingConvention = Cdecl)]
        public static extern IntPtr fray_content_defs(ContentHandle content);
        [DllImport(Content, CallingConvention = Cdecl)]
        public static extern IntPtr fray_content_diagnostic(ContentHandle content, UIntPtr index);
        [DllImport(Content, CallingConvention = Cdecl)]
        public static extern UIntPtr fray_diagnostic_format(
            IntPtr diagnostic, byte* text, UIntPtr capacity);

        // The library
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr fray_status_name(Status status);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr fray_version();
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern uint fray_simulation_version();
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void fray_buffer_free(ref NativeBuffer buffer);

        // Definitions
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status fray_defs_load(
            byte[] bytes, UIntPtr size, IntPtr allocator, out IntPtr defs);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status fray_defs_save(IntPtr defs, ref NativeBuffer buffer);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void fray_defs_destroy(IntPtr defs);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern uint fray_defs_count(IntPtr defs, Kind kind);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern uint fray_defs_find(IntPtr defs, Kind kind, [AllowNull] byte[] id);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr fray_defs_id(IntPtr defs, Kind kind, uint def);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr fray_defs_name(IntPtr defs, Kind kind, uint def);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern NativeCustom* fray_defs_custom(
            IntPtr defs, Kind kind, uint def, [AllowNull] byte[] key);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern NativeZoneDef* fray_defs_zone(IntPtr defs, uint def);

        // Worlds
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void fray_world_defaults_into(out NativeWorldDef def, UIntPtr size);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void fray_spawn_defaults_into(out NativeSpawn def, UIntPtr size);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void fray_host_defaults_into(out NativeHost def, UIntPtr size);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void fray_path_defaults_into(out NativePath def, UIntPtr size);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status fray_world_create(ref NativeWorldDef def, out IntPtr world);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status fray_world_load(
            ref NativeWorldDef def, byte[] bytes, UIntPtr size, out IntPtr world);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void fray_world_destroy(IntPtr world);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status fray_world_save(WorldHandle world, ref NativeBuffer buffer);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status fray_world_reload(WorldHandle world, IntPtr defs);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status fray_world_spawn(
            WorldHandle world, ref NativeSpawn spawn, out Entity entity);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status fray_world_submit(WorldHandle world, ref Order order);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status fray_world_step(WorldHandle world);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern uint fray_world_idle_ticks(WorldHandle world);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern uint fray_world_skip(WorldHandle world, uint ticks);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern NativeEvent* fray_world_events(WorldHandle world, out UIntPtr count);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ulong fray_world_hash(WorldHandle world);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr fray_world_defs(WorldHandle world);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern uint fray_world_zone(WorldHandle world);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern int fray_world_tick_rate(WorldHandle world);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ulong fray_world_tick(WorldHandle world);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern double fray_world_time(WorldHandle world);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern double fray_world_hour(WorldHandle world);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern uint fray_world_population(WorldHandle world);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Entity fray_world_next(WorldHandle world, Entity previous);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern UIntPtr fray_world_looks(
            WorldHandle world, Look* looks, UIntPtr capacity);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern UIntPtr fray_world_find_near(
            WorldHandle world, Point center, double radius, Entity* found, UIntPtr capacity);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern TileType fray_world_tile(WorldHandle world, int x, int y);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr fray_world_tiles(WorldHandle world);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern byte fray_world_has_sight(WorldHandle world, Point from, Point to);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status fray_world_find_path(WorldHandle world, ref NativePath path);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status fray_world_place(
            WorldHandle world, Placement* placements, UIntPtr count);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern UIntPtr fray_world_wishes(WorldHandle world, Wish* wishes, UIntPtr capacity);

        // Creatures
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern byte fray_creature_exists(WorldHandle world, Entity entity);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status fray_creature_get(
            WorldHandle world, Entity entity, ref CreatureState creature);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern UIntPtr fray_creature_auras(
            WorldHandle world, Entity entity, AuraState* auras, UIntPtr capacity);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern UIntPtr fray_creature_threats(
            WorldHandle world, Entity entity, Threat* threats, UIntPtr capacity);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern UIntPtr fray_creature_abilities(
            WorldHandle world, Entity entity, AbilityState* abilities, UIntPtr capacity);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern UIntPtr fray_creature_items(
            WorldHandle world, Entity entity, ItemState* items, UIntPtr capacity);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern UIntPtr fray_creature_pets(
            WorldHandle world, Entity entity, Entity* pets, UIntPtr capacity);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status fray_creature_stat(
            WorldHandle world, Entity entity, [AllowNull] byte[] stat, out double baseValue,
            out double current);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern long fray_creature_flag(
            WorldHandle world, Entity entity, [AllowNull] byte[] name);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern byte fray_creature_is_hostile(
            WorldHandle world, Entity entity, Entity other);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ulong fray_creature_user_data(WorldHandle world, Entity entity);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern byte fray_talk_get(WorldHandle world, Entity entity, NativeTalk* talk);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status fray_character_save(
            WorldHandle world, Entity entity, ref NativeBuffer buffer);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status fray_character_zone(
            byte[] bytes, UIntPtr size, byte* zone, UIntPtr capacity);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status fray_character_set_blob(
            WorldHandle world, Entity entity, byte[] bytes, UIntPtr size);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr fray_character_blob(
            WorldHandle world, Entity entity, out UIntPtr size);

        // Prediction
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern UIntPtr fray_prediction_rules(
            WorldHandle world, byte* buffer, UIntPtr capacity);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern UIntPtr fray_prediction_capture(
            WorldHandle world, Entity entity, byte* buffer, UIntPtr capacity);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void fray_predictor_defaults_into(
            out NativePredictorDef def, UIntPtr size);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status fray_predictor_create(
            ref NativePredictorDef def, out IntPtr predictor);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void fray_predictor_destroy(IntPtr predictor);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status fray_predictor_reconcile(
            PredictorHandle predictor, byte[] capture, UIntPtr size);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status fray_predictor_set_tile(
            PredictorHandle predictor, int x, int y, TileType tile);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status fray_predictor_steer(
            PredictorHandle predictor, Point direction, byte sprint);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status fray_predictor_walk_to(PredictorHandle predictor, Point point);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status fray_predictor_order(
            PredictorHandle predictor, ref Order order);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void fray_predictor_advance(PredictorHandle predictor, double seconds);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern byte fray_predictor_next_input(
            PredictorHandle predictor, ref PredictedInput input);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status fray_predictor_get(
            PredictorHandle predictor, ref Prediction prediction);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Refusal fray_predictor_check(
            PredictorHandle predictor, uint ability, out double wait);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern byte fray_predictor_has_sight(PredictorHandle predictor, Point point);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status fray_interpolator_create(
            ref NativePredictorDef def, out IntPtr interpolator);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void fray_interpolator_destroy(IntPtr interpolator);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void fray_interpolator_begin(
            InterpolatorHandle interpolator, ulong tick);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status fray_interpolator_place(
            InterpolatorHandle interpolator, uint slot, Point position, byte jumps);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void fray_interpolator_advance(
            InterpolatorHandle interpolator, double seconds);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Point fray_interpolator_picture(
            InterpolatorHandle interpolator, uint slot);
    }
}
