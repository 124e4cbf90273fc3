// Orders. fray/orders.h says which members each type reads.
using System;

namespace Fray
{
    /// <summary>Something to be done in the next step.</summary>
    public unsafe struct Order
    {
        public OrderType Type;
        /// <summary>The caller's own; a refusal echoes it.</summary>
        public uint Id;
        public OrderFlags Flags;
        public uint Sequence;
        public Entity Actor;
        public Entity Target;
        public Point Point;
        public double Amount;
        public long Value;
        public uint Def;
        /// <summary>Of the point. Only a host zone reads it.</summary>
        public float Height;
        internal IntPtr Name;
        /// <summary>For Place. Zero faces the way that it moved.</summary>
        public float FacingX, FacingY;
        internal fixed ulong Reserved[1];

        public static Order Attack(Entity actor, Entity target) =>
            new Order { Type = OrderType.Attack, Actor = actor, Target = target };

        public static Order WalkTo(Entity actor, Point point) =>
            new Order { Type = OrderType.WalkTo, Actor = actor, Point = point };

        public static Order Cast(Entity actor, uint ability, Entity target = default(Entity)) =>
            new Order { Type = OrderType.Cast, Actor = actor, Def = ability, Target = target };

        public static Order Cast(Entity actor, uint ability, Point point) => new Order
        {
            Type = OrderType.Cast,
            Flags = OrderFlags.AtPoint,
            Actor = actor,
            Def = ability,
            Point = point,
        };

        public static Order Face(Entity actor, Entity target) =>
            new Order { Type = OrderType.Face, Actor = actor, Target = target };

        public static Order Face(Entity actor, Point point) =>
            new Order { Type = OrderType.Face, Flags = OrderFlags.AtPoint, Actor = actor, Point = point };

        public static Order Buy(Entity actor, Entity merchant, uint item, int count = 1) =>
            new Order { Type = OrderType.Buy, Actor = actor, Target = merchant, Def = item, Value = count };

        public static Order Sell(Entity actor, Entity merchant, uint item, int count = 1) =>
            new Order { Type = OrderType.Sell, Actor = actor, Target = merchant, Def = item, Value = count };

        /// <summary>Sets how many of an item are on offer in a trade.</summary>
        public static Order Offer(Entity actor, uint item, int count) =>
            new Order { Type = OrderType.Offer, Actor = actor, Def = item, Value = count };

        /// <summary>It is refused if the trade has changed since it was read.</summary>
        public static Order Accept(Entity actor, Trade trade) =>
            new Order { Type = OrderType.AcceptTrade, Actor = actor, Value = trade.Revision };

        /// <summary>Picks one of the talk's choices, counted from 1, or leaves with 0.</summary>
        public static Order Reply(Entity actor, Talk talk, int choice) => new Order
        {
            Type = OrderType.Reply,
            Actor = actor,
            Value = choice,
            Amount = talk.Turn,
        };
    }

    /// <summary>Those from Despawn on are the host's: never pass one on from a client.</summary>
    public enum OrderType
    {
        Input = 1,
        Move = 2,
        WalkTo = 3,
        Stop = 4,
        Attack = 5,
        Cast = 6,
        Release = 7,
        Finish = 8,
        Loot = 9,
        Use = 10,
        Equip = 11,
        Unequip = 12,
        Posture = 13,
        Talk = 14,
        Reply = 15,
        PetAttack = 16,
        PetFollow = 17,
        PetStay = 18,
        PetStance = 19,
        Face = 20,
        Buy = 21,
        Sell = 22,
        Deposit = 23,
        Withdraw = 24,
        Trade = 25,
        Offer = 26,
        AcceptTrade = 27,
        CancelTrade = 28,
        OpenDoor = 29,
        CloseDoor = 30,
        Despawn = 100,
        Damage = 101,
        Heal = 102,
        ApplyAura = 103,
        RemoveAura = 104,
        Teleport = 105,
        LockMovement = 106,
        SetTile = 107,
        Give = 108,
        Take = 109,
        SetFlag = 110,
        AddStat = 111,
        Learn = 112,
        Forget = 113,
        SetEmotion = 114,
        SetParty = 115,
        Flee = 116,
        Place = 117,
        SetZoneFlag = 118,
        SetCalendar = 119,
        SetHour = 120,
        ReplaceTravellers = 121,
        DespawnSurplus = 122,
    }

    [Flags]
    public enum OrderFlags : uint
    {
        None = 0,
        Sprint = 1 << 0,
        AtPoint = 1 << 1,
        Append = 1 << 2,
        NoRun = 1 << 3,
        WithInput = 1 << 4,
        Transfer = 1 << 5,
        Pushed = 1 << 6,
    }

    /// <summary>Why the rules turned an order down.</summary>
    public enum Refusal
    {
        None,
        Range,
        Sight,
        Cost,
        Cooldown,
        State,
        StaleTarget,
        InvalidTarget,
        StaleActor,
        Unknown,
        Condition,
        NoItem,
        NotYours,
        Unreachable,
        StaleChoice,
        Limit,
    }
}
