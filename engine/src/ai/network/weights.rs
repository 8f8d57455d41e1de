//! A file of weights: a header, then one network for each [`Stage`].

use super::Network;
use super::stage::Stage;

/// It holds the fingerprint of the inputs, and keeps each row of weights on its own cache lines.
pub(super) const HEADER_BYTES: usize = 64;

pub(super) type ByStage<'a> = [Network<'a>; Stage::ALL.len()];

#[repr(align(64))]
struct Aligned<Bytes: ?Sized>(Bytes);

static POLICY_FILE: &Aligned<[u8]> = &Aligned(*include_bytes!("../../../weights/policy.bin"));
static CRITIC_FILE: &Aligned<[u8]> = &Aligned(*include_bytes!("../../../weights/critic.bin"));

/// The policy's file and the critic's, as they are compiled in.
pub(super) const fn built_in() -> [&'static [u8]; 2] {
    [&POLICY_FILE.0, &CRITIC_FILE.0]
}

/// The networks of a file, if it has the size for this many inputs.
pub(super) const fn read(file: &[u8], inputs: usize) -> Option<ByStage<'_>> {
    let Some((_, bytes)) = file.split_at_checked(HEADER_BYTES) else { return None };
    let Some((early, bytes)) = Network::read(bytes, inputs) else { return None };
    let Some((late, bytes)) = Network::read(bytes, inputs) else { return None };
    let Some((closed, [])) = Network::read(bytes, inputs) else { return None };
    Some([early, late, closed])
}
