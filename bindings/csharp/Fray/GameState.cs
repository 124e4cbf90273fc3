// What World says of quests and trades.
using System;

namespace Fray
{
    public enum QuestStatus
    {
        None,
        Active,
        Ready,
        Done,
    }

    /// <summary>What an NPC has for a player.</summary>
    public enum QuestMark
    {
        None,
        Offer,
        Reward,
    }

    public unsafe struct QuestState
    {
        public uint Quest;
        public QuestStatus Status;
        internal fixed int Progress[8];
        internal ulong Reserved;
    }

    public sealed class Objective
    {
        internal Objective(string text, int progress, int count)
        {
            Text = text;
            Progress = progress;
            Count = count;
        }

        public string Text { get; }
        public int Progress { get; }
        public int Count { get; }
    }

    public sealed class QuestLogEntry
    {
        internal QuestLogEntry(string name, string description, Objective[] objectives)
        {
            Name = name;
            Description = description;
            Objectives = objectives;
        }

        public string Name { get; }
        public string Description { get; }
        public Objective[] Objectives { get; }
    }

    /// <summary>The Value of a Trade event. On Done, store both characters together.</summary>
    public enum TradeStep
    {
        Asking,
        Asked,
        Opened,
        Changed,
        Accepted,
        Done,
        Cancelled,
    }

    public struct Offer
    {
        public uint Item;
        public int Count;
    }

    public sealed class Trade
    {
        public Entity Partner { get; internal set; }
        /// <summary>False until the partner answers.</summary>
        public bool IsOpen { get; internal set; }
        /// <summary>Differs after every change.</summary>
        public uint Revision { get; internal set; }
        public Offer[] Offers { get; internal set; } = Array.Empty<Offer>();
        public bool HasAccepted { get; internal set; }
        public Offer[] PartnerOffers { get; internal set; } = Array.Empty<Offer>();
        public bool PartnerHasAccepted { get; internal set; }
    }

    /// <summary>The keys of a zone that are about its copies. Times are in seconds.</summary>
    public struct InstanceRules
    {
        public readonly Instance Instance;
        public readonly int MaxPlayers;
        public readonly double KeepEmpty, Lockout;

        internal InstanceRules(NativeZoneDef def)
        {
            Instance = def.Instance;
            MaxPlayers = def.MaxPlayers;
            KeepEmpty = def.Instance == Instance.None ? 0 : def.KeepEmpty;
            Lockout = def.Lockout;
        }
    }
}
