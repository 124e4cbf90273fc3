// Reading a world's creatures.
//
// A method that fills an array writes as many as fit, and returns how many there are in all. It
// allocates nothing, and null asks for the count alone.
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;

namespace Fray
{
    public sealed unsafe partial class World : ICreatureSource
    {
        readonly List<ObservableCreature> observed = new List<ObservableCreature>();

        public IEnumerable<Entity> Entities
        {
            get
            {
                for (var at = Next(default(Entity)); !at.IsNone; at = Next(at))
                {
                    yield return at;
                }
            }
        }

        public bool Exists(Entity entity) => Native.fray_creature_exists(handle, entity) != 0;

        /// <summary>False once it is gone.</summary>
        public bool TryGet(Entity entity, out CreatureState state)
        {
            state = new CreatureState { StructSize = (UIntPtr)sizeof(CreatureState) };
            Status status = Native.fray_creature_get(handle, entity, ref state);
            FrayException.Check(status == Status.Stale ? Status.Ok : status);
            return status == Status.Ok;
        }

        public CreatureState Get(Entity entity)
        {
            FrayException.Check(TryGet(entity, out var state) ? Status.Ok : Status.Stale);
            return state;
        }

        public string NameOf(Entity entity) => Alive(Utf8.Read(Get(entity).Name));

        public string FactionOf(Entity entity) => Alive(Utf8.Read(Get(entity).Faction));

        /// <summary>A stat such as "armor" or "fire_resist", with every modifier.</summary>
        public double Stat(Entity entity, string name)
        {
            ICreatureSource source = this;
            FrayException.Check(source.ReadStat(entity, Utf8.Write(name), out _, out double current));
            return current;
        }

        public long Flag(Entity entity, string name) =>
            Native.fray_creature_flag(handle, entity, Utf8.Write(name));

        public ulong UserData(Entity entity) => Native.fray_creature_user_data(handle, entity);

        /// <summary>Whether the first may harm the second.</summary>
        public bool IsHostile(Entity entity, Entity other) =>
            Native.fray_creature_is_hostile(handle, entity, other) != 0;

        /// <summary>Fills looks[entity.Index] for every creature.</summary>
        public int Looks([AllowNull] Look[] looks)
        {
            fixed (Look* buffer = looks)
            {
                return (int)Native.fray_world_looks(handle, buffer, Bytes.Count(looks));
            }
        }

        public int Near(Point center, double radius, [AllowNull] Entity[] found)
        {
            fixed (Entity* buffer = found)
            {
                UIntPtr capacity = Bytes.Count(found);
                return (int)Native.fray_world_find_near(handle, center, radius, buffer, capacity);
            }
        }

        public int Auras(Entity entity, [AllowNull] AuraState[] auras)
        {
            fixed (AuraState* buffer = auras)
            {
                return (int)Native.fray_creature_auras(handle, entity, buffer, Bytes.Count(auras));
            }
        }

        public int Abilities(Entity entity, [AllowNull] AbilityState[] all)
        {
            fixed (AbilityState* buffer = all)
            {
                return (int)Native.fray_creature_abilities(handle, entity, buffer, Bytes.Count(all));
            }
        }

        /// <summary>Its inventory or, for a dead NPC, its loot.</summary>
        public int Items(Entity entity, [AllowNull] ItemState[] items)
        {
            fixed (ItemState* buffer = items)
            {
                return (int)Native.fray_creature_items(handle, entity, buffer, Bytes.Count(items));
            }
        }

        public int Threats(Entity entity, [AllowNull] Threat[] all)
        {
            fixed (Threat* buffer = all)
            {
                return (int)Native.fray_creature_threats(handle, entity, buffer, Bytes.Count(all));
            }
        }

        public int Pets(Entity entity, [AllowNull] Entity[] pets)
        {
            fixed (Entity* buffer = pets)
            {
                return (int)Native.fray_creature_pets(handle, entity, buffer, Bytes.Count(pets));
            }
        }

        /// <summary>Null if the player is not talking.</summary>
        [return: MaybeNull]
        public Talk TalkOf(Entity player)
        {
            ulong* buffer = stackalloc ulong[NativeTalk.MaxSize / sizeof(ulong)];
            var talk = (NativeTalk*)buffer;
            if (Native.fray_talk_get(handle, player, talk) == 0)
            {
                return null;
            }
            var choices = new string[(int)talk->ChoiceCount];
            for (int i = 0; i < choices.Length; i++)
            {
                choices[i] = Utf8.Read((&talk->Choices)[i]);
            }
            return Alive(new Talk
            {
                Npc = talk->Npc,
                Turn = talk->Turn,
                Node = Utf8.Read(talk->Node),
                Text = Utf8.Read(talk->Text),
                Choices = choices,
            });
        }

        /// <summary>For Spawn.Character, in any zone and any later release.</summary>
        public byte[] SaveCharacter(Entity entity)
        {
            var buffer = new NativeBuffer();
            return Bytes.Take(Native.fray_character_save(handle, entity, ref buffer), ref buffer);
        }

        /// <summary>The id of the zone that a character was saved in.</summary>
        public static string ZoneOf(byte[] character)
        {
            UIntPtr size = Bytes.Count(character);
            fixed (byte* zone = new byte[(int)size + 1])
            {
                FrayException.Check(Native.fray_character_zone(character, size, zone, size + 1));
                return Utf8.Read((IntPtr)zone);
            }
        }

        /// <summary>Bytes of your own that are saved with a character.</summary>
        public void SetBlob(Entity entity, byte[] blob) => FrayException.Check(
            Native.fray_character_set_blob(handle, entity, blob, Bytes.Count(blob)));

        public byte[] Blob(Entity entity) =>
            Alive(Bytes.Copy(Native.fray_character_blob(handle, entity, out var size), (int)size));

        /// <summary>Updated after each step, until it is gone or you dispose of the result.</summary>
        public ObservableCreature Observe(Entity entity)
        {
            var creature = new ObservableCreature(this, entity, Get(entity));
            observed.Add(creature);
            return creature;
        }

        Status ICreatureSource.ReadStat(
            Entity entity, [AllowNull] byte[] key, out double baseValue, out double current) =>
            Native.fray_creature_stat(handle, entity, key, out baseValue, out current);

        Entity Next(Entity previous) => Native.fray_world_next(handle, previous);

        void UpdateObserved()
        {
            observed.RemoveAll(creature => !creature.IsFollowing);
            // By index, since a listener may observe another. It may also dispose of the world.
            for (int i = 0; i < observed.Count && !isDisposed; i++)
            {
                observed[i].Refresh();
            }
        }
    }
}
