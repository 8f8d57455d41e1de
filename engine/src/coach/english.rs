//! Reasons in English. A sentence says nothing that its fields do not.

use super::explanation::{Case, Explanation, ReasonCode};
use crate::cards::{Action, ActionKind, Card};
use crate::rules::Table;
use crate::support::joined;

impl Explanation {
    /// With its `text`, for a decision at this table.
    pub(super) fn worded(self, table: &Table) -> Self {
        Self { text: capital(self.sentence(table)), ..self }
    }

    fn sentence(&self, table: &Table) -> String {
        use ReasonCode::*;
        let [better, worse] = [self.better, self.worse].map(|action| action.map(doing).unwrap_or_default());
        let [often, else_often] = self.chances.unwrap_or_default().map(percent);
        let [amount, else_amount] = self.amounts.unwrap_or_default();
        let (card, suit) = (self.card.map(name).unwrap_or_default(), self.suit.map_or("", |suit| suit.name()));
        let (points, stake) = (self.points.unwrap_or(0), game_points(self.game_points.unwrap_or(0)));
        let against = format!("{often} of the time, against {else_often} after {worse}.");
        let on_average = format!("{amount:.1} points on average, against {else_amount:.1} after {worse}.");
        let (soon, strict) = match table.closing {
            None => (" before the talon runs out", "once suit must be followed"),
            Some(_) => ("", "after this trick"),
        };
        match self.code {
            OnlyMove => "this is the only legal move.".into(),
            AllEqual => "all moves are equally good here.".into(),
            WinsAtOnce if points >= crate::rules::WINNING_POINTS => {
                format!("{better} wins at once: it takes you to {points}, for {stake}.")
            }
            WinsAtOnce => format!("{better} wins at once, for {stake}."),
            AsGood => format!("this is as good as {better}."),
            TooClose => format!("{better} and {worse} are too close to tell apart."),
            Cases => self.by_cases(table),
            GuaranteeOrLikely => {
                let [likely, else_likely] = self.likely_amounts.unwrap_or_default();
                format!(
                    "{better} guarantees more ({amount:+.2} against {else_amount:+.2}), but going by the opponent's play, \
                     {worse} is likely to do better ({else_likely:+.2} against {likely:+.2}). Neither is a mistake."
                )
            }
            ForTheMatch => {
                let turning_point = self.at_least.zip(self.at_least_chances).map(|(least, chances)| {
                    let ([often, else_often], count) = (chances.map(percent), game_points(least.unsigned_abs()));
                    let result = match least {
                        1 => "win the deal".to_owned(),
                        ..=0 => format!("lose no more than {count}"),
                        _ => format!("win at least {count}"),
                    };
                    format!(" You {result} {often} of the time, against {else_often}.")
                });
                let cases =
                    self.cases.as_ref().map(|_| format!(" {}", capital(self.by_cases(table)))).or(turning_point);
                format!(
                    "at this score {better} is right, though it scores no more on average: it wins the match {against}{}",
                    cases.unwrap_or_default()
                )
            }
            CloseMakes => format!(
                "closing now wins {stake} {often} of the time. After {worse} you win that much {else_often} of the time."
            ),
            CloseFails => format!(
                "closing now fails {else_often} of the time, which costs {stake}. After {better} you lose {often} of the time."
            ),
            CloseCapsLoss => format!(
                "closing will most likely fail, but it limits the loss to {stake}. After {worse} you lose more \
                 {else_often} of the time."
            ),
            MarriageCalled => {
                format!(
                    "{better} shows the {points} now. After {worse} you have it to call only {else_often} of the time."
                )
            }
            MarriageKept => {
                format!("{better} plays for the marriage in {suit}: you have the {points} to call {against}")
            }
            MarriageDenied => {
                format!(
                    "{better} guards against the marriage in {suit}: the opponent has the {points} to call {against}"
                )
            }
            ExchangeMade => format!("{better} gets you the face-up {card} for the jack {against}"),
            ExchangeDenied => format!("{better} guards the face-up {card}: the opponent exchanges for it {against}"),
            CardSaved => {
                let taker = self.taker.map(|taker| format!(", mostly to the {}", name(taker))).unwrap_or_default();
                if self.worse.and_then(Action::card) == self.card {
                    format!(
                        "{worse} loses it {else_often} of the time{taker}. After {better} you lose it{soon} {often} of the time."
                    )
                } else {
                    format!(
                        "{better} protects your {card}: you lose it{soon} {}{taker}.",
                        against.trim_end_matches('.')
                    )
                }
            }
            CardCaught => format!("{better} goes after the {card}: you capture it{soon} {against}"),
            CardKept => format!(
                "{worse} spends a card that is of more use later. After {better}, it takes a later trick or is still \
                 yours for the endgame {often} of the time."
            ),
            TenGuarded => {
                format!("{better} keeps a guard for your {card}: {strict}, it stands alone under the ace {against}")
            }
            TakesTrick => {
                format!(
                    "{better} takes this trick, with {points} points and the lead. {} gives it away.",
                    capital(worse)
                )
            }
            KeepsLead => format!("{better} wins this trick and keeps the lead {against}"),
            TakesMore => format!("{better} brings you more in this trick: {on_average}"),
            GivesLess => format!("{better} gives the opponent less in this trick: {on_average}"),
            TrumpControl => {
                format!("{better} keeps control of trumps: {strict}, you hold more of them than the opponent {against}")
            }
            LastDraw => format!("{better} plays for the last draw: you get the face-up {card} {against}"),
            ClosePrepared => format!("{better} prepares a close: you go on to close and win {against}"),
            CloseDenied => format!("{better} guards against a close: the opponent closes and wins {against}"),
            CapPrepared => {
                format!("{better} lets you limit the loss: you get off with less, by a close that fails, {against}")
            }
            CapDenied => format!(
                "{better} keeps the opponent from limiting the loss: they get off with less, by a close that fails, {against}"
            ),
            GetsATrick => format!("{better} plays for a first trick: you lose 3 game points {against}"),
            Reaches33 => format!("{better} plays for 33 points: you lose 2 or more game points {against}"),
            KeepsUnder33 => format!("{better} keeps the opponent under 33: you win 2 or more game points {against}"),
            ScoresBetter => {
                format!(
                    "{better} scores better: {amount:+.2} game points on average, against {else_amount:+.2} after {worse}."
                )
            }
            TheirCloseCapsLoss => format!(
                "the opponent did not expect to reach 66. Closing limited the loss to {stake}; playing on would have \
                 lost more {else_often} of the time."
            ),
            TheirCloseToWin => {
                format!(
                    "the opponent closed for {stake}. From what they could see, it would succeed {often} of the time."
                )
            }
        }
    }

