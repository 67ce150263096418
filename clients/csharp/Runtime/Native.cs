#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Riposte
{
    /// <summary>riposte.h. Text crosses as bytes, since .NET would send a string as ANSI on Windows.</summary>
    internal static class Native
    {
#if (UNITY_IOS || UNITY_WEBGL || UNITY_ANDROID) && !UNITY_EDITOR
        // IL2CPP compiles the package's C++ into the game.
        private const string Library = "__Internal";
#else
        private const string Library = "riposte";
#endif
        private const CallingConvention C = CallingConvention.Cdecl;

        [DllImport(Library, CallingConvention = C)]
        internal static extern int riposte_engine_revision();

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status riposte_load_rules(byte[] ruleset, out IntPtr rules, out IntPtr text);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status riposte_load_rules_of(byte[] request, out IntPtr rules, out IntPtr text);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status riposte_start(Handle rules, byte[] request, out IntPtr battle, out IntPtr text);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status riposte_restore(Handle rules, byte[] save, out IntPtr battle, out IntPtr text);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status riposte_fork(Handle battle, out IntPtr copy, out IntPtr text);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int riposte_is_waiting(Handle battle);

        [DllImport(Library, CallingConvention = C)]
        internal static extern ulong riposte_event_count(Handle battle);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status riposte_options(Handle battle, out IntPtr text);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status riposte_command(Handle battle, byte[] command, out IntPtr text);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status riposte_preview(Handle battle, byte[] command, out IntPtr text);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status riposte_view(Handle battle, byte[] side, ulong first, out IntPtr text);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status riposte_events(Handle battle, ulong first, out IntPtr text);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status riposte_result(Handle battle, out IntPtr text);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status riposte_round_digests(Handle battle, out IntPtr text);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status riposte_claim(Handle battle, out IntPtr text);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status riposte_save(Handle battle, out IntPtr text);

        [DllImport(Library, CallingConvention = C)]
        internal static extern void riposte_free_rules(IntPtr rules);

        [DllImport(Library, CallingConvention = C)]
        internal static extern void riposte_free_battle(IntPtr battle);

        [DllImport(Library, CallingConvention = C)]
        private static extern void riposte_free_text(IntPtr text);

        internal static byte[] Bytes(string json, string parameter)
        {
            if (json == null) throw new ArgumentNullException(parameter);
            // C would take it for the end of the text.
            if (json.IndexOf('\0') >= 0) throw new RiposteException(Status.BadInput, "malformed_json", "not JSON: it has a NUL");
            var bytes = new byte[Encoding.UTF8.GetByteCount(json) + 1];
            Encoding.UTF8.GetBytes(json, 0, json.Length, bytes, 0);
            return bytes;
        }

        /// <summary>Takes over the text of a call, and throws it if it is an error.</summary>
        internal static string Answer(Status status, IntPtr text)
        {
            if (text == IntPtr.Zero) throw new RiposteException(Status.Failed, "failed", "memory ran out");
            string answer;
            try
            {
                var length = 0;
                while (Marshal.ReadByte(text, length) != 0) length++;
                var bytes = new byte[length];
                Marshal.Copy(text, bytes, 0, length);
                answer = Encoding.UTF8.GetString(bytes);
            }
            finally
            {
                riposte_free_text(text);
            }
            return status == Status.Ok ? answer : throw RiposteException.Of(status, answer);
        }
    }

    /// <summary>Frees native memory once, and never while a call is using it.</summary>
    internal sealed class Handle : SafeHandle
    {
        private readonly Action<IntPtr> free;

        internal Handle(IntPtr address, Action<IntPtr> free) : base(IntPtr.Zero, ownsHandle: true)
        {
            this.free = free;
            SetHandle(address);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            free(handle);
            return true;
        }
    }
}
