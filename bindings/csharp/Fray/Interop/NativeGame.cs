// The C functions and structs for levels, quests, shops, trades and a zone's state.
using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;

namespace Fray
{
    static unsafe partial class Native
    {
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern int fray_creature_level(WorldHandle world, Entity entity);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern long fray_defs_experience_for(IntPtr defs, int level);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern UIntPtr fray_creature_quests(
            WorldHandle world, Entity entity, QuestState* quests, UIntPtr capacity);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern QuestMark fray_creature_quest_mark(WorldHandle world, Entity npc, Entity player);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr fray_defs_quest(IntPtr defs, uint def);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern long fray_defs_price(IntPtr defs, uint mob, uint item);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern long fray_defs_sale_price(IntPtr defs, uint mob, uint item);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern UIntPtr fray_creature_bank(
            WorldHandle world, Entity entity, ItemState* items, UIntPtr capacity);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern byte fray_trade_get(WorldHandle world, Entity player, NativeTrade* trade);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern long fray_world_flag(WorldHandle world, [AllowNull] byte[] name);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern byte fray_world_door_is_open(WorldHandle world, UIntPtr door);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern double fray_world_calendar(WorldHandle world);
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern UIntPtr fray_text_fill(
            WorldHandle world, IntPtr text, Entity reader, Entity other, byte* filled, UIntPtr capacity);
    }

    /// <summary>As far as the first of its offers.</summary>
    [StructLayout(LayoutKind.Sequential)]
    struct NativeTradeSide
    {
        public const int MaxOffers = 16;

        public byte HasAccepted;
        public UIntPtr OfferCount;
        public Offer Offers;
    }

    /// <summary>As far as its own side. The partner's follows that.</summary>
    [StructLayout(LayoutKind.Sequential)]
    struct NativeTrade
    {
        /// <summary>Bytes enough for the whole of it.</summary>
        public const int MaxSize = 512;

        public Entity Partner;
        public byte IsOpen;
        public uint Revision;
        public NativeTradeSide Own;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct NativeObjectiveDef
    {
        public UIntPtr StructSize;
        public IntPtr Kill, Item, Condition;
        public int Count;
        public IntPtr Text;
    }

    /// <summary>As far as its objectives.</summary>
    [StructLayout(LayoutKind.Sequential)]
    struct NativeQuestDef
    {
        public UIntPtr StructSize;
        public IntPtr Id, Name, Description, Objectives;
        public UIntPtr ObjectiveCount;
    }
}
