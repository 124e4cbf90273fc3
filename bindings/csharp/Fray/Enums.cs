// The enumerations of fray/base.h, fray/types.h and fray/creature.h, which explain each value.
using System;

namespace Fray
{
    public enum Status
    {
        Ok = 0,
        Argument = 1,
        Memory = 2,
        Limit = 3,
        NotFound = 4,
        Stale = 5,
        Content = 6,
        Corrupt = 7,
        Version = 8,
        Busy = 9,
        Io = 10,
    }

    public enum Movement
    {
        Free,
        Tile,
        Host,
    }

    public enum Instance
    {
        None,
        Party,
        Overflow,
    }

    public enum Kind
    {
        Ability,
        Aura,
        Archetype,
        Mob,
        Class,
        Item,
        Zone,
        Dialogue,
        World,
        Resource,
        Stat,
        Quest,
    }

    public enum TileType
    {
        Open,
        Wall,
        Low,
    }

    public enum Pool
    {
        Hp,
        Mp,
        Ep,
    }

    public enum DamageType
    {
        Default,
        Physical,
        Magical,
        True,
    }

    public enum Emotion
    {
        Calm,
        Alert,
        Angry,
        Afraid,
        Happy,
        Sad,
        Confused,
    }

    public enum Behavior
    {
        Idle,
        Patrol,
        Chase,
        Flee,
        Interact,
        Return,
        Wander,
        Guard,
        Follow,
        Attack,
        Working,
    }

    public enum CombatState
    {
        Out,
        Engaging,
        In,
        Disengaging,
        Dead,
    }

    public enum Posture
    {
        Standing,
        Resting,
        Sleeping,
        Flying,
        Fighting,
        Unconscious,
    }

    public enum Stance
    {
        Default,
        Passive,
        Defensive,
        Aggressive,
    }

    public enum Role
    {
        None,
        Tank,
        Dps,
        Support,
    }

    [Flags]
    public enum CreatureFlags : uint
    {
        None = 0,
        IsPlayer = 1 << 0,
        IsMoving = 1 << 1,
        IsSprinting = 1 << 2,
        IsFlying = 1 << 3,
        IsStunned = 1 << 4,
        IsRooted = 1 << 5,
        IsLocked = 1 << 6,
        IsEvading = 1 << 7,
        IsAsleep = 1 << 8,
        IsAttacking = 1 << 9,
        IsDefending = 1 << 10,
        HasLoot = 1 << 11,
        HasDialogue = 1 << 12,
        IsHidden = 1 << 13,
        IsFeared = 1 << 14,
        IsProtected = 1 << 15,
    }
}
