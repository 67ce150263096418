#nullable enable
using System;
using System.Collections.Generic;

namespace Riposte
{
    /// <summary>A compiled ruleset. Threads may share it, and it may be disposed of while its battles go on.</summary>
    public sealed class Rules : IDisposable
    {
        private readonly Handle handle;

        private Rules(Status status, IntPtr address, IntPtr text)
        {
            handle = new Handle(address, Native.riposte_free_rules);
            var answer = Json.AsObject(Json.Parse(Native.Answer(status, text)));
            Hash = (string)answer["hash"]!;
            Warnings = Fault.ListOf(answer["warnings"]!);
        }

        /// <summary>The newest revision that this library plays. Your backend posts each battle with it as <c>engine</c>.</summary>
        public static int EngineRevision => Native.riposte_engine_revision();

        public string Hash { get; }

        /// <summary>What is legal but probably a mistake.</summary>
        public IReadOnlyList<Fault> Warnings { get; }

        /// <summary>Compiles a ruleset from its JSON text.</summary>
        public static Rules Load(string ruleset) =>
            new Rules(Native.riposte_load_rules(Native.Bytes(ruleset, nameof(ruleset)), out var rules, out var text), rules, text);

        /// <summary>Compiles the ruleset that a request has inline, as a battle's <c>/input</c> does.</summary>
        public static Rules LoadOf(string request) =>
            new Rules(Native.riposte_load_rules_of(Native.Bytes(request, nameof(request)), out var rules, out var text), rules, text);

        /// <summary>Starts a battle, and runs it to the first choice. The request needs a seed, and its ruleset is not read.</summary>
        public Battle Start(string request) =>
            new Battle(Native.riposte_start(handle, Native.Bytes(request, nameof(request)), out var battle, out var text), battle, text);

        /// <summary>Plays a battle's <see cref="Battle.Save"/> again.</summary>
        public Battle Restore(string save) =>
            new Battle(Native.riposte_restore(handle, Native.Bytes(save, nameof(save)), out var battle, out var text), battle, text);

        public void Dispose() => handle.Dispose();
    }
}
