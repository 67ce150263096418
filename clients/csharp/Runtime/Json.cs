#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Riposte
{
    /// <summary>
    /// JSON as dictionaries, lists, strings, decimals, bools and nulls. Neither .NET Standard nor Unity has a parser for it.
    /// This one reads only the engine's own answers, so it trusts them to be well formed. A decimal holds their numbers exactly.
    /// </summary>
    internal static class Json
    {
        private const int DeepestNesting = 200;

        internal static object Parse(string text) => new Parser(text).Value()!;

        internal static Dictionary<string, object?> AsObject(object json) => (Dictionary<string, object?>)json;

        internal static long AsLong(object json) => (long)(decimal)json;

        internal static Cell AsCell(object json)
        {
            var pair = ListOf(AsLong)(json);
            return new Cell((int)pair[0], (int)pair[1]);
        }

        internal static Func<object, IReadOnlyList<T>> ListOf<T>(Func<object, T> convert) =>
            json => ((List<object?>)json).ConvertAll(item => convert(item!));

        internal static Func<object, IReadOnlyDictionary<string, T>> MapOf<T>(Func<object, T> convert) =>
            json => AsObject(json).ToDictionary(member => member.Key, member => convert(member.Value!));

        internal static string Write(object? value, int depth = 0)
        {
            if (depth > DeepestNesting) throw new ArgumentException($"JSON nests at most {DeepestNesting} deep; does a list hold itself?");
            string Inner(object? item) => Write(item, depth + 1);
            return value switch
            {
                null => "null",
                bool truth => truth ? "true" : "false",
                string text => Quote(text),
                Cell cell => Inner(new[] { cell.X, cell.Y }),
                IEnumerable<KeyValuePair<string, object?>> members =>
                    "{" + string.Join(",", members.Select(member => Quote(member.Key) + ":" + Inner(member.Value))) + "}",
                IEnumerable items => "[" + string.Join(",", items.Cast<object?>().Select(Inner)) + "]",
                byte or sbyte or short or ushort or int or uint or long or ulong or float or double or decimal =>
                    ((IFormattable)value).ToString(null, CultureInfo.InvariantCulture),
                _ => throw new ArgumentException($"a {value.GetType()} has no JSON form; give a number, a string, a Cell or a list"),
            };
        }

        private static string Quote(string text)
        {
            var quoted = new StringBuilder("\"");
            foreach (var c in text)
            {
                if (c == '"' || c == '\\') quoted.Append('\\').Append(c);
                else if (c < ' ') quoted.Append("\\u").Append(((int)c).ToString("x4", CultureInfo.InvariantCulture));
                else quoted.Append(c);
            }
            return quoted.Append('"').ToString();
        }

        private sealed class Parser
        {
            private readonly string text;
            private int at;

            internal Parser(string text) => this.text = text;

            internal object? Value()
            {
                if (Takes('"')) return RestOfString();
                if (Takes('['))
                {
                    var items = new List<object?>();
                    while (!Takes(']')) items.Add(Value());
                    return items;
                }
                if (Takes('{'))
                {
                    var members = new Dictionary<string, object?>();
                    while (!Takes('}')) members[(string)Value()!] = Value();
                    return members;
                }
                var start = at;
                while (at < text.Length && !IsGap(text[at]) && text[at] != ']' && text[at] != '}') at++;
                return text.Substring(start, at - start) switch
                {
                    "null" => null,
                    "true" => true,
                    "false" => false,
                    var number => (object)decimal.Parse(number, NumberStyles.Float, CultureInfo.InvariantCulture),
                };
            }

            private static bool IsGap(char c) => c <= ' ' || c == ',' || c == ':';

            private bool Takes(char mark)
            {
                while (IsGap(text[at])) at++;
                if (text[at] != mark) return false;
                at++;
                return true;
            }

            private string RestOfString()
            {
                var value = new StringBuilder();
                for (char c; (c = text[at++]) != '"';) value.Append(c == '\\' ? RestOfEscape() : c);
                return value.ToString();
            }

            private char RestOfEscape()
            {
                var c = text[at++];
                if (c != 'u') return c switch { 'b' => '\b', 'f' => '\f', 'n' => '\n', 'r' => '\r', 't' => '\t', _ => c };
                at += 4;
                return (char)Convert.ToUInt16(text.Substring(at - 4, 4), 16);
            }
        }
    }
}
