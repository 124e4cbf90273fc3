// Creating, stepping and saving a world, and submitting orders to it.
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;

namespace Fray
{
    /// <summary>One running zone, for one thread at a time.</summary>
    public sealed unsafe partial class World : IDisposable
    {
        readonly WorldHandle handle = new WorldHandle();
        readonly List<WorldEvent> events = new List<WorldEvent>();
        [MaybeNull] readonly Callbacks callbacks;
        bool isDisposed;

        public World(Content content, [AllowNull] WorldOptions options = null)
            : this(content, options ?? new WorldOptions(), null)
        {
        }

        World(Content content, WorldOptions options, [AllowNull] byte[] saved)
        {
            Content = content ?? throw new ArgumentNullException(nameof(content));
            NativeWorldDef def = Describe(content, options);
            NativeHost host;
            if (options.Host != null)
            {
                callbacks = new Callbacks(this, options.Host);
                host = callbacks.Table(handle.ContextFor(callbacks));
                def.Host = (IntPtr)(&host);
            }
            handle.Hold(content.Handle);
            IntPtr made;
            Status status = saved == null
                ? Native.fray_world_create(ref def, out made)
                : Native.fray_world_load(ref def, saved, Bytes.Count(saved), out made);
            handle.Own(made);
            if (status != Status.Ok)
            {
                handle.ReleaseReferences();
            }
            FrayException.Check(status);
        }

        /// <summary>Continues a world from the bytes that Save returned.</summary>
        public static World Load(Content content, byte[] saved, [AllowNull] Host host = null) =>
            new World(
                content,
                new WorldOptions { Host = host },
                saved ?? throw new ArgumentNullException(nameof(saved)));

        public static string LibraryVersion => Utf8.Read(Native.fray_version());
        public static uint SimulationVersion => Native.fray_simulation_version();

        public Content Content { get; private set; }
        public uint Zone => Native.fray_world_zone(handle);
        public int TickRate => Native.fray_world_tick_rate(handle);
        public ulong Tick => Native.fray_world_tick(handle);
        /// <summary>Seconds since the first tick.</summary>
        public double Time => Native.fray_world_time(handle);
        /// <summary>The game clock, from 0 to under 24.</summary>
        public double Hour => Native.fray_world_hour(handle);
        public int Population => (int)Native.fray_world_population(handle);

        /// <summary>Those of the last step, in the order they happened.</summary>
        public IReadOnlyList<WorldEvent> Events => events;

        /// <summary>Equal for equal states, on any machine. It reads the whole world.</summary>
        public ulong Hash() => Native.fray_world_hash(handle);

        public Entity Add(Spawn spawn)
        {
            using (var pins = new Pins())
            {
                Native.fray_spawn_defaults_into(out var native, (UIntPtr)sizeof(NativeSpawn));
                native.Kind = spawn.Kind;
                native.Def = Require(Native.fray_world_defs(handle), spawn.Kind, spawn.Def);
                native.IsPlayer = Native.Bool(spawn.IsPlayer);
                native.Name = pins.Text(spawn.Name);
                native.At = pins.Value(spawn.At);
                native.Home = pins.Value(spawn.Home);
                native.Owner = spawn.Owner;
                native.Stance = spawn.Stance;
                native.Group = pins.Text(spawn.Group);
                native.Role = spawn.Role;
                native.Character = pins.Array(spawn.Character);
                native.CharacterSize = Bytes.Count(spawn.Character);
                native.UserData = spawn.UserData;
                native.Absence = spawn.Absence;
                native.Height = spawn.Height;
                native.Home3D = pins.Value(spawn.Home3D);
                FrayException.Check(Native.fray_world_spawn(handle, ref native, out var entity));
                return entity;
            }
        }

        /// <summary>Queues an order. The name is a school, flag, stat or door, if it takes one.</summary>
        public void Submit(Order order, [AllowNull] string name = null)
        {
            fixed (byte* text = Utf8.Write(name))
            {
                order.Name = (IntPtr)text;
                FrayException.Check(Native.fray_world_submit(handle, ref order));
            }
        }

        /// <summary>How many of the coming ticks would only let time pass.</summary>
        public uint IdleTicks => Native.fray_world_idle_ticks(handle);

        /// <summary>Passes that many ticks at once, or IdleTicks if fewer, and returns how many.</summary>
        public uint Skip(uint ticks) => Native.fray_world_skip(handle, ticks);

        /// <summary>Runs one tick, fills Events, and updates those who are observed.</summary>
        public void Step()
        {
            Status status = Native.fray_world_step(handle);
            FrayException.Check(status == Status.Busy ? status : Status.Ok);
            var failure = callbacks?.Finish();
            ReadEvents();
            UpdateObserved();
            failure?.Throw();
            FrayException.Check(status);
        }

        public byte[] Save()
        {
            var buffer = new NativeBuffer();
            return Bytes.Take(Native.fray_world_save(handle, ref buffer), ref buffer);
        }

        /// <summary>Swaps the content. Creatures keep their state; definitions' numbers may change.</summary>
        public void Reload(Content content)
        {
            IntPtr defs = content.Handle.Defs;
            FrayException.Check(Native.fray_world_reload(handle, defs));
            handle.Hold(content.Handle);
            Content = content;
            UpdateObserved();
        }

        public void Dispose()
        {
            isDisposed = true;
            handle.Dispose();
        }

        static NativeWorldDef Describe(Content content, WorldOptions options)
        {
            Native.fray_world_defaults_into(out var def, (UIntPtr)sizeof(NativeWorldDef));
            def.Defs = content.Handle.Defs;
            def.Zone = Require(def.Defs, Kind.Zone, options.Zone);
            def.Seed = options.Seed;
            def.TickRate = options.TickRate;
            def.FirstTick = options.FirstTick;
            def.StartHour = options.StartHour ?? def.StartHour;
            def.Capacity = options.Capacity;
            def.KeepAwake = Native.Bool(options.KeepAwake);
            return def;
        }

        static uint Require(IntPtr defs, Kind kind, [AllowNull] string id)
        {
            uint def = Native.fray_defs_find(defs, kind, Utf8.Write(id));
            if (def == 0 && id != null)
            {
                string name = kind.ToString().ToLowerInvariant();
                throw new FrayException(Status.NotFound, $"there is no {name} `{id}`");
            }
            return def;
        }

        void ReadEvents()
        {
            NativeEvent* happened = Native.fray_world_events(handle, out var count);
            events.Clear();
            for (int i = 0; i < (int)count; i++)
            {
                events.Add(new WorldEvent(ref happened[i]));
            }
            GC.KeepAlive(handle);
        }

        /// <summary>Stops the collector from freeing the world while its memory is read.</summary>
        T Alive<T>(T result)
        {
            GC.KeepAlive(handle);
            return result;
        }
    }
}
