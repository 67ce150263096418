#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Riposte
{
    public enum Status
    {
        Ok,
        /// <summary>Text that is not JSON, or JSON that is wrong.</summary>
        BadInput,
        /// <summary>A command that the rules do not allow.</summary>
        Illegal,
        /// <summary>A command for a turn that is not open, or for a battle that is over.</summary>
        Stale,
        /// <summary>A call that needs a finished battle.</summary>
        Misuse,
        /// <summary>Memory ran out. If that was in a command, the battle can only be saved.</summary>
        Failed,
    }

    /// <summary>Something wrong with an input, and where in it.</summary>
    public sealed class Fault
    {
        internal Fault(string pointer, string detail) => (Pointer, Detail) = (pointer, detail);

        /// <summary>A JSON Pointer. It is empty for the whole input.</summary>
        public string Pointer { get; }

        public string Detail { get; }

        public override string ToString() => Pointer.Length == 0 ? Detail : $"{Pointer}: {Detail}";

        internal static IReadOnlyList<Fault> ListOf(object json) =>
            Json.ListOf(Json.AsObject)(json).Select(fault => new Fault((string)fault["pointer"]!, (string)fault["detail"]!)).ToArray();
    }

    /// <summary>The engine refused a call. Unless its status is <see cref="Status.Failed"/>, nothing has changed.</summary>
    public sealed class RiposteException : Exception
    {
        internal RiposteException(Status status, string reason, string detail) : this(status, reason, new[] { new Fault("", detail) })
        {
        }

        private RiposteException(Status status, string reason, IReadOnlyList<Fault> errors) : base(string.Join("\n", errors)) =>
            (Status, Reason, Errors) = (status, reason, errors);

        public Status Status { get; }

        /// <summary>A word for programs, such as <c>cooldown</c>, <c>stale_turn</c> or <c>invalid_input</c>.</summary>
        public string Reason { get; }

        public IReadOnlyList<Fault> Errors { get; }

        internal static RiposteException Of(Status status, string text)
        {
            var error = Json.AsObject(Json.Parse(text));
            return new RiposteException(status, (string)error["reason"]!, Fault.ListOf(error["errors"]!));
        }
    }
}
