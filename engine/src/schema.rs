//! OpenAPI schemas of the types whose JSON form is written by hand.

use utoipa::openapi::RefOr;
use utoipa::openapi::schema::{AdditionalProperties, ObjectBuilder, OneOfBuilder, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use crate::ai::Level;
use crate::cards::{Action, ActionSet, Card, CardSet, Suit};
use crate::matches::Target;
use crate::rules::Rules;

fn names<T: ToString>(description: &str, values: impl IntoIterator<Item = T>) -> ObjectBuilder {
    let values = values.into_iter().map(|value| value.to_string());
    ObjectBuilder::new().schema_type(Type::String).description(Some(description)).enum_values(Some(values))
}

fn rules() -> OneOfBuilder {
    let switches = [
        ("late_exchange", "The jack may be exchanged when one face-down card is left."),
        ("late_close", "The talon may be closed when one face-down card is left."),
        ("calls_before_trick", "A player may exchange and marry before their own first trick."),
        ("queen_leads_marriage", "The queen of a marriage may be led, as well as the king."),
        ("failed_close_pays_two", "A failed close pays at least 2 game points."),
        ("closing", "The talon may be closed at all."),
        (
            "marriage_counts_at_once",
            "A marriage counts at once for a player with a trick, and not with their next one.",
        ),
    ];
    let custom = ObjectBuilder::new()
        .title(Some("RuleSwitches"))
        .description(Some("Switches that are left out are as in `snaps`."))
        .additional_properties(Some(AdditionalProperties::FreeForm(false)));
    let custom = switches.into_iter().fold(custom, |object, (name, description)| {
        object.property(name, ObjectBuilder::new().schema_type(Type::Boolean).description(Some(description)))
    });
    let presets = names("A preset.", Rules::PRESETS.map(|(name, _)| name)).title(Some("RulesPreset"));
    OneOfBuilder::new().description(Some("A preset's name, or rule switches.")).item(presets).item(custom)
}

macro_rules! schemas {
    ($($type:ty => $schema:expr,)*) => {$(
        impl PartialSchema for $type {
            fn schema() -> RefOr<Schema> {
                $schema.into()
            }
        }

        impl ToSchema for $type {}
    )*};
}

schemas! {
    Suit => names("Clubs, diamonds, hearts or spades.", Suit::ALL),
    Card => names("Rank, then suit.", CardSet::ALL),
    Action => names("Play a card, call a marriage and lead that card, exchange, or close.", ActionSet::ALL),
    Level => names("How well the computer plays, weakest first. The default is `expert`.", Level::ALL),
    Rules => rules(),
    Target => ObjectBuilder::new()
        .schema_type(Type::Integer)
        .description(Some("The score from which a match counts down."))
        .enum_values(Some([7, 9])),
}
