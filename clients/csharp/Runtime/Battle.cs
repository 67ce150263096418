#nullable enable
using System;
using System.Collections.Generic;

namespace Riposte
{
    /// <summary>A battle, which stops at each choice. One thread at a time may use it, even to read.</summary>
    public sealed class Battle : IDisposable
    {
        private readonly Handle handle;

        internal Battle(Status status, IntPtr address, IntPtr text)
        {
            handle = new Handle(address, Native.riposte_free_battle);
            Native.Answer(status, text);
        }

        /// <summary>Whether a choice is due. Otherwise the battle is over.</summary>
        public bool IsWaiting => Native.riposte_is_waiting(handle) == 1;

        /// <summary>The number of events so far, which is the <c>Seq</c> of the next.</summary>
        public long EventCount => (long)Native.riposte_event_count(handle);

        /// <summary>The choices that are due, each with its options.</summary>
        public IReadOnlyList<Choice> Options() =>
            Json.ListOf(json => new Choice(json))(Parsed(Native.riposte_options(handle, out var text), text));

        /// <summary>Takes a command, and runs to the next choice. One that is refused throws, and changes nothing.</summary>
        public void Command(Command command)
        {
            var bytes = Native.Bytes(command?.ToString()!, nameof(command));
            Native.Answer(Native.riposte_command(handle, bytes, out var text), text);
        }

        /// <summary>The odds of what a command would do. It changes nothing, and throws as <see cref="Command"/> would.</summary>
        public Forecast Preview(Command command)
        {
            var bytes = Native.Bytes(command?.ToString()!, nameof(command));
            return new Forecast(Parsed(Native.riposte_preview(handle, bytes, out var text), text));
        }

        /// <summary>The events whose <c>Seq</c> is <paramref name="first"/> or more.</summary>
        public IReadOnlyList<BattleEvent> Events(long first = 0) =>
            Json.ListOf(BattleEvent.Of)(Parsed(Native.riposte_events(handle, Seq(first), out var text), text));

        /// <summary>What is safe to send to one side's player, with its events from <paramref name="first"/> on.</summary>
        public BattleView View(Side side, long first = 0)
        {
            var name = Native.Bytes(Words.Side[(int)side], nameof(side));
            return new BattleView(Parsed(Native.riposte_view(handle, name, Seq(first), out var text), text));
        }

        public BattleResult Result() => new BattleResult(Parsed(Native.riposte_result(handle, out var text), text));

        /// <summary>The digest of each round that is behind the battle.</summary>
        public IReadOnlyList<string> RoundDigests() =>
            Json.ListOf(json => (string)json)(Parsed(Native.riposte_round_digests(handle, out var text), text));

        /// <summary>A copy, with the same log and dice, that goes on by itself.</summary>
        public Battle Fork() => new Battle(Native.riposte_fork(handle, out var copy, out var text), copy, text);

        /// <summary>JSON text for <see cref="Rules.Restore"/>.</summary>
        public string Save() => Native.Answer(Native.riposte_save(handle, out var text), text);

        /// <summary>Once it is over: the JSON text for the service to verify.</summary>
        public string Claim() => Native.Answer(Native.riposte_claim(handle, out var text), text);

        public void Dispose() => handle.Dispose();

        private static ulong Seq(long first) =>
            first >= 0 ? (ulong)first : throw new ArgumentOutOfRangeException(nameof(first), first, "a seq is 0 or more");

        private static object Parsed(Status status, IntPtr text) => Json.Parse(Native.Answer(status, text));
    }
}
