// Native objects. Each is freed once, by Dispose or by the collector, and never during a call.
using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;

namespace Fray
{
    abstract class Handle : SafeHandle
    {
        protected Handle() : base(IntPtr.Zero, true)
        {
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>Takes ownership of a native object. The marshaller would need reflection.</summary>
        public void Own(IntPtr made) => SetHandle(made);
    }

    sealed class ContentHandle : Handle
    {
        readonly bool isCompiled;

        /// <summary>The handle is a fray_defs if it is compiled, and otherwise a fray_content.</summary>
        public ContentHandle(bool isCompiled)
        {
            this.isCompiled = isCompiled;
        }

        public IntPtr Defs => !isCompiled ? Native.fray_content_defs(this)
            : IsClosed ? throw new ObjectDisposedException(nameof(Content))
            : handle;

        protected override bool ReleaseHandle()
        {
            if (isCompiled)
            {
                Native.fray_defs_destroy(handle);
            }
            else
            {
                Native.fray_content_destroy(handle);
            }
            return true;
        }
    }

    /// <summary>Keeps its world's content alive, in whatever order the two are disposed.</summary>
    sealed class WorldHandle : Handle
    {
        [AllowNull, MaybeNull] ContentHandle content;
        GCHandle owner;

        /// <summary>The `context` pointer for native callbacks: a weak handle to the target.</summary>
        public IntPtr ContextFor(object target)
        {
            owner = GCHandle.Alloc(target, GCHandleType.Weak);
            return GCHandle.ToIntPtr(owner);
        }

        public void Hold(ContentHandle next)
        {
            bool isHeld = false;
            next.DangerousAddRef(ref isHeld);
            content?.DangerousRelease();
            content = next;
        }

        /// <summary>Call this too if creating the world failed, when ReleaseHandle never runs.</summary>
        public void ReleaseReferences()
        {
            content?.DangerousRelease();
            if (owner.IsAllocated)
            {
                owner.Free();
            }
        }

        protected override bool ReleaseHandle()
        {
            Native.fray_world_destroy(handle);
            ReleaseReferences();
            return true;
        }
    }

    sealed class PredictorHandle : Handle
    {
        protected override bool ReleaseHandle()
        {
            Native.fray_predictor_destroy(handle);
            return true;
        }
    }

    sealed class InterpolatorHandle : Handle
    {
        protected override bool ReleaseHandle()
        {
            Native.fray_interpolator_destroy(handle);
            return true;
        }
    }
}
