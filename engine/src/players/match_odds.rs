//! The chance of winning a match from a score, and so what each result of a deal is worth.

use crate::solver::Utility;
use crate::{LONGEST_MATCH, Seat, View};

/// How often the side that leads first wins 1, 2 and 3 game points, and how often it loses them,
/// in 100,000 deals of `expert` against itself.
const LEADER_WINS: [f32; 3] = [0.167, 0.218, 0.125];
const LEADER_LOSES: [f32; 3] = [0.163, 0.196, 0.131];

const SCORES: usize = LONGEST_MATCH as usize + 1;

/// The chance that the side about to lead wins the match, by what it and the dealer still need.
const LEADER_ODDS: [[f32; SCORES]; SCORES] = {
    let mut odds = [[0.0; SCORES]; SCORES];
    odds[0] = [1.0; SCORES];
    let mut total = 2;
    // A score depends only on scores with a smaller sum.
    while total < 2 * SCORES {
        let mut own = 1;
        while own < SCORES {
            if own < total && total - own < SCORES {
                let other = total - own;
                let mut index = 0;
                while index < 3 {
                    odds[own][other] += LEADER_WINS[index] * (1.0 - odds[other][own.saturating_sub(index + 1)])
                        + LEADER_LOSES[index] * (1.0 - odds[other.saturating_sub(index + 1)][own]);
                    index += 1;
                }
            }
            own += 1;
        }
        total += 1;
    }
    odds
};

/// Each result as the chance of then winning the match, stretched to about the size of game
/// points; or plain game points outside a match.
pub(super) fn utility(view: &View) -> Utility {
    let Some([own, other]) = view.score.map(|score| score.map(usize::from)) else {
        return Utility::GAME_POINTS;
    };
    let chances: [f32; 7] = std::array::from_fn(|index| {
        let (own, other) =
            (own.saturating_sub(index.saturating_sub(3)), other.saturating_sub(3usize.saturating_sub(index)));
        if view.seat == Seat::Second { LEADER_ODDS[own][other] } else { 1.0 - LEADER_ODDS[other][own] }
    });
    let stretch = 4.0 / (chances[5] - chances[1]);
    Utility(chances.map(|chance| (chance - chances[3]) * stretch))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Deal, Deck, Rules};

    fn worth(seat: Seat, score: [u8; 2]) -> Utility {
        utility(&Deal::from_deck(Deck::from_seed(0), Rules::SNAPS).view(seat).with_score(score).unwrap())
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
        assert!((LEADER_ODDS[1][1] - LEADER_WINS.iter().sum::<f32>()).abs() < 1e-6);
        assert!((LEADER_WINS.iter().chain(&LEADER_LOSES).sum::<f32>() - 1.0).abs() < 1e-6);
    }
}
