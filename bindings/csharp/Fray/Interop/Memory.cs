// Moving text and bytes between the two heaps.
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;
using System.Text;

namespace Fray
{
    static unsafe class Utf8
    {
        [return: MaybeNull]
        public static string ReadOrNull(IntPtr text) => text == IntPtr.Zero ? null : Read(text);

        /// <summary>A null pointer reads as the empty string.</summary>
        public static string Read(IntPtr text)
        {
            if (text == IntPtr.Zero)
            {
                return "";
            }
            int length = 0;
            while (((byte*)text)[length] != 0)
            {
                length++;
            }
            return Encoding.UTF8.GetString((byte*)text, length);
        }

        /// <summary>With its terminator; null for null.</summary>
        [return: MaybeNull]
        public static byte[] Write([AllowNull] string text)
        {
            if (text != null && text.IndexOf('\0') >= 0)
            {
                throw new ArgumentException("A text cannot hold a null character.");
            }
            return text == null ? null : Encoding.UTF8.GetBytes(text + "\0");
        }
    }

    /// <summary>Keeps arrays where they are for a call, so that a struct can point to them.</summary>
    sealed class Pins : IDisposable
    {
        readonly List<GCHandle> handles = new List<GCHandle>();

        public IntPtr Array<T>([AllowNull] T[] items) where T : struct
        {
            if (items == null)
            {
                return IntPtr.Zero;
            }
            var handle = GCHandle.Alloc(items, GCHandleType.Pinned);
            handles.Add(handle);
            return handle.AddrOfPinnedObject();
        }

        public IntPtr Value<T>(T? value) where T : struct =>
            value.HasValue ? Array(new[] { value.Value }) : IntPtr.Zero;

        public IntPtr Text([AllowNull] string text) => Array(Utf8.Write(text));

        public void Dispose()
        {
            foreach (var handle in handles)
            {
                handle.Free();
            }
            handles.Clear();
        }
    }

    static class Bytes
    {
        public static byte[] Copy(IntPtr data, int size)
        {
            var bytes = new byte[size];
            if (size > 0)
            {
                Marshal.Copy(data, bytes, 0, size);
            }
            return bytes;
        }

        /// <summary>Copies out what a call saved into a buffer, and frees the buffer.</summary>
        public static byte[] Take(Status status, ref NativeBuffer buffer)
        {
            try
            {
                FrayException.Check(status);
                return Copy(buffer.Data, (int)buffer.Size);
            }
            finally
            {
                Native.fray_buffer_free(ref buffer);
            }
        }

        public static UIntPtr Count([AllowNull] Array items) => (UIntPtr)(items?.Length ?? 0);
    }
}
