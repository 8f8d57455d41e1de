//! Reads a deal as text, as people type and save it.

use super::Account;
use super::source::Terms;
use super::text_heading::{Heading, KEYS, Key, holds_terms};
use crate::cards::{Action, Card, Suit, Verb, read_cards};
use crate::support::{Invalid, ParseError, ensure, invalid, shortened};

/// The most bytes of a deal as text. A whole deal has about 400, and the rest is for titles and comments.
pub const MAX_TEXT_BYTES: usize = 16 * 1024;

pub(super) fn read(text: &str, beside: Terms) -> Result<Account, Invalid> {
    ensure!(
        text.len() <= MAX_TEXT_BYTES,
        [too_long],
        "the text has {} bytes, and the limit is {MAX_TEXT_BYTES}",
        text.len()
    );
    let text = text.replace("\r\n", "\n").replace(['\u{feff}', '\u{200b}', '\u{1a}'], "");
    let (mut heading, mut tricks, mut in_title) = (Heading::default(), Vec::new(), true);
    for (number, line) in (1..).zip(text.split(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'])) {
        let line = line.split('#').next().unwrap_or(line).trim();
        let (name, value) = line.split_once(':').map_or((line, None), |(name, value)| (name, Some(value.trim())));
        if let Some((key, value)) = Key::named(name).zip(value) {
            in_title = false;
            heading.read_line(key, value, beside).map_err(|error| error.in_line(number))?;
        } else if let Some(trick) = numbered(line).filter(|_| !in_title) {
            tricks.push((number, trick));
        } else if !line.is_empty() && !line.starts_with("```") && (!in_title || is_mistyped(line, value)) {
            let line = shortened(line);
            let error = invalid!(
                [unknown_line, word = line],
                "{line:?} starts neither with a trick's number nor with {KEYS} and a colon"
            );
            return Err(error.in_line(number));
        }
    }
    ensure!(
        !in_title || !text.contains("{\""),
        [broken_json],
        "it is no deal as text, and JSON must have nothing before its brace"
    );
    let mut account = heading.into_account(beside)?;
    for (line, (number, written)) in tricks {
        read_trick(&mut account, number, written).map_err(|error| error.in_line(line))?;
    }
    Ok(account)
}

/// Passing over `Rule: sharp` or `Rules sharp` as a title would change the deal without a word.
fn is_mistyped(line: &str, value: Option<&str>) -> bool {
    let without_colon = line.split_once(char::is_whitespace).filter(|(name, _)| Key::named(name).is_some());
    value.or(without_colon.map(|(_, value)| value)).is_some_and(holds_terms)
}

/// The number of a trick, and the rest of its line. A space alone may follow it, but `10 ♥` is a card.
fn numbered(line: &str) -> Option<(usize, &str)> {
    let (digits, rest) = line.split_at(line.find(|mark: char| !mark.is_ascii_digit()).unwrap_or(line.len()));
    let spaced = || Some(rest).filter(|rest| rest.starts_with(char::is_whitespace));
    Some((digits.parse().ok()?, rest.strip_prefix(['.', ')', ':']).or_else(spaced)?))
}

/// A word that says what the cards after it are, or one of those cards.
#[derive(Clone, Copy)]
enum Item {
    Verb(Verb),
    /// The suit of a marriage.
    Suit(Suit),
    Draw,
    Card(Card),
}

fn items(written: &str) -> Result<Vec<Item>, Invalid> {
    let mut items = Vec::new();
    for part in written.split([',', ';']) {
        let mut cards = Vec::new();
        for word in
            part.split(|mark: char| mark.is_whitespace() || ":()".contains(mark)).filter(|word| !word.is_empty())
        {
            let is_draw = ["draw", "drew", "draws"].iter().any(|name| name.eq_ignore_ascii_case(word));
            if let Some(item) = Verb::named(word).map(Item::Verb).or(is_draw.then_some(Item::Draw)) {
                add_cards(&mut items, &std::mem::take(&mut cards))?;
                items.push(item);
            } else if !(cards.is_empty() && matches!(items.last(), Some(Item::Verb(verb)) if verb.takes_filler(word))) {
                cards.push(word);
            }
        }
        add_cards(&mut items, &cards)?;
    }
    Ok(items)
}

fn add_cards(items: &mut Vec<Item>, words: &[&str]) -> Result<(), Invalid> {
    let words = words.join(" ");
    match (items.last(), words.parse()) {
        (Some(Item::Verb(Verb::Marry(_))), Ok(suit)) => items.push(Item::Suit(suit)),
        _ => items.extend(read_cards(&words).map_err(ParseError::for_card)?.into_iter().map(Item::Card)),
    }
    Ok(())
}

fn read_trick(account: &mut Account, number: usize, written: &str) -> Result<(), Invalid> {
    let items = items(written)?;
    // A form may have numbers for tricks that were never played.
    if items.is_empty() {
        return Ok(());
    }
    let finished = |account: &Account| account.view.tricks().count();
    let due = finished(account) + 1;
    ensure!(account.view.table().outcome.is_none(), [deal_over], "the deal is over before trick {number}");
    ensure!(number <= due || account.view.table().led.is_none(), [no_answer, trick = due], "trick {due} has no answer");
    ensure!(number == due, [trick_number, trick = due], "this is trick {due}, not {number}");
    let mut items = items.into_iter();
    while let Some(item) = items.next() {
        let mut card_after = |word: &str| match items.next() {
            Some(Item::Card(card)) => Ok(card),
            _ => Err(invalid!([needs_card, word], "{word} needs a card after it")),
        };
        let action = match item {
            Item::Draw => {
                let card = card_after("draw")?;
                ensure!(finished(account) == due, [no_draw, card], "{card} is drawn, but the trick is not finished");
                account.draw(card)?;
                continue;
            }
            Item::Card(card) => Action::play(card),
            Item::Verb(Verb::Play) => Action::play(card_after("play")?),
            Item::Verb(Verb::Exchange) => Action::EXCHANGE,
            Item::Verb(Verb::Close) => Action::CLOSE,
            Item::Verb(Verb::Marry(points)) => marriage(account, points, &mut items)?,
            Item::Suit(suit) => {
                return Err(invalid!(
                    [not_a_card, word = suit.name()],
                    "{} is a suit, and a card is needed",
                    suit.name()
                ));
            }
        };
        ensure!(
            finished(account) < due,
            [after_answer, action],
            "{action} comes after the answer: a line is one trick, and a drawn card follows the word draw"
        );
        account.act(action)?;
    }
    Ok(())
}

/// The marriage that the next items name: `QC`, `40 QC` or `clubs, QC`.
fn marriage(
    account: &Account,
    mut points: Option<u8>,
    items: &mut impl Iterator<Item = Item>,
) -> Result<Action, Invalid> {
    let mut suit = None;
    let card = loop {
        match items.next() {
            Some(Item::Verb(Verb::Marry(called))) => points = called.or(points),
            Some(Item::Suit(named)) => suit = Some(named),
            Some(Item::Card(card)) => break card,
            _ => {
                return Err(invalid!(
                    [marriage_card],
                    "a marriage needs the king or queen that is led, as in: marry QC"
                ));
            }
        }
    };
    let action = Action::marry(card)
        .ok_or_else(|| invalid!([marriage_card], "a marriage leads a king or a queen, not {card}"))?;
    ensure!(suit.is_none_or(|suit| suit == card.suit()), [marriage_card], "{card} is not of the suit of the marriage");
    let worth = account.view.table().marriage_points(card.suit());
    ensure!(
        points.is_none_or(|points| points == worth),
        [marriage_worth, action, points = worth],
        "the marriage in {} is worth {worth}",
        card.suit().name()
    );
    Ok(action)
}
