#include "tools/generate/model.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "resolver/actions/all.hpp"
#include "resolver/read/request_fields.hpp"

namespace riposte::generate {
namespace {

template <class Value>
using Of = std::type_identity<Value>;

constexpr std::string_view kPair = R"(,"minItems":2,"maxItems":2)";

Shape link_to(std::string_view name, std::string_view anchor) {
  return {fmt::format(R"({{"$ref":"#/$defs/{}"}})", name), fmt::format("[{}](#{})", name, anchor)};
}

Shape id_of(std::string_view kind) { return {R"({"$ref":"#/$defs/id"})", fmt::format("{} id", kind)}; }

Shape one_word_of(const std::vector<std::string_view>& names) {
  return {fmt::format(R"({{"enum":{}}})", json_list(names)), fmt::format("`{}`", fmt::join(names, "`, `"))};
}

Shape whole_from(std::int64_t least, std::int64_t most) {
  return {fmt::format(R"({{"type":"integer","minimum":{},"maximum":{}}})", least, most),
          least == most ? std::to_string(least) : fmt::format("whole, {} to {}", least, most)};
}

Shape list_of(const Shape& item, std::string_view bounds = "") {
  return {fmt::format(R"({{"type":"array","items":{}{}}})", item.schema, bounds), "list of " + item.words};
}

Shape map_of(const Shape& key, const Shape& value) {
  return {fmt::format(R"({{"type":"object","propertyNames":{},"additionalProperties":{}}})", key.schema,
                      or_null(value.schema)),
          fmt::format("{}: {}", key.words, value.words)};
}

Shape either(const Shape& one, const Shape& other) {
  return {fmt::format(R"({{"anyOf":[{},{}]}})", one.schema, other.schema), one.words + " or " + other.words};
}

Shape or_formula(const Shape& number) {
  return {either(number, {R"({"type":"string","maxLength":4000})"}).schema, number.words + ", or formula"};
}

std::vector<std::string_view> unit_names() {
  std::vector<std::string_view> names;
  names.reserve(kNamedUnits.size());
  for (const NamedUnit& named : kNamedUnits) names.push_back(named.name);
  return names;
}

/// Walks the descriptions. There is one `shape` for each type of field, as the reader has one `read`.
class Describer {
 public:
  template <class Root>
  static Model model_of() {
    Describer describer;
    describer.shape(Of<Root>{});
    describer.alias("id", R"({"type":["string","integer"],"minLength":1,"maxLength":128})");
    describer.alias(
        "identifier",
        R"({"type":"string","pattern":"^[$]?([A-Za-z_]|[^\\x00-\\x7F])(\\w|[^\\x00-\\x7F])*$","maxLength":129})");
    describer.alias("formula",
                    R"({"anyOf":[{"type":"number"},{"type":"boolean"},{"type":"string","maxLength":4000}]})");
    return std::move(describer.model_);
  }

 private:
  /// The `field` that a description is walked through.
  struct Fields {
    Describer& describer;
    Definition& definition;

    void required(std::string_view key, auto&& value, std::string_view doc, const Scope& = {}) {
      definition.properties.push_back({std::string(key), describer.shape_of(value), std::string(doc), true});
    }
    void optional(std::string_view key, auto&& value, std::string_view doc, const Scope& = {}) {
      definition.properties.push_back({std::string(key), describer.shape_of(value), std::string(doc), false});
    }
    void labels(Tags& /*tags*/) { definition.labelled = true; }
    static Scope scope() { return {}; }
    static Symbol pointer() { return Symbol::kNone; }
    static bool has(std::string_view /*key*/) { return false; }
    static void check(bool /*holds*/, std::string_view /*key*/, std::string_view /*message*/) {}
  };

  bool knows(std::string_view name) const { return std::ranges::count(model_, name, &Definition::name) > 0; }
  void alias(std::string name, std::string schema) {
    model_.push_back({.name = std::move(name), .alias = std::move(schema)});
  }

  template <class Described>
  Definition& define(std::string name) {
    Fields fields{*this, model_.emplace_back(Definition{std::move(name), std::string(Described::kDoc)})};
    Described{}.describe(fields);
    return fields.definition;
  }

  template <class Described>
  Shape object() {
    if (!knows(Described::kName)) define<Described>(std::string(Described::kName));
    return link_to(Described::kName, Described::kName);
  }

  // Wrappers carry their own bounds and names; all else is known by its type.
  static Shape shape_of(const WholeField& field) { return whole_from(field.least, field.most); }
  static Shape shape_of(const WholeFormulaField& field) { return or_formula(whole_from(field.least, limits::kCount)); }
  template <class Enum>
  static Shape shape_of(const ChoiceField<Enum>& field) {
    return one_word_of({field.names.begin(), field.names.end()});
  }
  static Shape shape_of(const MomentField& field) {
    std::vector<std::string_view> names;
    for (const NamedMoment& moment : moments_of(field.phase)) names.push_back(moment.name);
    Shape words = one_word_of(names);
    if (field.phase == Phase::kOn) words.words = "[event type](#events)";
    return words;
  }
  template <class Value>
  Shape shape_of(const Value& /*value*/) {
    return shape(Of<Value>{});
  }

  static Shape shape(Of<bool>) { return {R"({"type":"boolean"})", "boolean"}; }
  static Shape shape(Of<Fixed>) { return {R"({"type":"number"})", "number"}; }
  static Shape shape(Of<std::string_view>) { return {R"({"type":"string"})", "text"}; }
  static Shape shape(Of<Symbol>) { return {id_of("").schema, "text"}; }
  static Shape shape(Of<Identifier>) { return {R"({"$ref":"#/$defs/identifier"})", "name"}; }
  static Shape shape(Of<BuffValue>) { return shape(Of<Identifier>{}); }
  static Shape shape(Of<Amount>) { return {whole_from(0, Fixed::kMaxWhole).schema, "whole"}; }
  static Shape shape(Of<Count>) {
    return or_formula(either({whole_from(1, limits::kCount).schema, "whole"}, one_word_of({"all"})));
  }
  static Shape shape(Of<AmountFormula>) { return or_formula(shape(Of<Amount>{})); }
  static Shape shape(Of<Includes>) { return list_of(shape(Of<std::string_view>{})); }
  static Shape shape(Of<ListName>) { return id_of("action list"); }
  static Shape shape(Of<ListArguments>) {
    return map_of(shape(Of<Identifier>{}), {shape(Of<Formula>{}).schema, "formula or id"});
  }
  static Shape shape(Of<Formula>) { return {R"({"$ref":"#/$defs/formula"})", "formula"}; }
  static Shape shape(Of<Values>) { return map_of(shape(Of<Identifier>{}), shape(Of<Formula>{})); }
  static Shape shape(Of<States>) { return list_of({id_of("").schema, "`stun`, `silence` or a state of your own"}); }
  static Shape shape(Of<CountFormula>) { return shape(Of<Formula>{}); }
  static Shape shape(Of<FormulaText>) { return shape(Of<Formula>{}); }
  static Shape shape(Of<Constant>) { return shape(Of<Formula>{}); }
  static Shape shape(Of<GridCell>) { return {list_of(whole_from(0, limits::kGridSide - 1), kPair).schema, "`[x, y]`"}; }
  static Shape shape(Of<CellFormula>) { return {list_of(shape(Of<Formula>{}), kPair).schema, "`[formula, formula]`"}; }
  static Shape shape(Of<Grid>) { return list_of({R"({"type":"string","pattern":"^[!-~]+$"})", "text"}); }
  static Shape shape(Of<TerrainSymbol>) { return {R"({"type":"string","pattern":"^[!\"$-DF-OQ-~]$"})", "character"}; }
  static Shape shape(Of<std::shared_ptr<const Formula>>) { return shape(Of<Formula>{}); }
  static Shape shape(Of<Cost>) { return map_of(shape(Of<ResourceId>{}), shape(Of<Formula>{})); }
  static Shape shape(Of<ChargesSpent>) { return map_of(shape(Of<const Skill*>{}), whole_from(0, limits::kCount)); }
  static Shape shape(Of<VariableId>) { return {shape(Of<Identifier>{}).schema, "variable"}; }
  static Shape shape(Of<PileId>) { return {shape(Of<Identifier>{}).schema, "pile"}; }
  static Shape shape(Of<FieldId>) { return {shape(Of<Identifier>{}).schema, "skill field"}; }
  static Shape shape(Of<PileList>) { return either(shape(Of<PileId>{}), list_of(shape(Of<PileId>{}))); }
  static Shape shape(Of<SkillFields>) {
    return map_of(shape(Of<Identifier>{}),
                  either(either(shape(Of<Fixed>{}), shape(Of<bool>{})), shape(Of<std::string_view>{})));
  }
  static Shape shape(Of<TableRows>) {
    const auto level_of = [](const Shape& entry) {
      return either(map_of(shape(Of<std::string_view>{}), entry), list_of(entry));
    };
    return {level_of(either(shape(Of<Fixed>{}), level_of(shape(Of<Fixed>{})))).schema, "object or list"};
  }
  static Shape shape(Of<Who>) { return one_word_of(unit_names()); }
  static Shape shape(Of<AttributeId>) { return {shape(Of<Identifier>{}).schema, "attribute"}; }
  static Shape shape(Of<ResourceId>) { return {shape(Of<Identifier>{}).schema, "resource"}; }
  static Shape shape(Of<const DamageType*>) { return id_of("damage type"); }
  template <class Item>
  static Shape shape(Of<const Item*>) {
    return id_of(Item::kName);
  }

  static Shape shape(Of<reader::GameId>) { return shape(Of<Symbol>{}); }
  static Shape shape(Of<reader::UnitName>) {
    return {R"({"type":["string","integer"],"minLength":1,"maxLength":137})", "text"};
  }
  static Shape shape(Of<reader::CommandList>) {
    return list_of({R"({"type":"object"})", "[command](../backend/playing.md)"});
  }
  static Shape shape(Of<reader::Seed>) { return whole_from(0, limits::kSafeInteger); }
  static Shape shape(Of<reader::SearchTags>) { return map_of(shape(Of<Symbol>{}), shape(Of<std::string_view>{})); }
  Shape shape(Of<reader::RulesetField>) { return either(shape(Of<std::string_view>{}), object<Ruleset>()); }
  Shape shape(Of<reader::Roster>) {
    return list_of(object<reader::UnitFields>(), fmt::format(R"(,"minItems":1,"maxItems":{})", limits::kUnitsPerSide));
  }

  // These have a short form.
  Shape shape(Of<SkillEntry>) { return either(id_of("skill"), object<SkillEntry>()); }
  Shape shape(Of<BuffEntry>) { return either(id_of("buff"), object<BuffEntry>()); }
  Shape shape(Of<CardEntry>) { return either(id_of("skill"), object<CardEntry>()); }
  Shape shape(Of<Mode>) { return either(shape(Of<Symbol>{}), object<Mode>()); }
  Shape shape(Of<CardSelector>) {
    return {either(shape(Of<std::string_view>{}), object<CardSelector>()).schema, "[cards](cards.md#selectors)"};
  }
  Shape shape(Of<SkillSource>) { return {shape(Of<CardSelector>{}).schema, "`event`, or [cards](cards.md#selectors)"}; }
  Shape shape(Of<Inputs>) { return map_of(shape(Of<Identifier>{}), object<InputRule>()); }
  Shape shape(Of<Equipped>) { return either(id_of("item"), object<InlineItem>()); }
  Shape shape(Of<FormulaRule>) { return either(shape(Of<Formula>{}), object<FormulaRule>()); }
  Shape shape(Of<TurnOrder>) { return either(shape(Of<Formula>{}), object<TurnOrder>()); }
  Shape shape(Of<Verdict>) {
    return either(one_word_of({Verdict::kOutcomes.begin(), Verdict::kOutcomes.end()}), object<Verdict>());
  }

  Shape shape(Of<EncounterChoice>) { return either(id_of("encounter"), object<Encounter>()); }
  Shape shape(Of<Behaviour>) { return object<BehaviourNode>(); }
  Shape shape(Of<WideBuffs>) { return list_of(shape(Of<BuffEntry>{})); }
  template <class Item>
  Shape shape(Of<AtMostOne<Item>>) {
    return shape(Of<Item>{});
  }
  template <class Value>
  Shape shape(Of<GivenValues<Value>>) {
    return map_of(shape(Of<Identifier>{}), shape(Of<Value>{}));
  }
  Shape shape(Of<DamageType>) { return list_of(object<Stage>()); }

  Shape shape(Of<Selector>) {
    std::vector<std::string_view> names = unit_names();
    names.emplace_back("owner");
    names.insert(names.end(), kPoolNames.begin() + 1, kPoolNames.end());
    return {fmt::format(R"({{"anyOf":[{},{},{{"type":"string","pattern":"^input[.]"}}]}})", one_word_of(names).schema,
                        object<Selector>().schema),
            "[selector](rules.md#selectors)"};
  }

  Shape shape(Of<ActionList>) {
    if (!knows("action")) define_actions();
    return list_of(link_to("action", "actions"));
  }

  /// `if` and `then` make an editor complete, and complain of, only the kind that was named.
  void define_actions() {
    Definition& action = model_.emplace_back(Definition{.name = "action"});
    std::vector<std::string> cases;
    actions::All::for_each([&]<class Kind>(Of<Kind>) {
      const std::string name = fmt::format("action_{}", Kind::kName);
      std::vector<Property>& properties = define<Kind>(name).properties;
      properties.insert(properties.begin(), {"action", one_word_of({Kind::kName}), "", true});
      cases.push_back(fmt::format(R"({{"if":{{"properties":{{"action":{{"const":"{}"}}}}}},"then":{}}})", Kind::kName,
                                  link_to(name, "").schema));
    });
    const Shape kinds = one_word_of({actions::All::kNames.begin(), actions::All::kNames.end()});
    action.alias = fmt::format(R"({{"type":"object","required":["action"],"properties":{{"action":{}}},"allOf":[{}]}})",
                               kinds.schema, fmt::join(cases, ","));
  }

  template <class Value>
  Shape shape(Of<std::optional<Value>>) {
    return shape(Of<Value>{});
  }
  template <class Item>
  Shape shape(Of<std::vector<Item>>) {
    return list_of(shape(Of<Item>{}));
  }
  template <class Key, class Value>
  Shape shape(Of<Entries<Key, Value>>) {
    return map_of(shape(Of<Key>{}), shape(Of<Value>{}));
  }
  template <class Item>
  Shape shape(Of<Section<Item>>) {
    const bool read_by_formulas = std::is_same_v<Item, Attribute> || std::is_same_v<Item, Resource> ||
                                  std::is_same_v<Item, Variable> || std::is_base_of_v<NamedFormula, Item> ||
                                  std::is_same_v<Item, TableRule> || std::is_same_v<Item, Pile>;
    const Shape entry = shape(Of<Item>{});
    if constexpr (kExtends<Item>) {
      std::vector<Property>& properties = std::ranges::find(model_, Item::kName, &Definition::name)->properties;
      properties.insert(properties.begin(), {"extends", id_of(Item::kName),
                                             "Its [parent](writing.md#extends), whose keys lie beneath its own."});
    }
    return map_of(read_by_formulas ? shape(Of<Identifier>{}) : Shape{id_of("").schema, "id"}, entry);
  }
  template <class Described>
    requires requires { Described::kDoc; }
  Shape shape(Of<Described>) {
    return object<Described>();
  }

  Model model_;
};

}  // namespace

std::string or_null(std::string_view schema) { return fmt::format(R"({{"anyOf":[{},{{"type":"null"}}]}})", schema); }

Model ruleset_model() { return Describer::model_of<Ruleset>(); }
Model request_model() { return Describer::model_of<reader::RequestFields>(); }

}  // namespace riposte::generate
