using System;
using System.Runtime.InteropServices;

namespace Lockstep
{
    /// <summary>Bad data, a mistake in a call, or a failure of the game, whose exception is then the inner one.</summary>
    public sealed class LockstepException : Exception
    {
        [ThreadStatic] private static Exception? _fromCallback;

        public LockstepException(string message, Exception? inner = null) : base(message, inner) { }

        /// <summary>An exception must not pass through native code, so it waits for the call to return.</summary>
        internal static void FailCallback(Exception cause)
        {
            _fromCallback = cause;
            string? frame = cause.StackTrace?.Split('\n')[0].Trim();
            Native.lockstep_fail(cause is LockstepException ? cause.Message : $"{cause.Message} ({cause.GetType().Name} {frame})");
        }

        internal static LockstepException Last()
        {
            string message = Native.Text(Native.lockstep_error());
            Exception? cause = _fromCallback;
            _fromCallback = null;
            return new LockstepException(message, cause != null && message.Contains(cause.Message, StringComparison.Ordinal) ? cause : null);
        }

        /// <summary>Returns false if it differs.</summary>
        internal static bool Check(Native.Status status) => status != Native.Status.Error ? status == Native.Status.Ok : throw Last();
    }

    /// <summary>Owns one of the library's handles. Using it after <c>Dispose</c> throws.</summary>
    public abstract class Handle : IDisposable
    {
        private IntPtr _native;
        /// <summary>A handle stays open if its closing is refused, as within a callback, so that is tried again.</summary>
        private IntPtr _unclosed;
        private GCHandle _self;

        private protected Handle() => _self = GCHandle.Alloc(this, GCHandleType.Weak);

        ~Handle()
        {
            _ = Native.lockstep_close(_native != IntPtr.Zero ? _native : _unclosed);
            if (_self.IsAllocated) _self.Free();
        }

        internal IntPtr Value => _native != IntPtr.Zero ? _native : throw new ObjectDisposedException(GetType().Name);

        /// <summary>What callbacks find this object by.</summary>
        private protected IntPtr User => GCHandle.ToIntPtr(_self);

        private protected static T Of<T>(IntPtr user) where T : Handle => (T)GCHandle.FromIntPtr(user).Target!;

        private protected static IntPtr Callback(bool wanted, Delegate function) => wanted ? Marshal.GetFunctionPointerForDelegate(function) : IntPtr.Zero;

        private protected void Own(IntPtr native) => _native = native != IntPtr.Zero ? native : throw LockstepException.Last();

        /// <summary>Also keeps this object from being collected during the call that gave the status.</summary>
        private protected bool Check(Native.Status status)
        {
            GC.KeepAlive(this);
            return LockstepException.Check(status);
        }

        /// <summary>Finishes any recording, and throws if that fails.</summary>
#pragma warning disable CA1816 // The finalizer still frees what a session that outlives its game calls back through.
        public void Dispose()
        {
            IntPtr native = _native;
            _native = IntPtr.Zero;
            _ = Native.lockstep_close(_unclosed);
            _unclosed = native;
            Check(Native.lockstep_close(native));
            _unclosed = IntPtr.Zero;
        }
#pragma warning restore CA1816
    }
}
