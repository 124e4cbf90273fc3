// The native side of a Host. IL2CPP can call back only into static methods that are marked, and no
// exception may cross native code.
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Fray
{
    /// <summary>IL2CPP recognises this attribute by name, so no Unity assembly is needed.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type)
        {
        }
    }

    sealed unsafe class Callbacks
    {
        [UnmanagedFunctionPointer(Native.Cdecl)]
        delegate void Command(IntPtr context, IntPtr world, IntPtr subject);

        [UnmanagedFunctionPointer(Native.Cdecl)]
        delegate byte Predicate(IntPtr context, IntPtr world, IntPtr subject);

        // Held here so that the collector never frees them.
        static readonly Command resolveAttack = ResolveAttack;
        static readonly Command resolveDrops = ResolveDrops;
        static readonly Predicate allowAction = AllowAction;
        static readonly Command runAction = RunAction;
        static readonly Predicate canSee = CanSee;
        static readonly Predicate canReach = CanReach;
        static readonly Command pickTarget = PickTarget;
        static readonly Command pickAbility = PickAbility;

        readonly World world;
        readonly Host host;
        // The engine copies a sound or a graphic only after the callback has returned.
        readonly Pins texts = new Pins();
        readonly Pick pick = new Pick();
        [AllowNull, MaybeNull] ExceptionDispatchInfo failure;

        public Callbacks(World world, Host host)
        {
            this.world = world;
            this.host = host;
        }

        public NativeHost Table(IntPtr context)
        {
            Native.fray_host_defaults_into(out var table, (UIntPtr)sizeof(NativeHost));
            table.Context = context;
            table.ResolveAttack = Pointer(resolveAttack, host.ResolveAttack);
            table.ResolveDrops = Pointer(resolveDrops, host.ResolveDrops);
            table.AllowAction = Pointer(allowAction, host.AllowAction);
            table.RunAction = Pointer(runAction, host.RunAction);
            table.CanSee = Pointer(canSee, host.CanSee);
            table.CanReach = Pointer(canReach, host.CanReach);
            table.PickTarget = Pointer(pickTarget, host.PickTarget);
            table.PickAbility = Pointer(pickAbility, host.PickAbility);
            return table;
        }

        /// <summary>Ends a step. Gives the first exception of its callbacks, or null.</summary>
        [return: MaybeNull]
        public ExceptionDispatchInfo Finish()
        {
            texts.Dispose();
            var first = failure;
            failure = null;
            return first;
        }

        static IntPtr Pointer<T>(T entry, [AllowNull] Delegate wanted) where T : class =>
            wanted == null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(entry);

        static byte Guard(IntPtr context, IntPtr subject, Func<Callbacks, IntPtr, bool> call)
        {
            if (!(GCHandle.FromIntPtr(context).Target is Callbacks self))
            {
                return 0;
            }
            try
            {
                return Native.Bool(call(self, subject));
            }
            catch (Exception error)
            {
                self.failure = self.failure ?? ExceptionDispatchInfo.Capture(error);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(Command))]
        static void ResolveAttack(IntPtr context, IntPtr world, IntPtr attack) =>
            Guard(context, attack, (self, it) => self.Resolve((NativeAttack*)it));

        [MonoPInvokeCallback(typeof(Command))]
        static void ResolveDrops(IntPtr context, IntPtr world, IntPtr drops) =>
            Guard(context, drops, (self, it) => self.Resolve((NativeDrops*)it));

        [MonoPInvokeCallback(typeof(Predicate))]
        static byte AllowAction(IntPtr context, IntPtr world, IntPtr action) =>
            Guard(context, action, (self, it) => self.Allow(Read(it)));

        [MonoPInvokeCallback(typeof(Command))]
        static void RunAction(IntPtr context, IntPtr world, IntPtr action) =>
            Guard(context, action, (self, it) => self.Run(Read(it)));

        [MonoPInvokeCallback(typeof(Predicate))]
        static byte CanSee(IntPtr context, IntPtr world, IntPtr query) =>
            Guard(context, query, (self, it) => self.Ask(self.host.CanSee, it));

        [MonoPInvokeCallback(typeof(Predicate))]
        static byte CanReach(IntPtr context, IntPtr world, IntPtr query) =>
            Guard(context, query, (self, it) => self.Ask(self.host.CanReach, it));

        [MonoPInvokeCallback(typeof(Command))]
        static void PickTarget(IntPtr context, IntPtr world, IntPtr pick) =>
            Guard(context, pick, (self, it) => self.Choose(self.host.PickTarget, (NativePick*)it));

        [MonoPInvokeCallback(typeof(Command))]
        static void PickAbility(IntPtr context, IntPtr world, IntPtr pick) =>
            Guard(context, pick, (self, it) => self.Choose(self.host.PickAbility, (NativePick*)it));

        bool Choose([AllowNull] Action<World, Pick> callback, NativePick* native)
        {
            pick.Npc = native->Npc;
            pick.Chosen = native->Chosen;
            pick.options.Clear();
            for (int i = 0; i < (int)native->OptionCount; i++)
            {
                pick.options.Add(((Option*)native->Options)[i]);
            }
            callback?.Invoke(world, pick);
            native->Chosen = pick.Chosen;
            return true;
        }

        bool Ask([AllowNull] Func<World, LevelQuery, bool> callback, IntPtr query) =>
            callback?.Invoke(world, *(LevelQuery*)query) ?? true;

        bool Resolve(NativeAttack* native)
        {
            var attack = new Attack
            {
                Source = native->Source,
                Target = native->Target,
                Ability = native->Ability,
                Amount = native->Amount,
                DamageType = native->DamageType,
                Hits = native->Hits != 0,
                IsCritical = native->IsCritical != 0,
            };
            host.ResolveAttack?.Invoke(world, ref attack);
            IntPtr sound = attack.Sound == null ? native->Sound : texts.Text(attack.Sound);
            native->Graphic = attack.Graphic == null ? native->Graphic : texts.Text(attack.Graphic);
            native->Sound = sound;
            native->Amount = attack.Amount;
            native->DamageType = attack.DamageType;
            native->Hits = Native.Bool(attack.Hits);
            native->IsCritical = Native.Bool(attack.IsCritical);
            return true;
        }

        bool Resolve(NativeDrops* native)
        {
            var drops = new Drops { Victim = native->Victim, Credited = native->Credited };
            List<Drop> items = drops.Items;
            for (int i = 0; i < (int)native->Count; i++)
            {
                items.Add((&native->Drops)[i]);
            }
            host.ResolveDrops?.Invoke(world, drops);
            if (items.Count > NativeDrops.MaxDrops)
            {
                throw new FrayException(Status.Limit, $"over {NativeDrops.MaxDrops} drops");
            }
            for (int i = 0; i < items.Count; i++)
            {
                (&native->Drops)[i] = items[i];
            }
            native->Count = (UIntPtr)items.Count;
            return true;
        }

        bool Allow(HostAction action) => host.AllowAction?.Invoke(world, action) ?? false;

        bool Run(HostAction action)
        {
            host.RunAction?.Invoke(world, action);
            return true;
        }

        static HostAction Read(IntPtr action)
        {
            var native = (NativeAction*)action;
            var arguments = new object[(int)native->ArgumentCount];
            for (int i = 0; i < arguments.Length; i++)
            {
                NativeArgument argument = (&native->Arguments)[i];
                arguments[i] = Utf8.ReadOrNull(argument.Text) ?? (object)argument.Number;
            }
            return new HostAction
            {
                Name = Utf8.Read(native->Name),
                Subject = native->Subject,
                Speaker = native->Speaker,
                Arguments = arguments,
            };
        }
    }
}
