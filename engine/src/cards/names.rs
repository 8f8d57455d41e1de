//! What people call suits and ranks in English, German and Croatian. All words are in lower case.

use super::{Rank, Suit};

const SUITS: [(Suit, &str); 4] = [
    (Suit::Clubs, "♣ ♧ clubs club acorns acorn kreuz treff eichel eicheln tref žir zir"),
    (Suit::Diamonds, "♦ ♢ diamonds diamond bells bell karo schelle schellen kara bundeva buča buca tikva"),
    (Suit::Hearts, "♥ ♡ ❤ hearts heart herz rot srce srca herc"),
    (Suit::Spades, "♠ ♤ spades spade leaves leaf pik laub blatt grün gruen grun list zelje zelena"),
];

const RANKS: [(Rank, &str); 5] = [
    (Rank::Jack, "jack knave bube bub unter dečko decko"),
    (Rank::Queen, "queen dame ober dama baba"),
    (Rank::King, "king könig koenig konig kralj"),
    (Rank::Ten, "ten zehn zehner desetka deset cener"),
    (Rank::Ace, "ace ass aß daus sau as kec"),
];

fn find<T: Copy>(names: &[(T, &str)], word: &str) -> Option<T> {
    names.iter().find(|(_, names)| names.split(' ').any(|name| name == word)).map(|&(value, _)| value)
}

/// The suit with this name or symbol.
pub(super) fn suit(word: &str) -> Option<Suit> {
    find(&SUITS, word)
}

pub(super) fn suit_letter(word: &str) -> Option<Suit> {
    find(&[(Suit::Clubs, "c"), (Suit::Diamonds, "d"), (Suit::Hearts, "h"), (Suit::Spades, "s")], word)
}

pub(super) fn is_suit_symbol(mark: char) -> bool {
    "♣♧♦♢♥♡❤♠♤".contains(mark)
}

/// One rank by its name, or several by their letters: `ak10`. Bube, Unter, Dame and Ober have letters too.
pub(super) fn ranks(word: &str) -> Option<Vec<Rank>> {
    let letter = |letter| match letter {
        'j' | 'b' | 'u' => Some(Rank::Jack),
        'q' | 'd' | 'o' => Some(Rank::Queen),
        'k' => Some(Rank::King),
        't' => Some(Rank::Ten),
        'a' => Some(Rank::Ace),
        _ => None,
    };
    // A word that has a rank twice, such as `but`, is some other word.
    let distinct = |ranks: &Vec<Rank>| (1..ranks.len()).all(|later| !ranks[..later].contains(&ranks[later]));
    let letters = || word.replace("10", "t").chars().map(letter).collect::<Option<_>>().filter(distinct);
    find(&RANKS, word).map(|rank| vec![rank]).or_else(letters)
}

/// A German compound, such as `herzass`.
pub(super) fn compound(word: &str) -> Option<(Rank, Suit)> {
    word.char_indices().find_map(|(at, _)| {
        let rank = if &word[at..] == "10" { Some(Rank::Ten) } else { find(&RANKS, &word[at..]) }?;
        Some((rank, suit(&word[..at]).or_else(|| suit_letter(&word[..at]).filter(|_| &word[at..] == "10"))?))
    })
}
