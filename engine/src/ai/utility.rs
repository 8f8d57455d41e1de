//! The chance of winning a match from a score, and so what each result of a deal is worth.

use crate::cards::Seat;
use crate::deal::{LONGEST_MATCH, View};

/// What each result from −3 to 3 game points is worth to the mover. It must not fall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Utility(pub [f32; 7]);

impl Utility {
    pub const GAME_POINTS: Self = Self([-3.0, -2.0, -1.0, 0.0, 1.0, 2.0, 3.0]);

    pub fn of(&self, game_points: i8) -> f32 {
        self.0[(game_points + 3) as usize]
    }
}

/// How often the side that leads first wins 1, 2 and 3 game points, and how often it loses them,
/// in 100,000 deals of `expert` against itself.
const LEADER_WINS: [f32; 3] = [0.167, 0.218, 0.125];
const LEADER_LOSES: [f32; 3] = [0.163, 0.196, 0.131];

const SCORES: usize = LONGEST_MATCH as usize + 1;

/// The chance that the side about to lead wins the match, by what it and the dealer still need.
const LEADER_MATCH_CHANCE: [[f32; SCORES]; SCORES] = {
    let mut chances = [[0.0; SCORES]; SCORES];
    chances[0] = [1.0; SCORES];
    let mut total = 2;
    // A score depends only on scores with a smaller sum.
    while total < 2 * SCORES {
        let mut own = 1;
        while own < SCORES {
            if own < total && total - own < SCORES {
                let other = total - own;
                let mut index = 0;
                while index < 3 {
                    chances[own][other] += LEADER_WINS[index] * (1.0 - chances[other][own.saturating_sub(index + 1)])
                        + LEADER_LOSES[index] * (1.0 - chances[other.saturating_sub(index + 1)][own]);
                    index += 1;
                }
            }
            own += 1;
        }
        total += 1;
    }
    chances
};

/// What a game point is worth beside the match, so that none is thrown away for nothing.
const SPARE_GAME_POINT: f32 = 0.002;

impl Utility {
    /// Each result as the viewer's chance of then winning the match, if the view has a score.
    pub fn match_chance(view: &View) -> Option<Self> {
        let [own, other] = view.score?.map(usize::from);
        Some(Self(std::array::from_fn(|index| {
            let (own, other) =
                (own.saturating_sub(index.saturating_sub(3)), other.saturating_sub(3usize.saturating_sub(index)));
            if view.seat == Seat::Second {
                LEADER_MATCH_CHANCE[own][other]
            } else {
                1.0 - LEADER_MATCH_CHANCE[other][own]
            }
        })))
    }

    /// The same stretched to about the size of game points; or plain game points outside a match.
    pub fn for_match(view: &View) -> Self {
        let Some(Self(chances)) = Self::match_chance(view) else { return Self::GAME_POINTS };
        let stretch = 4.0 / (chances[5] - chances[1]);
        let worth =
            |index: usize| (chances[index] - chances[3]) * stretch + SPARE_GAME_POINT * Self::GAME_POINTS.0[index];
        Self(std::array::from_fn(worth))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::Deck;
    use crate::deal::Deal;
    use crate::rules::Rules;

    fn worth(seat: Seat, score: [u8; 2]) -> Utility {
        Utility::match_chance(&Deal::from_deck(Deck::from_seed(0), Rules::SNAPS).view(seat).with_score(score).unwrap())
            .unwrap()
    }

    #[test]
    fn more_game_points_are_worth_more_until_the_match_is_decided() {
        for seat in Seat::BOTH {
            for (own, other) in (1..=9).flat_map(|own| (1..=9).map(move |other| (own, other))) {
                let worth = worth(seat, [own, other]);
                assert!(worth.of(1) > worth.of(-1));
                for points in 2..=3 {
                    assert_eq!(worth.of(points) > worth.of(points - 1), own as i8 >= points);
                    assert_eq!(worth.of(-points) < worth.of(1 - points), other as i8 >= points);
                }
            }
        }
    }

    #[test]
    fn the_last_deal_is_won_as_often_as_any_deal() {
        assert!((LEADER_MATCH_CHANCE[1][1] - LEADER_WINS.iter().sum::<f32>()).abs() < 1e-6);
        assert!((LEADER_WINS.iter().chain(&LEADER_LOSES).sum::<f32>() - 1.0).abs() < 1e-6);
    }
}
