//! Batches of matches. The Python tests cover single deals.

use schnapps_engine::*;

use crate::arena::RANDOM;

fn matches(opponent: Option<Strategy>) -> Batch {
    Batch::to_target_while(6, Rules::SHARP, Some(Target::Seven), opponent, 1, || true).unwrap().unwrap()
}

#[test]
fn a_row_is_a_match() {
    let start = |deal: &Deal| Match::new(Rules::SHARP, Some([7, 7]), Contestant::A, *deal.deck().unwrap()).unwrap();
    let (mut batch, mut decided) = (matches(None), 0);
    let mut twins: Vec<_> = batch.deals().iter().map(start).collect();
    for _ in 0..400 {
        let (movers, actions): (Vec<_>, _) = (batch.movers().collect(), batch.choose(RANDOM));
        let rewards = batch.step(&actions).unwrap();
        for (row, twin) in twins.iter_mut().enumerate() {
            assert_eq!(twin.mover(), Some(movers[row]));
            twin.play(actions[row]).unwrap();
            let ended = batch.ended().iter().find(|ended| ended.row == row).map(|ended| ended.deal);
            assert_eq!(ended, twin.mover().is_none().then(|| *twin.current()));
            assert_eq!(rewards[row], twin.winner().map_or(0, |winner| if winner == movers[row] { 1 } else { -1 }));
            if twin.winner().is_some() {
                (*twin, decided) = (start(&batch.deals()[row]), decided + 1);
            }
            twin.deal_again(|_| *batch.deals()[row].deck().unwrap());
            assert_eq!(batch.view(row), Some(twin.view(twin.mover().unwrap())));
        }
    }
    assert!(decided > 12);
}

#[test]
fn a_saved_batch_goes_on_alike_and_a_damaged_one_is_refused() {
    let mut batch = matches(Some(RANDOM));
    for _ in 0..60 {
        let mut copy = Batch::from_json(&batch.to_json()).unwrap();
        assert_eq!(copy.ended(), batch.ended());
        let actions = batch.choose(RANDOM);
        assert_eq!((copy.choose(RANDOM), copy.step(&actions)), (actions.clone(), batch.step(&actions)));
        assert_eq!(copy.to_json(), batch.to_json());
    }
    let saved = matches(None).to_json();
    for (right, wrong) in [
        ("{\"format\":1", "{\"format\":2"),
        ("[7,7]", "[0,7]"),
        ("\"number\":1", "\"number\":255"),
        ("\"cards\":\"", "\"cards\":\"00"),
    ] {
        assert!(Batch::from_json(&saved.replacen(right, wrong, 1)).is_err(), "{wrong}");
    }
}
