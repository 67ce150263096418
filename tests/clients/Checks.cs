// Usage: Checks FOLDER
// The C# binding's tests, for .NET and for Mono. dotnet.mjs writes the folder's files. It prints "passed", or throws.
#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading;
using Riposte;

internal static class Checks
{
    private const string Fox = "𠮷\"狐\\妖";
    private static readonly Command Sweep = new ChoiceCommand(1, "李逍遥") { Skill = "横扫千军", Targets = new[] { Fox } };
    private static readonly Command HandOver = new HandOverCommand(Side.Party);

    private static void Main(string[] arguments)
    {
        Directory.SetCurrentDirectory(arguments[0]);
        // As on a phone in Germany or Sweden.
        var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        (culture.NumberFormat.NumberDecimalSeparator, culture.NumberFormat.NegativeSign) = (",", "−");
        CultureInfo.CurrentCulture = culture;

        var chinese = File.ReadAllText("chinese.json");
        ArchivedDigestsHold();
        EveryKeyHasItsProperty();
        ChineseBattleIsTheServices(chinese);
        ForksAndSavesGoTheirOwnWay(chinese);
        RefusalsThrow(chinese);
        DroppedHandlesAreFreed(chinese);
        Console.WriteLine("passed");
    }

    private static void Same<T>(T actual, T expected, [CallerLineNumber] int line = 0)
    {
        if (!Equals(actual, expected)) throw new InvalidOperationException($"line {line}: {actual} should be {expected}");
    }

    private static T Thrown<T>(Action call) where T : Exception
    {
        try
        {
            call();
        }
        catch (T error)
        {
            return error;
        }
        throw new InvalidOperationException($"no {typeof(T)} was thrown");
    }

    private static Battle Start(string request)
    {
        using var rules = Rules.LoadOf(request);
        return rules.Start(request);
    }

    private static void ArchivedDigestsHold()
    {
        var lines = File.ReadAllLines("archive.txt");
        Same(lines.Length > 200, true);
        foreach (var line in lines)
        {
            using var battle = Start(line.Substring(65));
            Same(battle.Result().Digest, line.Substring(0, 64));
        }
    }

    private static void EveryKeyHasItsProperty()
    {
        var types = new HashSet<Type>();
        foreach (var request in File.ReadAllLines("played.txt"))
        {
            using var battle = Start(request);
            for (var choices = 0; battle.IsWaiting; choices++)
            {
                var choice = battle.Options()[0];
                Mirrors(choice);
                battle.Command(choices < 20 ? new AutoCommand(choice.Turn, choice.Unit) : HandOver);
            }
            Mirrors(battle.Result());
            foreach (var each in battle.Events().Take(2000))
            {
                Mirrors(each);
                types.Add(each.GetType());
            }
        }
        Same(types.Contains(typeof(BattleEvent)), false);
        Same(types.Count > 30, true);
    }

    /// <summary>Each key of the JSON that an object was read from must be one of its properties, with that value.</summary>
    private static void Mirrors(JsonObject typed)
    {
        var members = typeof(JsonObject).GetField("members", BindingFlags.NonPublic | BindingFlags.Instance)!.GetValue(typed);
        foreach (var member in (Dictionary<string, object?>)members!)
        {
            var property = typed.GetType().GetProperties().SingleOrDefault(each => IsNamed(each.Name, member.Key));
            if (property == null) throw new InvalidOperationException($"{typed.GetType()} lacks '{member.Key}'");
            Mirrors(property.GetValue(typed), member.Value);
        }
    }

    private static bool IsNamed(string name, object? key) =>
        string.Equals(name, ((string)key!).Replace("_", ""), StringComparison.OrdinalIgnoreCase);

    private static void Mirrors(object? typed, object? json)
    {
        if (typed is JsonObject inner) Mirrors(inner);
        else if (typed is Enum word) Same(IsNamed(word.ToString(), json), true);
        else if (typed is long whole) Same<object?>((decimal)whole, json);
        else if (typed is Cell cell) Mirrors(new long[] { cell.X, cell.Y }, json);
        else if (json is IDictionary map) foreach (var key in map.Keys) Mirrors(((IDictionary)typed!)[key], map[key]);
        else if (json is IList list) for (var i = 0; i < list.Count; i++) Mirrors(((IList)typed!)[i], list[i]);
        else Same(typed, json);
    }

