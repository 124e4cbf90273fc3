// Definitions, loaded from a world's TOML files and Tiled maps.
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Linq;
using System.Text;

namespace Fray
{
    /// <summary>It never changes, so any number of worlds and threads can share it.</summary>
    public sealed unsafe class Content : IDisposable
    {
        internal readonly ContentHandle Handle;

        static Content() => Native.LoadCore();

        Content(byte[] compiled)
        {
            Handle = new ContentHandle(isCompiled: true);
            FrayException.Check(
                Native.fray_defs_load(compiled, Bytes.Count(compiled), IntPtr.Zero, out var made));
            Handle.Own(made);
        }

        Content([AllowNull] string path, [AllowNull] IDictionary<string, byte[]> files, string[] overrides)
        {
            Handle = new ContentHandle(isCompiled: false);
            Status status;
            using (var pins = new Pins())
            {
                Native.fray_source_defaults_into(out var source, (UIntPtr)sizeof(NativeSource));
                source.Path = pins.Text(path);
                source.Files = pins.Array(files?.Select(file => Pin(pins, file)).ToArray());
                source.FileCount = (UIntPtr)(files?.Count ?? 0);
                source.Overrides = pins.Array(overrides?.Select(pins.Text).ToArray());
                source.OverrideCount = Bytes.Count(overrides);
                status = Native.fray_content_load(ref source, out var made);
                Handle.Own(made);
            }
            FrayException.Check(status == Status.Content ? Status.Ok : status);
            Warnings = ReadDiagnostics();
            if (status == Status.Content)
            {
                Dispose();
                throw new FrayException(status, Warnings);
            }
        }

        /// <summary>
        /// Loads a folder, a TOML file or a map. An override is written "mob.wolf.armor=25".
        /// If there are errors, the exception's message lists each with its file and line.
        /// </summary>
        public static Content Load(string path, params string[] overrides) =>
            new Content(path, null, overrides);

        /// <summary>The same from memory, by paths with '/' between folders.</summary>
        public static Content Load(IDictionary<string, byte[]> files, params string[] overrides) =>
            new Content(null, files, overrides);

        /// <summary>The same from one TOML text.</summary>
        public static Content Parse(string toml, params string[] overrides) => Load(
            new Dictionary<string, byte[]> { ["world.toml"] = Encoding.UTF8.GetBytes(toml) },
            overrides);

        /// <summary>Loads what `fray compile` wrote. This needs only the core library.</summary>
        public static Content LoadCompiled(byte[] compiled) => new Content(compiled);

        /// <summary>The bytes for LoadCompiled, as `fray compile` writes them.</summary>
        public byte[] Compile()
        {
            var buffer = new NativeBuffer();
            return Alive(Bytes.Take(Native.fray_defs_save(Defs, ref buffer), ref buffer));
        }

        /// <summary>Empty if there were none.</summary>
        public string Warnings { get; } = "";

        IntPtr Defs => Handle.Defs;

        /// <summary>Definitions are numbered from 1 up to this.</summary>
        public uint Count(Kind kind) => Alive(Native.fray_defs_count(Defs, kind));

        /// <summary>A definition's number, or 0 if there is none with this id.</summary>
        public uint Find(Kind kind, string id) =>
            Alive(Native.fray_defs_find(Defs, kind, Utf8.Write(id)));

        [return: MaybeNull]
        public string IdOf(Kind kind, uint def) =>
            Alive(Utf8.ReadOrNull(Native.fray_defs_id(Defs, kind, def)));

        [return: MaybeNull]
        public string NameOf(Kind kind, uint def) =>
            Alive(Utf8.ReadOrNull(Native.fray_defs_name(Defs, kind, def)));

        /// <summary>The pool with an id such as "mp" or "rage"; null if there is none.</summary>
        public Pool? FindPool(string id)
        {
            uint resource = Find(Kind.Resource, id);
            int builtIn = Array.IndexOf(new[] { "hp", "mp", "ep" }, id.ToLowerInvariant());
            return resource > 0 ? Pool.Ep + (int)resource : builtIn >= 0 ? (Pool)builtIn : (Pool?)null;
        }

        [return: MaybeNull]
        public string IdOf(Pool pool) => Alive(Utf8.ReadOrNull(Native.fray_defs_pool_id(Defs, (uint)pool)));

        /// <summary>The id of an event's Outcome, such as "dodge"; null for 0.</summary>
        [return: MaybeNull]
        public string OutcomeId(uint outcome) =>
            Alive(Utf8.ReadOrNull(Native.fray_defs_outcome_id(Defs, outcome)));

        /// <summary>
        /// For World.TryRange: the formula at a path such as "effects.0.amount", or 0 if there is none.
        /// </summary>
        public uint FindFormula(Kind kind, uint def, string path) =>
            Alive(Native.fray_defs_find_formula(Defs, kind, def, Utf8.Write(path)));

        /// <summary>A value of a definition's `custom` table: a string, a double or null.</summary>
        [return: MaybeNull]
        public object Custom(Kind kind, uint def, string key)
        {
            NativeCustom* value = Native.fray_defs_custom(Defs, kind, def, Utf8.Write(key));
            return Alive(value == null ? null : Utf8.ReadOrNull(value->Text) ?? (object)value->Number);
        }

        /// <summary>For a game that makes a World for each copy of a zone.</summary>
        public InstanceRules InstanceRulesOf(uint zone)
        {
            NativeZoneDef* def = Native.fray_defs_zone(Defs, zone);
            return Alive(def == null ? new InstanceRules() : new InstanceRules(*def));
        }

        /// <summary>Worlds that use it can go on: it is freed with the last of them.</summary>
        public void Dispose() => Handle.Dispose();

        /// <summary>Stops the collector from freeing the definitions while they are read.</summary>
        T Alive<T>(T result)
        {
            GC.KeepAlive(Handle);
            return result;
        }

        static NativeFile Pin(Pins pins, KeyValuePair<string, byte[]> file) => new NativeFile
        {
            Path = pins.Text(file.Key),
            Data = pins.Array(file.Value),
            Size = Bytes.Count(file.Value),
        };

        string ReadDiagnostics()
        {
            var all = new StringBuilder();
            for (uint index = 0; ; index++)
            {
                IntPtr diagnostic = Native.fray_content_diagnostic(Handle, (UIntPtr)index);
                if (diagnostic == IntPtr.Zero)
                {
                    return all.ToString();
                }
                int length = (int)Native.fray_diagnostic_format(diagnostic, null, UIntPtr.Zero);
                fixed (byte* text = new byte[length + 1])
                {
                    Native.fray_diagnostic_format(diagnostic, text, (UIntPtr)(length + 1));
                    all.Append(Utf8.Read((IntPtr)text));
                }
            }
        }
    }
}
