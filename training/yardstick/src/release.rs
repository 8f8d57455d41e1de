//! The released engine, in this one's terms.

use schnapps_engine::training::{CRITIC_INPUTS, HEADER, POLICY_INPUTS, Stage};
use schnapps_engine::{Action, Player, PlayerError, View};

use crate::Failure;

pub fn view(view: &View) -> Result<released::View, Failure> {
    let actions: Vec<_> =
        view.actions().iter().filter_map(|action| released::Action::from_index(action.index())).collect();
    let face_up = view.dealt_face_up().and_then(|card| released::Card::from_index(card.index())).ok_or("no deal")?;
    let (rules, seat) = (view.table().rules().to_string().parse()?, u8::from(view.seat()).try_into()?);
    Ok(released::View::from_play(rules, face_up, &actions, seat, released::CardSet::from_bits(view.hand().bits()))?)
}

pub fn action(action: released::Action) -> Action {
    Action::from_index(action.index()).expect("actions keep their indices")
}

pub struct Released(pub released::Strategy);

impl Player for Released {
    fn act(&self, seen: &View, seed: u64) -> Result<Action, PlayerError> {
        Ok(action(self.0.choose(&view(seen)?, seed).ok_or("the viewer is not to move")?))
    }
}

/// The released weights as today's files. They had one policy for all stages and signed rows, and the critic had a
/// last input that play never turned on. There was no reader: the policy only fills its place.
pub fn weights() -> [Vec<u8>; 3] {
    const ROW: usize = 384;
    let convert = |old: &[u8], inputs: usize, unused: usize, copies: usize| {
        let rows = old[..inputs * ROW].iter().map(|weight| weight ^ 128);
        let network: Vec<_> = rows.chain(old[(inputs + unused) * ROW..].iter().copied()).collect();
        [&HEADER[..], &network.repeat(copies)].concat()
    };
    let policy = |copies| {
        convert(include_bytes!("../../../target/released/engine/weights/policy.bin"), POLICY_INPUTS, 0, copies)
    };
    let critic = convert(include_bytes!("../../../target/released/engine/weights/critic.bin"), CRITIC_INPUTS, 1, 1);
    [policy(Stage::ALL.len()), critic, policy(1)]
}
