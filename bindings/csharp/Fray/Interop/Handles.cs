// Native objects. Each is freed once, by Dispose or by the collector, and never during a call.
using System;
using System.Runtime.InteropServices;

namespace Fray
{
    abstract class Handle : SafeHandle
    {
        protected Handle() : base(IntPtr.Zero, true)
        {
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>Takes over what a call made. The marshaller could, but only by reflection.</summary>
        public void Own(IntPtr made) => SetHandle(made);
    }

    sealed class ContentHandle : Handle
    {
        protected override bool ReleaseHandle()
        {
            Native.fray_content_destroy(handle);
            return true;
        }
    }

    /// <summary>Keeps its world's content alive, in whatever order the two are let go.</summary>
    sealed class WorldHandle : Handle
    {
        ContentHandle content;
        GCHandle owner;

        /// <summary>What callbacks find their way back by. It does not keep the target alive.</summary>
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

        /// <summary>Also for a world that could not be made, since ReleaseHandle then never runs.</summary>
        public void LetGo()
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
            LetGo();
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