    fn by_cases(&self, table: &Table) -> String {
        let told = |action: Option<Action>, cases: &Option<Vec<Case>>, line: &Option<Vec<Action>>| {
            let line = line.as_ref().map(|line| format!(" ({})", tricks(table, line))).unwrap_or_default();
            format!(
                "{} {}{line}.",
                action.map(doing).unwrap_or_default(),
                results(cases.as_deref().unwrap_or_default())
            )
        };
        let worse = capital(told(self.worse, &self.worse_cases, &self.worse_line));
        let example = self.card.map(|card| format!(" In these lines the {} is in the talon.", name(card)));
        format!("{} {worse}{}", told(self.better, &self.cases, &self.line), example.unwrap_or_default())
    }
}

fn results(cases: &[Case]) -> String {
    let result = |case: &Case| {
        format!(
            "{} {}",
            if case.game_points > 0 { "wins" } else { "loses" },
            game_points(case.game_points.unsigned_abs())
        )
    };
    let lies = |case: &Case| {
        let mut names: Vec<_> = case.cards.iter().map(|&card| format!("the {}", name(card))).collect();
        let last = names.pop().unwrap_or_default();
        let others = if names.is_empty() { String::new() } else { format!("{} or ", names.join(", ")) };
        format!("{others}{last} is in the talon")
    };
    let all: usize = cases.iter().map(|case| case.cards.len()).sum();
    let times =
        |case: &Case| format!("so {} time{} in {all}", case.cards.len(), if case.cards.len() == 1 { "" } else { "s" });
    match cases {
        [only] if only.game_points > 0 => format!("{} against any defence", result(only)),
        [only] => format!("{} against best play", result(only)),
        [good, bad] if good.cards.len() >= bad.cards.len() => {
            format!("{} unless {}, {}, and otherwise {}", result(good), lies(bad), times(good), result(bad))
        }
        [good, bad] if good.game_points < 0 => {
            format!(
                "{} unless {}, when it {}",
                result(bad),
                lies(good),
                result(good).replacen("loses", "loses only", 1)
            )
        }
        [good, bad] => {
            format!("{} only if {}, {}, and otherwise {}", result(good), lies(good), times(good), result(bad))
        }
        _ => joined(cases.iter().map(|case| format!("{} if {}", result(case), lies(case))), "; "),
    }
}

/// Trick by trick, the lead first, as in a deal's text.
fn tricks(table: &Table, line: &[Action]) -> String {
    let (mut text, mut cards) = (table.led.map(|led| format!("{led} ")).unwrap_or_default(), table.led.iter().count());
    for action in line {
        cards += action.card().iter().count();
        text += &match action.kind() {
            ActionKind::Play(card) if cards % 2 == 1 => format!("{card} "),
            ActionKind::Play(card) => format!("{card}, "),
            ActionKind::Marry(card) => format!("marry {card} "),
            ActionKind::Exchange | ActionKind::Close => format!("{action}, "),
        };
    }
    text.trim_end_matches([' ', ',']).to_owned()
}

fn doing(action: Action) -> String {
    match action.kind() {
        ActionKind::Play(card) => format!("playing the {}", name(card)),
        ActionKind::Marry(card) => format!("calling the marriage with the {}", name(card)),
        ActionKind::Exchange => "exchanging the jack".into(),
        ActionKind::Close => "closing the talon".into(),
    }
}

fn name(card: Card) -> String {
    format!("{} of {}", ["jack", "queen", "king", "ten", "ace"][card.rank() as usize], card.suit().name())
}

fn game_points(count: u8) -> String {
    format!("{count} game point{}", if count == 1 { "" } else { "s" })
}

fn percent(chance: f64) -> String {
    format!("{:.0}%", 100.0 * chance)
}

fn capital(mut text: String) -> String {
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}
