//! The match between any two players.

use schnapps_engine::*;

use crate::support::*;

fn played_at_random(needed: Option<[u8; 2]>, leader: Contestant, seed: u64) -> Match {
    let dice = &mut Dice::new(seed);
    let mut contest = Match::new(Rules::SNAPS, needed, leader, Deck::shuffled(dice)).unwrap();
    while let Some(mover) = contest.mover() {
        assert!(!contest.deal_again(|_| unreachable!("the deal is running")));
        contest.play(any_action(contest.view(mover).legal_actions(), dice).unwrap()).unwrap();
        contest.deal_again(|_| Deck::shuffled(dice));
    }
    contest
}

#[test]
fn the_lead_alternates_and_the_score_counts_down_until_somebody_has_won() {
    for seed in 0..50 {
        let (mut needed, mut leader) = ([5, 9], Contestant::BOTH[seed as usize % 2]);
        let contest = played_at_random(Some([5, 9]), leader, seed);
        for (number, deal) in (1..).zip(contest.deals()) {
            assert_eq!((deal.number, deal.leader), (number, leader));
            assert_eq!(deal.view(Contestant::B).score(), Some([needed[1] as u8, needed[0] as u8]));
            let outcome = deal.table().outcome().unwrap();
            needed[if outcome.winner == Seat::First { leader } else { leader.other() }] -=
                i16::from(outcome.game_points);
            leader = leader.other();
        }
        let winner = contest.winner().unwrap();
        assert!(contest.score() == needed && needed[winner] <= 0 && needed[winner.other()] > 0);
    }
}

#[test]
fn without_a_score_there_is_one_deal() {
    let contest = played_at_random(None, Contestant::B, 0);
    assert_eq!((contest.deals().count(), contest.view(Contestant::A).score()), (1, None));
    assert!(contest.winner().is_some());
    assert_refused(Match::new(Rules::SNAPS, Some([0, 7]), Contestant::A, Deck::from_seed(0)), "from 1 to 9, not 0");
}

#[test]
fn both_see_the_same_events_but_for_their_own_cards() {
    let mut secrets = 0;
    for seed in 0..20 {
        let contest = played_at_random(Some([7, 7]), Contestant::A, seed);
        let [a, b] = Contestant::BOTH.map(|viewer| contest.events(viewer));
        assert_eq!((a.len(), a.last()), (b.len(), Some(&MatchEvent::MatchEnded { winner: contest.winner().unwrap() })));
        for seen in a.into_iter().zip(b).map(<[_; 2]>::from).filter(|seen| seen[0] != seen[1]) {
            match seen {
                [MatchEvent::DealStarted { hand, .. }, MatchEvent::DealStarted { hand: other, .. }] => {
                    assert_eq!((hand | other).len(), 10);
                }
                [MatchEvent::Drew { by, card, .. }, MatchEvent::Drew { card: other, .. }] => {
                    assert_eq!([card.is_some(), other.is_some()], Contestant::BOTH.map(|viewer| viewer == by));
                    secrets += 1;
                }
                _ => panic!("{seen:?}"),
            }
        }
    }
    assert!(secrets > 100);
}
