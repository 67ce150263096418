// Usage: Play BACKEND_URL PLAYER [--cheat]
// Plays the deckbuilder on this machine, against the backend of examples/web-game. Type an option's number, or nothing
// to take the hint. With --cheat it gives up and claims a win, to show that this earns nothing.
using System;
using System.Linq;
using System.Net.Http;
using System.Text.Json;
using System.Threading.Tasks;
using Riposte;

if (args is not ([_, _] or [_, _, "--cheat"]) || !Uri.TryCreate(args[0], UriKind.Absolute, out var address))
{
    Console.Error.WriteLine("usage: Play BACKEND_URL PLAYER [--cheat]");
    return 2;
}
var cheats = args.Length == 3;
using var backend = new HttpClient { BaseAddress = new Uri(address, $"players/{Uri.EscapeDataString(args[1])}/") };

try
{
    var issued = await Post($"battles?engine={Rules.EngineRevision}", "");
    var claim = Play(issued.GetProperty("input").GetString()!);
    if (cheats) claim = claim.Replace("\"outcome\":\"enemy\"", "\"outcome\":\"party\"");
    var verdict = await Post($"battles/{issued.GetProperty("id")}/claim", claim);
    Console.WriteLine(verdict.GetProperty("valid").GetBoolean() ? "The claim holds." : $"The claim was refused: {verdict.GetProperty("detail")}");
    Console.WriteLine($"You earn {verdict.GetProperty("earned")} gold, and have {verdict.GetProperty("gold")}.");
    return 0;
}
catch (HttpRequestException error)
{
    Console.Error.WriteLine($"the backend failed: {error.Message}");
    return 1;
}

async Task<JsonElement> Post(string path, string body)
{
    using var response = await backend.PostAsync(path, new StringContent(body));
    var text = await response.Content.ReadAsStringAsync();
    return response.IsSuccessStatusCode ? JsonDocument.Parse(text).RootElement : throw new HttpRequestException(text);
}

// This needs no network. It gives the claim.
string Play(string input)
{
    using var rules = Rules.LoadOf(input);
    using var battle = rules.Start(input);
    for (long seen = 0; ;)
    {
        foreach (var line in battle.Events(seen).Select(Describe).OfType<string>()) Console.WriteLine(line);
        seen = battle.EventCount;
        if (!battle.IsWaiting) return battle.Claim();
        battle.Command(cheats ? new SurrenderCommand(Side.Party) : Ask(battle));
    }
}

static string? Describe(BattleEvent happened) => happened switch
{
    CastEvent cast => $"{cast.Source} uses {cast.Skill}",
    DamageEvent hit => $"  {hit.Target} loses {hit.Amount} HP, and has {hit.Hp}",
    DeathEvent death => $"  {death.Target} falls",
    BattleEndEvent end => end.Outcome == Outcome.Party ? "Victory!" : "Defeat.",
    _ => null,
};

static Command Ask(Battle battle)
{
    var choice = battle.Options()[0];
    // Auto-play chooses what a card asks for.
    if (choice.Kind == "input") return new AutoCommand(choice.Turn, choice.Unit);
    var plays = (
        from option in choice.Options.Where(option => option.Usable)
        from target in option.Count > 0 && option.Targets.Count > 1 ? option.Targets.Cast<string?>() : [null]
        let command = new ChoiceCommand(choice.Turn, choice.Unit) { Card = option.Card, Targets = target is null ? null : [target] }
        select (Label: $"{option.Skill ?? "end turn"} {target}".Trim(), Command: command)).DistinctBy(play => play.Label).ToList();
    var hint = plays.MaxBy(play => HpAfter(battle, play.Command));
    while (true)
    {
        Console.WriteLine($"{string.Join("  ", plays.Select((play, place) => $"[{place + 1}] {play.Label}"))}  (hint: {hint.Label})");
        var answer = Console.ReadLine();
        if (string.IsNullOrWhiteSpace(answer)) return hint.Command;
        if (int.TryParse(answer, out var number) && number >= 1 && number <= plays.Count) return plays[number - 1].Command;
    }
}

// Tries a command on a fork, with auto-play for the rest. Gives the party's HP at the end, less the monsters'.
static long HpAfter(Battle battle, Command command)
{
    using var fork = battle.Fork();
    fork.Command(command);
    if (fork.IsWaiting) fork.Command(new HandOverCommand(Side.Party));
    return fork.Result().Units.Sum(unit => unit.Side == Side.Party ? unit.Hp : -unit.Hp);
}