    private static void ChineseBattleIsTheServices(string chinese)
    {
        using var battle = Start(chinese);
        var choice = battle.Options().Single();
        Same((choice.Unit, choice.Side, choice.Options[0].Skill, choice.Options[0].Targets[0]), ("李逍遥", Side.Party, "横扫千军", Fox));
        Same(((BattleStartEvent)battle.Events()[0]).Units[0].Attributes["wealth"], 1234567890123.456789m);
        var seen = battle.EventCount;
        battle.Command(Sweep);
        Same(battle.Events(seen).OfType<DamageEvent>().First().Target, Fox);
        battle.Command(HandOver);
        var result = battle.Result();
        Same((battle.IsWaiting, result.Outcome, result.Seed), (false, Outcome.Party, 9007199254740991));
        Same(battle.RoundDigests().Count, result.Rounds);
        Same(battle.Events(1L << 32).Count, 0);
        File.WriteAllText("events.json", $"[{string.Join(",", battle.Events())}]");
        File.WriteAllText("claim.json", battle.Claim());
    }

    private static void ForksAndSavesGoTheirOwnWay(string chinese)
    {
        using var rules = Rules.Load(File.ReadAllText("rules.json"));
        var battle = rules.Start(chinese);
        Same(battle.Preview(Sweep).Units[0].HpChange.Mean, -24.5m);
        Same(battle.View(Side.Party, 1).Events[0].Seq, 1L);
        using var fork = battle.Fork();
        battle.Command(new SurrenderCommand(Side.Party));
        Same(battle.Result().Outcome, Outcome.Enemy);
        battle.Dispose();
        fork.Command(Sweep);
        using var restored = rules.Restore(fork.Save());
        foreach (var each in new[] { fork, restored })
        {
            each.Command(HandOver);
            Same(each.Claim(), File.ReadAllText("claim.json"));
        }
    }

    private static void RefusalsThrow(string chinese)
    {
        static (Status, string) Refusal(Action call) => Thrown<RiposteException>(call) is var error ? (error.Status, error.Reason) : default;
        var battle = Start(chinese);
        var before = battle.Save();
        var unknown = Thrown<RiposteException>(() => battle.Command(new ChoiceCommand(1, "李逍遥") { Skill = "无\n" }));
        Same(unknown.Errors[0].Pointer, "/skill");
        Same(Refusal(() => battle.Command(new ChoiceCommand(1, "李逍遥") { Skill = "无" })), (Status.Illegal, "unknown_skill"));
        Same(Refusal(() => battle.Command(new AutoCommand(9, "李逍遥"))), (Status.Stale, "stale_turn"));
        Same(Refusal(() => battle.Claim()), (Status.Misuse, "not_over"));
        Same(Refusal(() => Rules.Load("{")), (Status.BadInput, "malformed_json"));
        Same(Refusal(() => Rules.LoadOf(chinese + "\0junk")), (Status.BadInput, "malformed_json"));
        Same(Thrown<ArgumentNullException>(() => battle.Command(null!)).ParamName, "command");
        Thrown<ArgumentOutOfRangeException>(() => battle.Events(-1));
        var inputs = new Dictionary<string, object> { ["x"] = -1.5m, ["at"] = new Cell(1, 4), ["cards"] = new List<long> { 7 } };
        var written = new ChoiceCommand(2, "a") { Inputs = inputs }.ToString().Replace('"', '\'');
        Same(written, "{'turn':2,'unit':'a','inputs':{'x':-1.5,'at':[1,4],'cards':[7]}}");
        inputs["x"] = inputs;
        Thrown<ArgumentException>(() => battle.Command(new ChoiceCommand(1, "李逍遥") { Inputs = inputs }));
        Same(battle.Save(), before);
        battle.Dispose();
        battle.Dispose();
        Thrown<ObjectDisposedException>(() => battle.Options());
    }

    private static void DroppedHandlesAreFreed(string chinese)
    {
        using var battle = Start(chinese);
        long PagesAfterBatch()
        {
            // On a thread of its own, since Mono keeps whatever a live stack seems to point at.
            var batch = new Thread(() =>
            {
                for (var i = 0; i < 2000; i++) battle.Fork();
            });
            batch.Start();
            batch.Join();
            GC.Collect();
            GC.WaitForPendingFinalizers();
            return long.Parse(File.ReadAllText("/proc/self/statm").Split(' ')[1], CultureInfo.InvariantCulture);
        }
        var sizes = Enumerable.Range(0, 20).Select(_ => PagesAfterBatch()).ToList();
        Same(sizes.Last() < 1.3 * sizes[2], true);
    }
}
