// How a Client's messages travel.
using System;
using System.Collections.Concurrent;
using System.Diagnostics.CodeAnalysis;
using System.IO;
using System.Net.WebSockets;
using System.Threading;
using System.Threading.Tasks;

namespace Fray
{
    /// <summary>
    /// One WebSocket, which a Client polls. Write your own where .NET's is missing, as in WebGL.
    /// </summary>
    public interface IConnection : IDisposable
    {
        /// <summary>True from when it opens, also once it has closed again.</summary>
        bool HasOpened { get; }
        /// <summary>Why it closed or could not open; null until then.</summary>
        [MaybeNull] string CloseReason { get; }

        void Send(byte[] message);
        /// <summary>The next whole message that has arrived, or null.</summary>
        [return: MaybeNull] byte[] Receive();
    }

    /// <summary>Sends and receives on the thread pool, so that a frame never waits for the network.</summary>
    public sealed class WebSocketConnection : IConnection
    {
        const int MaxMessageSize = 64 << 20; // FRAY_CLIENT_MAX_MESSAGE_SIZE
        const int MaxWaitingMessages = 1024; // beyond these, the server merges a paused game's snapshots

        readonly ConcurrentQueue<byte[]> received = new ConcurrentQueue<byte[]>();
        readonly ConcurrentQueue<byte[]> unsent = new ConcurrentQueue<byte[]>();
        readonly SemaphoreSlim receivedRoom = new SemaphoreSlim(MaxWaitingMessages);
        readonly SemaphoreSlim unsentCount = new SemaphoreSlim(0);
        readonly CancellationTokenSource closing = new CancellationTokenSource();
        volatile bool hasOpened;
        [AllowNull, MaybeNull] volatile string closeReason;

        /// <summary>Takes the address of the game, such as ws://localhost:8080/ws.</summary>
        public WebSocketConnection(Uri address)
        {
            Task.Run(() => Run(address));
        }

        public bool HasOpened => hasOpened;
        [MaybeNull] public string CloseReason => closeReason;

        public void Send(byte[] message)
        {
            unsent.Enqueue(message);
            unsentCount.Release();
        }

        [return: MaybeNull]
        public byte[] Receive()
        {
            if (!received.TryDequeue(out var message))
            {
                return null;
            }
            receivedRoom.Release();
            return message;
        }

        public void Dispose() => closing.Cancel();

        async Task Run(Uri address)
        {
            try
            {
                using (var socket = new ClientWebSocket())
                {
                    await socket.ConnectAsync(address, closing.Token);
                    hasOpened = true;
                    // If sending fails, receiving ends too, after any reason that the server gave.
                    _ = SendAll(socket).ContinueWith(sending => sending.Exception);
                    await ReceiveAll(socket);
                }
                closeReason = "The server closed the connection.";
            }
            catch (Exception error) // which types come out of a socket differs between runtimes
            {
                closeReason = error.GetBaseException().Message;
            }
            closing.Cancel();
        }

        ArraySegment<byte> NextUnsent() =>
            new ArraySegment<byte>(unsent.TryDequeue(out var message) ? message : Array.Empty<byte>());

        async Task SendAll(WebSocket socket)
        {
            while (true)
            {
                await unsentCount.WaitAsync(closing.Token);
                await socket.SendAsync(NextUnsent(), WebSocketMessageType.Binary, true, closing.Token);
            }
        }

        async Task ReceiveAll(WebSocket socket)
        {
            var piece = new byte[16 << 10];
            var message = new MemoryStream();
            while (true)
            {
                var result = await socket.ReceiveAsync(new ArraySegment<byte>(piece), closing.Token);
                if (result.MessageType == WebSocketMessageType.Close)
                {
                    return;
                }
                message.Write(piece, 0, result.Count);
                if (message.Length > MaxMessageSize)
                {
                    throw new InvalidDataException("The server sent a message of over 64 MiB.");
                }
                if (result.EndOfMessage)
                {
                    await receivedRoom.WaitAsync(closing.Token);
                    received.Enqueue(message.ToArray());
                    message.SetLength(0);
                }
            }
        }
    }
}
