// The C functions and structs of libfray-client. fray/client.h and fray/message.h are their reference.
using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;

namespace Fray
{
    static unsafe partial class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR && FRAY_LINKS_CLIENT
        const string Client = "__Internal";
#else
        const string Client = "fray-client";
#endif

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern int fray_id_compare([AllowNull] byte[] a, [AllowNull] byte[] b);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern void fray_client_defaults_into(out NativeClientDef def, UIntPtr size);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern Status fray_client_create(ref NativeClientDef def, out IntPtr client);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern void fray_client_destroy(IntPtr client);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern ClientState fray_client_state_of(ClientHandle client);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern Status fray_client_opened(ClientHandle client);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern void fray_client_closed(ClientHandle client);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern Status fray_client_receive(ClientHandle client, byte[] bytes, UIntPtr size);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern Status fray_client_advance(ClientHandle client, double seconds);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern IntPtr fray_client_next_packet(ClientHandle client, out UIntPtr size);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern void fray_join_defaults_into(out NativeJoin def, UIntPtr size);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern Status fray_client_join(ClientHandle client, ref NativeJoin join);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern Status fray_client_leave(ClientHandle client);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern Status fray_client_steer(ClientHandle client, Point direction, byte sprint);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern Status fray_client_order(ClientHandle client, ref Order order);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern Status fray_client_send(
            ClientHandle client, [AllowNull] byte[] name, NativeMessageField* fields, UIntPtr count);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern IntPtr fray_client_received(ClientHandle client);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern IntPtr fray_client_message(ClientHandle client, [AllowNull] byte[] name);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern uint fray_client_find(ClientHandle client, Kind kind, [AllowNull] byte[] id);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern IntPtr fray_client_definition(ClientHandle client, Kind kind, uint def);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern IntPtr fray_client_events(ClientHandle client, out UIntPtr count);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern Status fray_client_get(ClientHandle client, ref NativeClientInfo info);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern UIntPtr fray_client_looks(ClientHandle client, Look* looks, UIntPtr capacity);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern Status fray_client_creature(
            ClientHandle client, Entity entity, ref CreatureState creature);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern UIntPtr fray_client_auras(
            ClientHandle client, Entity entity, AuraState* auras, UIntPtr capacity);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern byte fray_client_is_hostile(ClientHandle client, Entity entity);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern Refusal fray_client_check(ClientHandle client, uint ability, out double wait);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern IntPtr fray_message_describe(
            IntPtr message, UIntPtr position, out MessageValue value);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern UIntPtr fray_message_count(IntPtr message, IntPtr field);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern double fray_message_number(IntPtr message, IntPtr field, UIntPtr index);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern long fray_message_integer(IntPtr message, IntPtr field, UIntPtr index);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern IntPtr fray_message_bytes(
            IntPtr message, IntPtr field, UIntPtr index, out UIntPtr size);
        [DllImport(Client, CallingConvention = Cdecl)]
        public static extern IntPtr fray_message_child(IntPtr message, IntPtr field, UIntPtr index);
    }

    sealed class ClientHandle : Handle
    {
        protected override bool ReleaseHandle()
        {
            Native.fray_client_destroy(handle);
            return true;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    struct NativeClientDef
    {
        public UIntPtr StructSize;
        public byte Predicts, IsLoadTest;
        public NativeAllocator Allocator;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct NativeJoin
    {
        public UIntPtr StructSize;
        public IntPtr Token, Account, Password, Name, ClassId;
        public byte CreatesAccount;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct NativeClientInfo
    {
        public UIntPtr StructSize;
        public Entity Self;
        public ulong Tick;
        public int TickRate, Width, Height;
        public uint CreatureCount, LastInputSent, LastInputUsed;
        public double RoundTrip, IdleTime;
        public IntPtr Tiles, Predictor;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct NativeMessageField
    {
        public IntPtr Name, Text;
        public long Integer;
        public ulong Reserved;
    }

    enum MessageValue
    {
        Integer,
        Number,
        Text,
        Bytes,
        Child,
    }
}
