#nullable enable
using System;
using System.Collections.Generic;

// What the generated types are built on.
namespace Riposte
{
    /// <summary>Something that the engine answered. <see cref="ToString"/> gives its JSON.</summary>
    public abstract class JsonObject
    {
        private readonly Dictionary<string, object?> members;

        private protected JsonObject(object json) => members = Json.AsObject(json);

        public override string ToString() => Json.Write(members);

        private protected bool Has(string key) => members.TryGetValue(key, out var value) && value != null;

        private protected T Read<T>(string key, Func<object, T> convert) => convert(members[key]!);
    }

    /// <summary>Something for a battle to take. <see cref="ToString"/> gives its JSON, which the service takes too.</summary>
    public abstract class Command
    {
        private protected Command()
        {
        }

        public override string ToString()
        {
            var given = new Dictionary<string, object?>();
            foreach (var member in Members())
            {
                if (member.Value != null) given.Add(member.Key, member.Value);
            }
            return Json.Write(given);
        }

        private protected abstract Dictionary<string, object?> Members();
    }

    /// <summary>A cell of a grid.</summary>
    public readonly struct Cell : IEquatable<Cell>
    {
        public Cell(int x, int y) => (X, Y) = (x, y);

        public int X { get; }

        public int Y { get; }

        public static bool operator ==(Cell left, Cell right) => left.Equals(right);

        public static bool operator !=(Cell left, Cell right) => !left.Equals(right);

        public bool Equals(Cell other) => X == other.X && Y == other.Y;

        public override bool Equals(object? obj) => obj is Cell other && Equals(other);

        public override int GetHashCode() => (X << 16) ^ Y;

        public override string ToString() => Json.Write(this);
    }
}
