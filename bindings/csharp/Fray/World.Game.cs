// Levels, quests, shops, trades, and what a zone remembers. Orders change them.
using System;
using System.Diagnostics.CodeAnalysis;

namespace Fray
{
    public sealed unsafe partial class World
    {
        /// <summary>What conditions read as `now`.</summary>
        public double Calendar => Native.fray_world_calendar(handle);

        public long ZoneFlag(string name) => Native.fray_world_flag(handle, Utf8.Write(name));

        /// <summary>By position among the zone's doors, from 0.</summary>
        public bool IsDoorOpen(int door) => Native.fray_world_door_is_open(handle, (UIntPtr)(uint)door) != 0;

        public int Level(Entity entity) => Native.fray_creature_level(handle, entity);

        /// <summary>What a level needs in all, or -1 if the world has no such level.</summary>
        public long ExperienceFor(int level) =>
            Alive(Native.fray_defs_experience_for(Native.fray_world_defs(handle), level));

        /// <summary>Those that it has started or finished.</summary>
        public int Quests(Entity entity, [AllowNull] QuestState[] all)
        {
            fixed (QuestState* buffer = all)
            {
                return (int)Native.fray_creature_quests(handle, entity, buffer, Bytes.Count(all));
            }
        }

        /// <summary>A quest's texts for its log, filled in for this player.</summary>
        public QuestLogEntry Describe(Entity player, QuestState state)
        {
            var def = (NativeQuestDef*)Native.fray_defs_quest(Native.fray_world_defs(handle), state.Quest);
            FrayException.Check(def == null ? Status.NotFound : Status.Ok);
            var objectives = new Objective[(int)def->ObjectiveCount];
            for (int i = 0; i < objectives.Length; i++)
            {
                NativeObjectiveDef given = ((NativeObjectiveDef*)def->Objectives)[i];
                objectives[i] = new Objective(Fill(given.Text, player), state.Progress[i], given.Count);
            }
            string name = Fill(def->Name == IntPtr.Zero ? def->Id : def->Name, player);
            return Alive(new QuestLogEntry(name, Fill(def->Description, player), objectives));
        }

        public QuestMark MarkOf(Entity npc, Entity player) =>
            Native.fray_creature_quest_mark(handle, npc, player);

        /// <summary>What a mob's shop asks for an item, or -1 if it does not sell that.</summary>
        public long Price(uint mob, uint item) =>
            Alive(Native.fray_defs_price(Native.fray_world_defs(handle), mob, item));

        /// <summary>What it pays for one, or 0 if it does not buy that.</summary>
        public long SalePrice(uint mob, uint item) =>
            Alive(Native.fray_defs_sale_price(Native.fray_world_defs(handle), mob, item));

        public int Bank(Entity entity, [AllowNull] ItemState[] items)
        {
            fixed (ItemState* buffer = items)
            {
                return (int)Native.fray_creature_bank(handle, entity, buffer, Bytes.Count(items));
            }
        }

        /// <summary>Null if the player is in no trade, and has asked for none.</summary>
        [return: MaybeNull]
        public Trade TradeOf(Entity player)
        {
            ulong* buffer = stackalloc ulong[NativeTrade.MaxSize / sizeof(ulong)];
            var trade = (NativeTrade*)buffer;
            if (Native.fray_trade_get(handle, player, trade) == 0)
            {
                return null;
            }
            var theirs = (NativeTradeSide*)(&trade->Own.Offers + NativeTradeSide.MaxOffers);
            return new Trade
            {
                Partner = trade->Partner,
                IsOpen = trade->IsOpen != 0,
                Revision = trade->Revision,
                Offers = OffersOf(&trade->Own),
                HasAccepted = trade->Own.HasAccepted != 0,
                PartnerOffers = OffersOf(theirs),
                PartnerHasAccepted = theirs->HasAccepted != 0,
            };
        }

        static Offer[] OffersOf(NativeTradeSide* side)
        {
            var offers = new Offer[(int)side->OfferCount];
            for (int i = 0; i < offers.Length; i++)
            {
                offers[i] = (&side->Offers)[i];
            }
            return offers;
        }

        string Fill(IntPtr text, Entity reader)
        {
            var none = default(Entity);
            UIntPtr length = Native.fray_text_fill(handle, text, reader, none, null, UIntPtr.Zero);
            var bytes = new byte[(int)length + 1];
            fixed (byte* filled = bytes)
            {
                Native.fray_text_fill(handle, text, reader, none, filled, Bytes.Count(bytes));
                return Utf8.Read((IntPtr)filled);
            }
        }
    }
}
