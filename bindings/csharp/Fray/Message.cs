// A message of the protocol, read by the names of its fields. The files in proto/ describe them.
using System;
using System.Collections.Generic;

namespace Fray
{
    /// <summary>
    /// A copy, which may be kept. What was not sent reads as zero or empty. A name that the message's
    /// type lacks throws, and so does asking for a text as a number.
    /// </summary>
    public sealed class Message
    {
        /// <summary>One that was not sent. Every name reads as zero or empty.</summary>
        public static readonly Message None = new Message();

        readonly Dictionary<string, object[]> fields = new Dictionary<string, object[]>();

        Message()
        {
        }

        public bool IsNone => this == None;

        public int Count(string field) => Values(field).Length;

        /// <summary>Any number, enumeration or bool.</summary>
        public double Number(string field, int index = 0)
        {
            object value = At<object>(field, index, 0.0);
            return value is long whole ? whole : (double)value;
        }

        public long Integer(string field, int index = 0) => At(field, index, 0L);
        public bool Bool(string field, int index = 0) => Integer(field, index) != 0;
        public Entity Entity(string field, int index = 0) =>
            new Entity(unchecked((ulong)Integer(field, index)));
        public string Text(string field, int index = 0) => At(field, index, "");
        public byte[] Bytes(string field, int index = 0) => At(field, index, Array.Empty<byte>());
        public Message Child(string field, int index = 0) => At(field, index, None);
        public Message[] Children(string field) => Array.ConvertAll(Values(field), child => (Message)child);

        internal static Message Copy(IntPtr native)
        {
            if (native == IntPtr.Zero)
            {
                return None;
            }
            var copy = new Message();
            for (int position = 0; ; position++)
            {
                IntPtr name = Native.fray_message_describe(native, (UIntPtr)position, out var kind);
                if (name == IntPtr.Zero)
                {
                    return copy;
                }
                var values = new object[(int)Native.fray_message_count(native, name)];
                for (int i = 0; i < values.Length; i++)
                {
                    values[i] = CopyValue(native, name, (UIntPtr)i, kind);
                }
                copy.fields[Utf8.Read(name)] = values;
            }
        }

        static object CopyValue(IntPtr native, IntPtr name, UIntPtr index, MessageValue kind)
        {
            switch (kind)
            {
                case MessageValue.Integer:
                    return Native.fray_message_integer(native, name, index);
                case MessageValue.Number:
                    return Native.fray_message_number(native, name, index);
                case MessageValue.Child:
                    return Copy(Native.fray_message_child(native, name, index));
                default:
                    IntPtr data = Native.fray_message_bytes(native, name, index, out var size);
                    bool isText = kind == MessageValue.Text;
                    return isText ? Utf8.Read(data) : (object)Fray.Bytes.Copy(data, (int)size);
            }
        }

        object[] Values(string field) =>
            fields.TryGetValue(field, out var values) ? values
            : IsNone ? Array.Empty<object>()
            : throw new ArgumentException($"This message has no field \"{field}\".", nameof(field));

        T At<T>(string field, int index, T otherwise)
        {
            object[] values = Values(field);
            return index >= 0 && index < values.Length ? (T)values[index] : otherwise;
        }
    }
}
